#include "game/notation/field/field_text.h"

#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "game/notation/field/field_rows.h"
#include "game/support/text_file.h"
#include "pcbase/notation.h"

enum { MAX_FIELD_FILE = 1 << 20 };

typedef struct {
    int page;
    parsed_field *field;
    fumen *pages;
} field_request;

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
    const char *hash = memchr(line.start, '#', line.length);
    if (hash && rows_are_drawn_in(span_trim((text_span){line.start, (size_t)(hash - line.start)})))
        return false;
    return fumen_is_in_span(line);
}

static pc_status read_fumen(const char *text, const field_request *wanted, pc_error *error)
{
    const char *later = text;
    for (text_take_line(&later); *later;)
        if (line_has_fumen(text_take_line(&later)))
            return FAIL(error, PC_ERR_INPUT, "there are several fumens, and one field is needed");
    TRY(fumen_decode(text, wanted->pages, error));
    int page = wanted->page > 0 ? wanted->page : 1;
    if ((size_t)page > wanted->pages->count)
        return FAIL(error, PC_ERR_INPUT, "there is no page %d: the fumen has %zu", page,
                    wanted->pages->count);
    const fumen_page *chosen = &wanted->pages->pages[page - 1];
    parsed_field *field = wanted->field;
    field->image = chosen->floats ? chosen->field : fumen_page_picture(chosen);
    if (!field->lines && chosen->own_comment)
        field->lines = comment_lines(chosen->comment);
    return PC_OK;
}

static pc_status parse_text(const char *text, const field_request *wanted, pc_error *error)
{
    row_reader rows = {0};
    for (const char *at = text_is_absent(text) ? "" : text_after_mark(text); *at;) {
        text_span line = span_trim(text_take_line(&at));
        if (!rows.count && line_has_fumen(line)) {
            wanted->field->lines = rows.lines;
            return read_fumen(line.start, wanted, error);
        }
        if (line.length)
            TRY(rows_read_line(&rows, line, text_is_blank(at), error));
    }
    if (rows.titled && !rows.count && !rows.lines)
        return FAIL(error, PC_ERR_INPUT, "the text holds neither rows nor a fumen");
    if (wanted->page > 1)
        return FAIL(error, PC_ERR_INPUT, "there is no page %d: the field is not a fumen",
                    wanted->page);
    *wanted->field = (parsed_field){rows_picture(&rows), rows.lines};
    return PC_OK;
}

pc_status field_parse(const char *text, int page, parsed_field *field, pc_error *error)
{
    *field = (parsed_field){0};
    fumen pages = {0};
    pc_status status = parse_text(text, &(field_request){page, field, &pages}, error);
    fumen_free(&pages);
    return status;
}

bool field_is_path(const char *argument)
{
    if (text_is_absent(argument) || fumen_is_in(argument) || strchr(argument, '\n'))
        return false;
    text_span text = span_trim(span_of(argument));
    /* Rows with a slip in them are better reported as rows than as a missing file. */
    bool drawn = span_count(text, "_. Xx#/IJLOSTZ") * 4 >= text.length * 3;
    if (text.length >= PC_WIDTH && span_count(text, "_.X/") == text.length)
        return false;
    const char *extension = strrchr(argument, '.');
    if (access(argument, F_OK) == 0 || (extension && strcasecmp(extension, ".txt") == 0))
        return true;
    parsed_field field;
    return !drawn && (text.length < PC_WIDTH || field_parse(argument, 0, &field, NULL) != PC_OK);
}

static pc_status parse_file(void *wanted, char *text, pc_error *error)
{
    return text_is_blank(text) ? FAIL(error, PC_ERR_INPUT, "the file is empty")
                               : parse_text(text, wanted, error);
}

pc_status field_load_pages(const char *argument, int page, parsed_field *field, fumen *pages,
                           pc_error *error)
{
    *field = (parsed_field){0};
    *pages = (fumen){0};
    field_request wanted = {page, field, pages};
    if (!field_is_path(argument))
        return parse_text(argument, &wanted, error);
    if (strstr(argument, "://"))
        return FAIL(error, PC_ERR_INPUT,
                    "the link %s holds no fumen; open it, and give the address it leads to",
                    argument);
    return text_file_parse(argument, MAX_FIELD_FILE, parse_file, &wanted, error);
}

pc_status field_load(const char *argument, int page, parsed_field *field, pc_error *error)
{
    fumen pages;
    pc_status status = field_load_pages(argument, page, field, &pages, error);
    fumen_free(&pages);
    return status;
}

pc_status pc_parse_field(const char *text, pc_field *field, pc_error *error)
{
    parsed_field parsed;
    TRY(field_parse(text, 0, &parsed, error));
    *field = picture_field(&parsed.image);
    return PC_OK;
}
