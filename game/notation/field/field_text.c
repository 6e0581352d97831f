#include "game/notation/field/field_text.h"

#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "game/notation/field/fumen.h"
#include "game/support/text_file.h"
#include "pcbase/notation.h"

enum { MAX_FIELD_FILE = 1 << 20, DEFAULT_LINES = 4 };

#define CELL_SYMBOLS "_. XxGgIJLOSTZijlostz"

/* Rows are kept in the order read, top first. */
typedef struct {
    uint8_t cells[PC_FIELD_ROWS * PC_WIDTH];
    size_t count;
    int lines;
    bool titled;
} row_reader;

static size_t count_among(text_span text, const char *symbols)
{
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++)
        count += strchr(symbols, text.start[i]) != NULL;
    return count;
}

/* Any one symbol may stand for a filled cell, as in solution-finder. Several are words. */
static int strange_symbols(text_span text)
{
    bool seen[256] = {0};
    int kinds = 0;
    for (size_t i = 0; i < text.length; i++) {
        uint8_t symbol = (uint8_t)text.start[i];
        kinds += !seen[symbol] && !strchr(CELL_SYMBOLS, symbol);
        seen[symbol] = true;
    }
    return kinds;
}

static pc_status read_cells(row_reader *rows, text_span row, pc_error *error)
{
    int number = (int)(rows->count / PC_WIDTH) + 1, shown = (int)min_size(row.length, 40);
    if (strange_symbols(row) > 1 || count_among(row, "0-\t,;"))
        return FAIL(error, PC_ERR_INPUT,
                    "row %d of the field, '%.*s', must use _ or . for empty cells, and X or piece "
                    "letters for filled ones",
                    number, shown, row.start);
    if (row.length % PC_WIDTH)
        return FAIL(error, PC_ERR_INPUT, "row %d of the field, '%.*s', has %zu cells, not %d",
                    number, shown, row.start, row.length, PC_WIDTH);
    if (rows->count + row.length > sizeof rows->cells)
        return FAIL(error, PC_ERR_LIMIT, "a field may have at most %d rows", PC_FIELD_ROWS);
    for (size_t i = 0; i < row.length; i++) {
        char symbol = row.start[i];
        rows->cells[rows->count++] =
            strchr("_. ", symbol) ? COLOUR_EMPTY : piece_colour(piece_from_letter(symbol));
    }
    return PC_OK;
}

static pc_status read_row(row_reader *rows, text_span row, pc_error *error)
{
    if (!row.length)
        return PC_OK;
    if (rows->count || rows->lines || row.length > 3 || count_among(row, "0123456789") < row.length)
        return read_cells(rows, row, error);
    rows->lines = (int)strtol(row.start, NULL, 10);
    return rows->lines ? PC_OK : FAIL(error, PC_ERR_INPUT, "the field's height cannot be 0");
}

/* '#' starts a comment, so a row drawn with it would be lost without a word. */
static bool drawn_with_hashes(text_span line)
{
    const char *slash = memchr(line.start, '/', line.length);
    size_t first = slash ? (size_t)(slash - line.start) : line.length;
    return first >= PC_WIDTH && line.length == count_among(line, "#_.X/") &&
           first % PC_WIDTH == 0 && count_among(line, "#") && count_among(line, "_.");
}

static bool is_title(text_span line)
{
    return strange_symbols(line) > 1 && count_among(line, "_.X") * 2 < line.length;
}

static pc_status read_line(row_reader *rows, text_span line, bool last, pc_error *error)
{
    if (drawn_with_hashes(line))
        return FAIL(error, PC_ERR_INPUT, "'#' starts a comment in a field; use X for filled cells");
    const char *comment = memchr(line.start, '#', line.length);
    if (comment)
        line = span_trim((text_span){line.start, (size_t)(comment - line.start)});
    if (!last && !rows->count && !rows->lines && !rows->titled && is_title(line)) {
        rows->titled = true;
        return PC_OK;
    }
    for (const char *at = line.start, *end = at + line.length; at < end;) {
        const char *slash = memchr(at, '/', (size_t)(end - at)), *stop = slash ? slash : end;
        TRY(read_row(rows, span_trim((text_span){at, (size_t)(stop - at)}), error));
        at = stop + 1;
    }
    return PC_OK;
}

/* solution-finder reads a page's comment as options: "4 -p *p4", or "-c 4". */
static int comment_lines(const char *comment)
{
    const char *number = comment + strspn(comment, WHITESPACE), *option;
    if ((option = strstr(comment, "--clear-line ")) || (option = strstr(comment, "-c ")))
        number = strchr(option, ' ') + 1;
    size_t digits = strspn(number, "0123456789");
    if (!digits || digits > 2 || (number[digits] && number[digits] != ' '))
        return 0;
    int lines = (int)strtol(number, NULL, 10);
    return lines <= FUMEN_ROWS + 1 ? lines : 0;
}

static bool line_has_fumen(text_span line)
{
    char *copy = line.length && *line.start != '#' ? strndup(line.start, line.length) : NULL;
    bool found = copy && fumen_is_in(copy);
    free(copy);
    return found;
}

