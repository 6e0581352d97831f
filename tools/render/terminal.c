#include "tools/render/terminal.h"

#include <locale.h>
#include <stdlib.h>
#include <unistd.h>
#include <wchar.h>

#include "game/support/utf8.h"

enum { TERMINAL_COLUMNS = 80, GAP_COLUMNS = 2 };

/* Grids that stand side by side. */
typedef struct {
    const grid *views;
    const char *const *captions;
    size_t count;
    bool coloured;
} shelf;

static bool takes_colour(FILE *out)
{
    const char *no_colour = getenv("NO_COLOR");
    return isatty(fileno(out)) && !(no_colour && *no_colour);
}

static int drawn_columns(const shelf *row, size_t i)
{
    return row->views[i].width * (row->coloured ? 2 : 1);
}

/* A caption may come from a fumen: keep its control characters from the terminal. */
static bool is_control(uint32_t code)
{
    return code < ' ' || (code >= 0x7f && code < 0xa0);
}

/* Japanese takes two columns a character. The program itself stays in the C locale. */
static int character_columns(uint32_t code)
{
    static locale_t unicode;
    if (code < 0xa0 || (!unicode && !(unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL))))
        return 1;
    locale_t before = uselocale(unicode);
    int columns = wcwidth((wchar_t)code);
    uselocale(before);
    return columns < 0 ? 1 : columns;
}

static int caption_columns(const char *caption)
{
    int columns = 0;
    while (*caption)
        columns += character_columns(utf8_take(&caption));
    return columns;
}

static int slot_columns(const shelf *row, size_t i)
{
    int caption = row->captions ? caption_columns(row->captions[i]) : 0;
    int drawn = drawn_columns(row, i);
    return (caption > drawn ? caption : drawn) + GAP_COLUMNS;
}

static void print_cells(FILE *out, grid view, int y, bool coloured)
{
    for (int x = 0; x < view.width; x++) {
        uint8_t colour = grid_cell(view, x, y);
        uint32_t rgb = colour_rgb[colour];
        if (coloured)
            fprintf(out, "\033[48;2;%u;%u;%u;90m%s\033[0m", rgb >> 16, rgb >> 8 & 255, rgb & 255,
                    colour == COLOUR_EMPTY ? " ." : "  ");
        else
            fputc(colour_letter(colour), out);
    }
}

static void print_caption(FILE *out, const char *caption)
{
    for (const char *start = caption; *caption; start = caption) {
        if (is_control(utf8_take(&caption)))
            fputc(' ', out);
        else
            fwrite(start, 1, (size_t)(caption - start), out);
    }
}

static void print_shelf(FILE *out, const shelf *row)
{
    int height = 0;
    for (size_t i = 0; i < row->count; i++)
        height = row->views[i].height > height ? row->views[i].height : height;
    for (size_t i = 0; row->captions && i < row->count; i++) {
        print_caption(out, row->captions[i]);
        if (i + 1 < row->count)
            fprintf(out, "%*s", slot_columns(row, i) - caption_columns(row->captions[i]), "");
        else
            fputc('\n', out);
    }
    for (int y = height - 1; y >= 0; y--) {
        for (size_t i = 0; i < row->count; i++) {
            print_cells(out, row->views[i], y, row->coloured);
            if (i + 1 < row->count)
                fprintf(out, "%*s", slot_columns(row, i) - drawn_columns(row, i), "");
        }
        fputc('\n', out);
    }
}

void render_terminal_row(FILE *out, const grid *views, const char *const *captions, size_t count)
{
    bool coloured = takes_colour(out);
    for (size_t first = 0; first < count;) {
        shelf row = {views + first, captions ? captions + first : NULL, 1, coloured};
        int columns = slot_columns(&row, 0);
        for (; first + row.count < count; row.count++) {
            columns += slot_columns(&row, row.count);
            if (columns > TERMINAL_COLUMNS + GAP_COLUMNS)
                break;
        }
        if (first)
            fputc('\n', out);
        print_shelf(out, &row);
        first += row.count;
    }
}

void render_terminal(FILE *out, grid view)
{
    render_terminal_row(out, &view, NULL, 1);
}

void render_terminal_board(FILE *out, pc_board board)
{
    picture image = picture_of_board(board_cells(board));
    render_terminal(out, grid_of_picture(&image, board.lines));
}
