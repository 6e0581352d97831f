#include "tools/cli/construct/drawing.h"

#include <ctype.h>
#include <stdlib.h>
#include <unistd.h>

#include "game/notation/field/field_text.h"
#include "game/notation/field/fumen.h"
#include "game/support/text_file.h"
#include "query/construct/drop.h"
#include "tools/render/image.h"
#include "tools/render/output.h"

enum { MAX_FILE_BYTES = 1 << 20, HALF_BRIGHT = 128 };

static const char empty_marks[] = "_.0";
static const char filled_marks[] = "X#1*GIJLOSTZ";

/* Rows arrive from the top down; finish_rows turns them over. */
static pc_status add_row(drawing *loaded, uint64_t row, pc_error *error)
{
    if (loaded->height == PC_CONSTRUCT_MAX_HEIGHT)
        return FAIL(error, PC_ERR_LIMIT, "the field has more than %d rows",
                    PC_CONSTRUCT_MAX_HEIGHT);
    if (row || loaded->height)
        loaded->rows[loaded->height++] = row;
    return PC_OK;
}

static void finish_rows(drawing *loaded)
{
    for (int low = 0, high = loaded->height - 1; low < high; low++, high--) {
        uint64_t row = loaded->rows[low];
        loaded->rows[low] = loaded->rows[high];
        loaded->rows[high] = row;
    }
}

static bool is_filled_mark(char mark)
{
    return strchr(filled_marks, toupper((unsigned char)mark)) != NULL;
}

static size_t leading_cells(text_span text)
{
    size_t count = 0;
    while (count < text.length &&
           (is_filled_mark(text.start[count]) || strchr(empty_marks, text.start[count])))
        count++;
    return count;
}

static bool has_words(text_span text)
{
    for (size_t i = 0; i < text.length; i++)
        if (isalpha((unsigned char)text.start[i]) && !is_filled_mark(text.start[i]))
            return true;
    return false;
}

/* '#' is a filled cell, so it starts a comment only when it stands alone before some words. */
static text_span without_comment(text_span text)
{
    const char *mark = memmem(text.start, text.length, "# ", 2);
    while (mark && mark > text.start && !isspace((unsigned char)mark[-1]))
        mark = memmem(mark + 1, text.length - (size_t)(mark + 1 - text.start), "# ", 2);
    if (mark && has_words((text_span){mark, text.length - (size_t)(mark - text.start)}))
        text.length = (size_t)(mark - text.start);
    return span_trim(text);
}

/* A title, or the line count that starts a solution-finder field file. */
static bool is_heading(text_span text)
{
    if (text.length <= 2 && strspn(text.start, "0123456789") >= text.length)
        return true;
    return has_words(text) && leading_cells(text) < PC_CONSTRUCT_MIN_WIDTH &&
           !memchr(text.start, '_', text.length) && !memchr(text.start, '.', text.length - 1) &&
           !memchr(text.start, '#', text.length);
}

static pc_status read_row(text_span text, int number, bool ragged, drawing *loaded, pc_error *error)
{
    size_t cells = leading_cells(text);
    if (cells < text.length)
        return FAIL(error, PC_ERR_INPUT,
                    "row %d of the field has an unknown symbol at place %zu; write X or # for a "
                    "filled cell, "
                    "_ or . for an empty one, and / between rows",
                    number, cells + 1);
    if (cells > PC_CONSTRUCT_MAX_WIDTH)
        return FAIL(error, PC_ERR_LIMIT, "row %d of the field is %zu cells wide; the limit is %d",
                    number, cells, PC_CONSTRUCT_MAX_WIDTH);
    if (number > 1 && (int)cells != loaded->width && !ragged)
        return FAIL(
            error, PC_ERR_INPUT,
            "row %d of the field has %zu cells, but the first has %d; even them out or give "
            "--width",
            number, cells, loaded->width);
    loaded->width = (int)cells;
    uint64_t row = 0;
    for (size_t x = 0; x < cells; x++)
        row |= (uint64_t)is_filled_mark(text.start[x]) << x;
    return add_row(loaded, row, error);
}