static pc_status read_fumen(const char *text, int page, parsed_field *field, pc_error *error)
{
    const char *later = text;
    for (text_take_line(&later); *later;)
        if (line_has_fumen(span_trim(text_take_line(&later))))
            return FAIL(error, PC_ERR_INPUT, "there are several fumens, and one field is needed");
    fumen decoded;
    TRY(fumen_decode(text, &decoded, error));
    size_t count = decoded.count;
    if ((size_t)page <= count) {
        const fumen_page *chosen = &decoded.pages[page - 1];
        field->image = chosen->floats ? chosen->field : fumen_page_picture(chosen);
        if (!field->lines && chosen->own_comment)
            field->lines = comment_lines(chosen->comment);
    }
    fumen_free(&decoded);
    if ((size_t)page > count)
        return FAIL(error, PC_ERR_INPUT, "there is no page %d: the fumen has %zu", page, count);
    return PC_OK;
}

static bool is_empty_field(const char *text)
{
    return !text || !*text || strcmp(text, "-") == 0;
}

pc_status field_parse(const char *text, int page, parsed_field *field, pc_error *error)
{
    *field = (parsed_field){0};
    row_reader rows = {0};
    const char *at = is_empty_field(text) ? "" : text;
    at += strncmp(at, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    while (*at) {
        text_span line = span_trim(text_take_line(&at));
        if (!line.length)
            continue;
        if (!rows.count && line_has_fumen(line)) {
            field->lines = rows.lines;
            return read_fumen(line.start, page > 0 ? page : 1, field, error);
        }
        TRY(read_line(&rows, line, text_is_blank(at), error));
    }
    if (rows.titled && !rows.count && !rows.lines)
        return FAIL(error, PC_ERR_INPUT, "the text holds neither rows nor a fumen");
    if (page > 1)
        return FAIL(error, PC_ERR_INPUT, "there is no page %d: the field is not a fumen", page);
    for (size_t i = 0; i < rows.count; i++)
        field->image.cells[(rows.count - 1 - i) / PC_WIDTH][i % PC_WIDTH] = rows.cells[i];
    field->lines = rows.lines;
    return PC_OK;
}

bool field_is_path(const char *argument)
{
    if (is_empty_field(argument) || fumen_is_in(argument) || strchr(argument, '\n'))
        return false;
    text_span text = span_trim((text_span){argument, strlen(argument)});
    /* Rows with a slip in them are better reported as rows than as a missing file. */
    bool drawn = count_among(text, "_. Xx#/IJLOSTZ") * 4 >= text.length * 3;
    if (text.length >= PC_WIDTH && count_among(text, "_.X/") == text.length)
        return false;
    const char *extension = strrchr(argument, '.');
    if (access(argument, F_OK) == 0 || (extension && strcasecmp(extension, ".txt") == 0))
        return true;
    parsed_field field;
    return !drawn && (text.length < PC_WIDTH || field_parse(argument, 0, &field, NULL) != PC_OK);
}

typedef struct {
    int page;
    parsed_field *field;
} wanted_field;

static pc_status parse_file(void *context, char *text, pc_error *error)
{
    const wanted_field *wanted = context;
    return text_is_blank(text) ? FAIL(error, PC_ERR_INPUT, "the file is empty")
                               : field_parse(text, wanted->page, wanted->field, error);
}

pc_status field_load(const char *argument, int page, parsed_field *field, pc_error *error)
{
    if (!field_is_path(argument))
        return field_parse(argument, page, field, error);
    if (strstr(argument, "://"))
        return FAIL(error, PC_ERR_INPUT,
                    "the link %s holds no fumen; open it, and give the address it leads to",
                    argument);
    return text_file_parse(argument, MAX_FIELD_FILE, parse_file, &(wanted_field){page, field},
                           error);
}

static int fitting_lines(int height, int cells)
{
    if (height < DEFAULT_LINES && cells % 4)
        return DEFAULT_LINES - 1;
    int lines = height > DEFAULT_LINES ? height : DEFAULT_LINES;
    return lines + ((PC_WIDTH * lines - cells) % 4 != 0);
}

pc_status field_board(const parsed_field *field, int lines, pc_board *board, pc_error *error)
{
    int height = picture_height(&field->image);
    if (height > PC_MAX_LINES)
        return FAIL(error, PC_ERR_LIMIT, "the field is %d rows tall, above the limit of %d lines",
                    height, PC_MAX_LINES);
    bitboard cells = picture_filled_cells(&field->image), settled;
    if (!lines)
        lines = field->lines;
    if (!lines && board_count(cells) % 2)
        return FAIL(error, PC_ERR_INPUT,
                    "the field has %d filled cells, so no height leaves a multiple of 4 empty",
                    board_count(cells));
    *board = board_public(cells, lines ? lines : fitting_lines(height, board_count(cells)));
    return board_accept(*board, &settled, error);
}

pc_status pc_parse_board(const char *text, int lines, pc_board *board, pc_error *error)
{
    parsed_field field;
    TRY(field_parse(text, 0, &field, error));
    return field_board(&field, lines, board, error);
}

pc_status pc_parse_field(const char *text, pc_field *field, pc_error *error)
{
    parsed_field parsed;
    TRY(field_parse(text, 0, &parsed, error));
    *field = picture_field(&parsed.image);
    return PC_OK;
}
