#include "tools/cli/blitz/game_file.h"

#include <strings.h>

#include "game/notation/field/fumen.h"
#include "game/support/text_file.h"
#include "pcbase/blitz.h"
#include "tools/cli/sheet.h"
#include "tools/cli/verb.h"

enum { MOST_BYTES = 32 << 20 };

static const char *const column_names[] = {"piece", "keys", "cells", "x",    "y",    "rot",
                                           "hold",  "spin", "soft",  "hard", "score"};

static pc_status read_json(const char *text, json_t **plan, pc_error *error)
{
    json_error_t fault;
    *plan = json_loads(text, JSON_REJECT_DUPLICATES, &fault);
    if (!*plan)
        return FAIL(error, PC_ERR_INPUT, "line %d is not JSON: %s", fault.line, fault.text);
    if (json_is_array(*plan))
        *plan = json_pack("{so}", "moves", *plan);
    if (!json_is_array(json_object_get(*plan, "moves")))
        return FAIL(error, PC_ERR_INPUT, "it has no list of \"moves\"");
    return PC_OK;
}

/* A fumen records neither holds nor spins. */
static pc_status read_fumen(const char *text, json_t **plan, pc_error *error)
{
    fumen pages;
    TRY(fumen_decode(text, &pages, error));
    char field[PICTURE_TEXT_BYTES];
    picture_text(&pages.pages->field, field);
    json_t *moves = json_array();
    *plan = json_pack("{so s{ss}}", "moves", moves, "start", "field", field);
    pc_status status = *plan ? PC_OK : FAIL_MEMORY(error);
    for (size_t i = 0; i < pages.count && status == PC_OK; i++) {
        const fumen_page *page = &pages.pages[i];
        picture expected = i ? fumen_page_after(page - 1) : page->field;
        pc_field before = picture_field(&expected), drawn = picture_field(&page->field);
        if (memcmp(&before, &drawn, sizeof drawn) != 0 || page->rise || page->mirror)
            status = FAIL(error, PC_ERR_INPUT, "page %zu changes the field without a move", i + 1);
        if (!page->has_piece || page->floats)
            continue;
        json_t *move = cli_move_json(page->move);
        json_object_del(move, "hold");
        json_object_del(move, "spin");
        json_array_append_new(moves, move);
    }
    fumen_free(&pages);
    return status;
}

/* Sets `*separator` if the line is a header: one that names a piece or a keys column. */
static pc_status try_header(sheet *in, char *separator, pc_error *error)
{
    for (const char *tried = "\t,;|"; *tried && !*separator; tried++) {
        TRY(sheet_split_line(in, *tried, error));
        for (size_t i = 0; i < min_size(in->count, SHEET_MAX_COLUMNS); i++)
            if (strcasecmp(sheet_cell(in, i), "piece") == 0 ||
                strcasecmp(sheet_cell(in, i), "keys") == 0)
                *separator = *tried;
    }
    return PC_OK;
}

static pc_status find_columns(const sheet *in, size_t places[COUNT_OF(column_names)],
                              pc_error *error)
{
    for (size_t name = 0; name < COUNT_OF(column_names); name++) {
        places[name] = SHEET_MAX_COLUMNS;
        for (size_t i = 0; i < min_size(in->count, SHEET_MAX_COLUMNS); i++) {
            if (strcasecmp(sheet_cell(in, i), column_names[name]) != 0)
                continue;
            if (places[name] != SHEET_MAX_COLUMNS)
                return FAIL(error, PC_ERR_INPUT, "the column '%s' comes twice", column_names[name]);
            places[name] = i;
        }
    }
    return PC_OK;
}

static pc_status add_row(const sheet *in, const size_t *places, json_t *moves, pc_error *error)
{
    if (json_array_size(moves) > PC_BLITZ_MAX_PIECES)
        return FAIL(error, PC_ERR_LIMIT, "a game has at most %d pieces", PC_BLITZ_MAX_PIECES);
    json_t *move = json_object();
    for (size_t name = 0; name < COUNT_OF(column_names); name++)
        if (*sheet_cell(in, places[name]))
            json_object_set_new(move, column_names[name], json_text(sheet_cell(in, places[name])));
    if (json_object_size(move))
        json_array_append(moves, move);
    json_decref(move);
    return PC_OK;
}

/* A spreadsheet's "#N/A" is not one. */
static bool is_comment(const sheet *in)
{
    return in->end - in->start >= 2 && memcmp(in->input.data + in->start, "# ", 2) == 0;
}

static pc_status read_table(sheet *in, json_t *moves, pc_error *error)
{
    char separator = 0;
    size_t places[COUNT_OF(column_names)];
    for (bool found = true; !separator;) {
        TRY(sheet_next(in, &found, error));
        if (!found)
            return FAIL(
                error, PC_ERR_INPUT,
                "it is not a plan in JSON, a fumen, or a table with a piece or keys column");
        if (!is_comment(in))
            TRY(try_header(in, &separator, error));
    }
    TRY(find_columns(in, places, error));
    for (;;) {
        bool found = false;
        TRY(sheet_next(in, &found, error));
        if (!found)
            return PC_OK;
        if (is_comment(in))
            continue;
        TRY(sheet_split(in, separator, error));
        TRY(add_row(in, places, moves, error));
    }
}

static pc_status read_any(sheet *in, json_t **plan, pc_error *error)
{
    const char *text = buffer_text(&in->input);
    text += strspn(text, WHITESPACE);
    if (*text == '{' || *text == '[')
        return read_json(text, plan, error);
    if (*text != '#' && fumen_is_in(text))
        return read_fumen(text, plan, error);
    *plan = json_pack("{s[]}", "moves");
    return read_table(in, json_object_get(*plan, "moves"), error);
}

pc_status game_file_read(const char *path, json_t **plan, pc_error *error)
{
    sheet in = {.ended = true};
    pc_status status =
        text_file_read(strcmp(path, "-") == 0 ? "/dev/stdin" : path, MOST_BYTES, &in.input, error);
    if (status == PC_OK) {
        status = read_any(&in, plan, error);
        if (status != PC_OK)
            error_prefix(error, "%s", path);
    }
    sheet_free(&in);
    return status;
}