static pc_status read_rows(const char *text, bool ragged, drawing *loaded, pc_error *error)
{
    int rows = 0;
    for (bool first = true; *text;) {
        text_span rest = without_comment(text_take_line(&text));
        if (!rest.length)
            continue;
        bool heading = first && !text_is_blank(text) && is_heading(rest);
        first = false;
        while (!heading && rest.length) {
            const char *slash = memchr(rest.start, '/', rest.length);
            size_t taken = slash ? (size_t)(slash - rest.start) + 1 : rest.length;
            text_span row = span_trim((text_span){rest.start, taken - (slash != NULL)});
            rest = (text_span){rest.start + taken, rest.length - taken};
            if (row.length)
                TRY(read_row(row, ++rows, ragged, loaded, error));
        }
    }
    finish_rows(loaded);
    return PC_OK;
}

static pc_status read_ten_wide(const char *text, int page, drawing *loaded, pc_error *error)
{
    parsed_field parsed;
    TRY(field_parse(text, page, &parsed, error));
    pc_field field = picture_field(&parsed.image);
    loaded->width = PC_WIDTH;
    loaded->height = picture_height(&parsed.image);
    for (int y = 0; y < loaded->height; y++)
        loaded->rows[y] = field.rows[y];
    return PC_OK;
}

static pc_status read_text(const char *text, int page, bool ragged, drawing *loaded,
                           pc_error *error)
{
    if (fumen_is_in(text) || strcmp(text, "-") == 0)
        return read_ten_wide(text, page, loaded, error);
    if (page > 1)
        return FAIL(error, PC_ERR_INPUT, "--page needs a fumen");
    return read_rows(text, ragged, loaded, error);
}

/* Anything that would show clearly on white paper. */
static bool is_ink(const uint8_t rgba[4])
{
    return rgba[3] >= HALF_BRIGHT &&
           (rgba[0] < HALF_BRIGHT || rgba[1] < HALF_BRIGHT || rgba[2] < HALF_BRIGHT);
}

static pc_status read_png(const char *path, drawing *loaded, pc_error *error)
{
    raster image;
    TRY(png_file_read(path, PC_CONSTRUCT_MAX_WIDTH, PC_CONSTRUCT_MAX_HEIGHT, &image, error));
    loaded->width = image.width;
    pc_status status = PC_OK;
    const uint8_t *pixel = image.rgba;
    for (int y = 0; y < image.height && status == PC_OK; y++) {
        uint64_t row = 0;
        for (int x = 0; x < image.width; x++, pixel += 4)
            row |= (uint64_t)is_ink(pixel) << x;
        status = add_row(loaded, row, error);
    }
    free(image.rgba);
    finish_rows(loaded);
    return status;
}

typedef struct {
    int page;
    bool ragged;
    drawing *loaded;
} wanted_drawing;

static pc_status parse_file(void *context, char *text, pc_error *error)
{
    const wanted_drawing *wanted = context;
    return text_is_blank(text)
               ? FAIL(error, PC_ERR_INPUT, "the file is empty")
               : read_text(text, wanted->page, wanted->ragged, wanted->loaded, error);
}

static pc_status read_file(const char *path, int page, bool ragged, drawing *loaded,
                           pc_error *error)
{
    if (path_ends_with(path, ".png"))
        return read_png(path, loaded, error);
    return text_file_parse(path, MAX_FILE_BYTES, parse_file,
                           &(wanted_drawing){page, ragged, loaded}, error);
}

static bool is_path(const char *argument)
{
    if (fumen_is_in(argument) || strchr(argument, '\n'))
        return false;
    if (has_words((text_span){argument, strlen(argument)}))
        return field_is_path(argument) || path_ends_with(argument, ".png");
    /* Rows of dots, such as "..../..", can name a folder. */
    return argument[strspn(argument, "./")] && access(argument, F_OK) == 0;
}

pc_status drawing_load(const char *argument, int page, int width, drawing *loaded, pc_error *error)
{
    loaded->width = PC_WIDTH;
    loaded->height = 0;
    if (argument)
        TRY((is_path(argument) ? read_file : read_text)(argument, page, width != 0, loaded, error));
    if (!width)
        return PC_OK;
    loaded->width = width;
    for (int y = 0; y < loaded->height; y++)
        if (loaded->rows[y] & ~row_span(0, width))
            return FAIL(error, PC_ERR_INPUT, "the field has a cell at x = %d, outside --width %d",
                        63 - __builtin_clzll(loaded->rows[y]), width);
    return PC_OK;
}
