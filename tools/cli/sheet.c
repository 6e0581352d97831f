#include "tools/cli/sheet.h"

#include <csv.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "game/support/text.h"

enum { READ_BYTES = 1 << 16, MAX_RECORD_LINES = 128 };

static pc_status read_more(sheet *in, pc_error *error)
{
    uint8_t *room = buffer_extend(&in->input, READ_BYTES);
    if (!room)
        return FAIL_MEMORY(error);
    ssize_t got = read(in->file, room, READ_BYTES);
    in->input.size -= READ_BYTES - (size_t)(got > 0 ? got : 0);
    in->ended = got == 0;
    if (got < 0 && errno == EINTR)
        return FAIL(error, PC_ERR_STOPPED, "stopped before finishing: cancelled");
    if (got < 0)
        return FAIL(error, PC_ERR_INPUT, "cannot be read: %s", strerror(errno));
    if (memchr(room, 0, (size_t)got))
        return FAIL(error, PC_ERR_INPUT, "not UTF-8 text; save it as CSV or TSV in UTF-8");
    return PC_OK;
}

/* Moves `*at` to the next line break, or to the end of the input. */
static pc_status find_line_end(sheet *in, size_t *at, pc_error *error)
{
    for (;;) {
        *at += strcspn(buffer_text(&in->input) + *at, "\r\n");
        if (*at - in->start > SHEET_MAX_RECORD)
            return FAIL(error, PC_ERR_LIMIT, "line %zu is longer than the limit of %d bytes",
                        in->line, SHEET_MAX_RECORD);
        if (*at < in->input.size || in->ended)
            return PC_OK;
        TRY(read_more(in, error));
    }
}

static void drop_used_input(sheet *in)
{
    if (in->end < READ_BYTES)
        return;
    in->input.size -= in->end;
    memmove(in->input.data, in->input.data + in->end, in->input.size);
    in->start = in->end = 0;
}

static size_t breaks_within_record(const sheet *in)
{
    size_t breaks = 0;
    for (size_t i = in->start; i < in->end; i++)
        breaks += in->input.data[i] == '\n';
    return breaks;
}

pc_status sheet_next(sheet *in, bool *found, pc_error *error)
{
    *found = false;
    in->line += breaks_within_record(in);
    do {
        drop_used_input(in);
        bool first = in->line++ == 0;
        if (!first && in->end == in->input.size)
            return PC_OK;
        bool after_return = !first && in->input.data[in->end] == '\r';
        in->start = in->end += !first;
        TRY(find_line_end(in, &in->end, error));
        const char *text = buffer_text(&in->input);
        if (after_return && text[in->start] == '\n')
            in->line--;
        /* Joined files have a byte-order mark each. */
        in->start = (size_t)(text_after_mark(text + in->start) - text);
        *found = in->start + strspn(text + in->start, " \t") < in->end;
    } while (!*found);
    return PC_OK;
}

static void keep_cell(void *bytes, size_t size, void *context)
{
    sheet *in = context;
    if (in->count++ >= SHEET_MAX_COLUMNS)
        return;
    text_span text = span_trim((text_span){size ? bytes : "", size});
    in->offsets[in->count - 1] = in->cells.size;
    buffer_append(&in->cells, text.start, text.length);
    buffer_append(&in->cells, "", 1);
}

typedef enum { SPLIT_DONE, SPLIT_OPEN_QUOTE, SPLIT_STRAY_QUOTE } split_outcome;

static split_outcome split_to(sheet *in, size_t end, char separator, char quote)
{
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_quote(&parser, (unsigned char)quote);
    in->count = in->cells.size = 0;
    size_t size = end - in->start;
    split_outcome outcome = SPLIT_STRAY_QUOTE;
    if (csv_parse(&parser, in->input.data + in->start, size, keep_cell, NULL, in) == size)
        outcome = csv_fini(&parser, keep_cell, NULL, in) == 0 ? SPLIT_DONE : SPLIT_OPEN_QUOTE;
    in->cells.failed |= csv_error(&parser) == CSV_ENOMEM;
    csv_free(&parser);
    return outcome;
}

static pc_status split(sheet *in, char separator, int most_lines, pc_error *error)
{
    size_t end = in->end;
    split_outcome outcome = split_to(in, end, separator, '"');
    for (int lines = 1; outcome == SPLIT_OPEN_QUOTE && lines < most_lines && end < in->input.size;
         lines++) {
        end++;
        TRY(find_line_end(in, &end, error));
        outcome = split_to(in, end, separator, '"');
    }
    /* Quotes that do not pair up are plain text, and must not swallow the rows after them. */
    if (outcome == SPLIT_DONE)
        in->end = end;
    else
        split_to(in, in->end, separator, '\0');
    return in->cells.failed ? FAIL_MEMORY(error) : PC_OK;
}

pc_status sheet_split(sheet *in, char separator, pc_error *error)
{
    return split(in, separator, MAX_RECORD_LINES, error);
}

pc_status sheet_split_line(sheet *in, char separator, pc_error *error)
{
    return split(in, separator, 1, error);
}

const char *sheet_cell(const sheet *in, size_t column)
{
    if (column >= min_size(in->count, SHEET_MAX_COLUMNS))
        return "";
    return (const char *)in->cells.data + in->offsets[column];
}

void sheet_free(sheet *in)
{
    buffer_free(&in->input);
    buffer_free(&in->cells);
}

static bool looks_like_formula(const char *text)
{
    if (!*text || !strchr("=+-@\t\r", *text) || !text[1])
        return false;
    char *end;
    strtod(text, &end);
    return *end != '\0';
}

void sheet_write_cell(FILE *out, const char *text, char separator)
{
    const char special[] = {separator, '\n', '\r', separator == '\t' ? '\0' : '"', '\0'};
    bool quoted = *text == '"' || strpbrk(text, special);
    byte_buffer guarded = {0};
    if (looks_like_formula(text)) {
        buffer_printf(&guarded, "'%s", text);
        text = buffer_text(&guarded);
    }
    if (quoted)
        csv_fwrite(out, text, strlen(text));
    else
        fputs(text, out);
    buffer_free(&guarded);
}

const char *sheet_unguarded(const char *text)
{
    return text + (*text == '\'' && looks_like_formula(text + 1));
}
