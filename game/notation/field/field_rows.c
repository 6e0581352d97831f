#include "game/notation/field/field_rows.h"

#include <stdlib.h>

#include "game/support/utf8.h"

#define CELL_SYMBOLS "_. XxGgIJLOSTZijlostz"
#define DIGITS "0123456789"

/* Any one ASCII symbol may stand for a filled cell, as in solution-finder. Several are words. */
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
    const char *advice = row.length > 2 * (size_t)PC_WIDTH ? "; join rows with /" : "";
    if (strange_symbols(row) > 1 || span_count(row, "0-\t,;"))
        return FAIL(error, PC_ERR_INPUT,
                    "row %d of the field, '%.*s', must use _ or . for empty cells, and X or piece "
                    "letters for filled ones%s",
                    number, shown, row.start, advice);
    if (row.length % PC_WIDTH)
        return FAIL(error, PC_ERR_INPUT, "row %d of the field, '%.*s', has %zu cells, not %d%s",
                    number, shown, row.start, row.length, PC_WIDTH, advice);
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
    if (rows->count || rows->lines || row.length > 3 || span_count(row, DIGITS) < row.length)
        return read_cells(rows, row, error);
    rows->lines = (int)strtol(row.start, NULL, 10);
    return rows->lines ? PC_OK : FAIL(error, PC_ERR_INPUT, "the field's height cannot be 0");
}

/* '#' starts a comment, so a row drawn with it would be lost without a word. */
static bool drawn_with_hashes(text_span line)
{
    const char *slash = memchr(line.start, '/', line.length);
    size_t first = slash ? (size_t)(slash - line.start) : line.length;
    return first >= PC_WIDTH && line.length == span_count(line, "#_.X/") && first % PC_WIDTH == 0 &&
           span_count(line, "#") && span_count(line, "_.");
}

/* Ten characters of few kinds, such as 1111000011 or black and white squares, are a row that must
 * be refused and not passed over. */
static bool is_foreign_row(text_span line)
{
    uint32_t kinds[PC_WIDTH];
    size_t cells = 0, kind_count = 0;
    for (const char *at = line.start; at < line.start + line.length; cells++) {
        uint32_t code = utf8_take(&at);
        size_t kind = 0;
        while (kind < kind_count && kinds[kind] != code)
            kind++;
        if (cells == PC_WIDTH || code == ' ')
            return false;
        if (kind == kind_count && (code >= 128 || !strchr(CELL_SYMBOLS, (int)code)))
            kinds[kind_count++] = code;
    }
    return cells == PC_WIDTH && kind_count <= 2;
}

static bool is_title(text_span line)
{
    return strange_symbols(line) > 1 && span_count(line, "_.X") * 2 < line.length &&
           !is_foreign_row(line);
}

pc_status rows_read_line(row_reader *rows, text_span line, bool last, pc_error *error)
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

picture rows_picture(const row_reader *rows)
{
    picture image = {0};
    for (size_t i = 0; i < rows->count; i++)
        image.cells[(rows->count - 1 - i) / PC_WIDTH][i % PC_WIDTH] = rows->cells[i];
    return image;
}

bool rows_are_drawn_in(text_span text)
{
    return span_count(text, DIGITS) == text.length ||
           (text.length >= PC_WIDTH && span_count(text, CELL_SYMBOLS "/") == text.length);
}
