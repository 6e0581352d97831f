#include "tools/cli/construct/film.h"

#include <stdio.h>
#include <stdlib.h>

#include "game/notation/field/fumen.h"
#include "game/piece.h"
#include "tools/cli/construct/player_script.h"
#include "tools/render/html.h"
#include "tools/render/image.h"

enum {
    LEAST_ROWS = 4,
    FRAME_MS = 150,
    GIF_SIDE_PIXELS = 640,
    LARGEST_CELL_PIXELS = 24,
    SMALLEST_CELL_PIXELS = 2,
    MAX_GIF_CELLS = 20000000, /* over all frames */
};

static pc_move centred_move(const pc_drop *landed)
{
    pc_move move = {.piece = landed->piece, .facing = landed->facing};
    pc_cell cells[4];
    pc_move_cells(move, cells);
    move.x = (int8_t)(landed->cells[0].x - cells[0].x);
    move.y = (int8_t)(landed->cells[0].y - cells[0].y);
    return move;
}

pc_status film_fumen(const pc_construction *built, int width, byte_buffer *out, pc_error *error)
{
    if (width != PC_WIDTH)
        return FAIL(error, PC_ERR_LIMIT, "a fumen is %d cells wide, and this field is %d", PC_WIDTH,
                    width);
    if (built->rows_used > FUMEN_ROWS)
        return FAIL(error, PC_ERR_LIMIT, "a fumen has %d rows, and this build uses %d", FUMEN_ROWS,
                    built->rows_used);
    const picture empty = {0};
    if (!built->pieces)
        return fumen_encode_picture(&empty, NULL, out, error);
    pc_move *moves = calloc((size_t)built->pieces, sizeof *moves);
    if (!moves)
        return FAIL_MEMORY(error);
    for (int i = 0; i < built->pieces; i++)
        moves[i] = centred_move(&built->moves[i]);
    pc_status status = fumen_encode_moves(&empty, moves, (size_t)built->pieces, NULL, out, error);
    free(moves);
    return status;
}

static int film_rows(const pc_construction *built)
{
    return built->rows_used > LEAST_ROWS ? built->rows_used : LEAST_ROWS;
}

typedef struct {
    const pc_construction *built;
    int width, height, played;
    bool must_clear;
    uint8_t *cells;
} projector;

static void remove_full_rows(projector *show)
{
    size_t width = (size_t)show->width, kept = 0;
    for (size_t y = 0; y < (size_t)show->height; y++)
        if (memchr(show->cells + y * width, COLOUR_EMPTY, width))
            memmove(show->cells + kept++ * width, show->cells + y * width, width);
    memset(show->cells + kept * width, COLOUR_EMPTY, ((size_t)show->height - kept) * width);
}

/* The empty board, then a frame for each piece and another for each clear. */
static grid next_frame(void *context, size_t n)
{
    projector *show = context;
    if (show->must_clear) {
        remove_full_rows(show);
        show->must_clear = false;
    } else if (n > 0) {
        const pc_drop *move = &show->built->moves[show->played++];
        for (int i = 0; i < 4; i++)
            show->cells[move->cells[i].y * show->width + move->cells[i].x] =
                piece_colour(move->piece);
        show->must_clear = move->cleared > 0;
    }
    return (grid){show->width, show->height, show->cells};
}

pc_status film_gif(const pc_construction *built, int width, byte_buffer *out, pc_error *error)
{
    projector show = {built, width, .height = film_rows(built)};
    size_t frames = 1, area = (size_t)width * (size_t)show.height;
    for (int i = 0; i < built->pieces; i++)
        frames += 1 + (built->moves[i].cleared > 0);
    if (frames * area > MAX_GIF_CELLS)
        return FAIL(error, PC_ERR_LIMIT,
                    "%zu frames of %d x %d cells are too many for a GIF; write an .html page",
                    frames, width, show.height);
    show.cells = calloc(area, 1);
    if (!show.cells)
        return FAIL_MEMORY(error);
    size_t pixels = GIF_SIDE_PIXELS / max_size((size_t)width, (size_t)show.height);
    pixels = max_size(SMALLEST_CELL_PIXELS, min_size(pixels, LARGEST_CELL_PIXELS));
    animation film = {width, show.height, frames, next_frame, &show, FRAME_MS};
    pc_status status = render_gif(out, &film, (int)pixels, error);
    free(show.cells);
    return status;
}

pc_status film_html(const pc_construction *built, int width, byte_buffer *out, pc_error *error)
{
    char title[96];
    snprintf(title, sizeof title, "Construction: %d pieces, %d rows cleared", built->pieces,
             built->cleared);
    html_begin(out, title);
    buffer_printf(
        out,
        "<p><button id=\"play\">Play</button>\n"
        "<input id=\"step\" type=\"range\" min=\"0\" max=\"%d\" aria-label=\"Pieces played\">\n"
        "<span id=\"status\"></span></p>\n<canvas id=\"board\"></canvas>\n"
        "<script id=\"build\" type=\"application/json\">"
        "{\"width\":%d,\"height\":%d,\"colours\":[",
        built->pieces, width, film_rows(built));
    for (int colour = 0; colour < COLOURS; colour++)
        buffer_printf(out, "%s\"#%06x\"", colour ? "," : "", colour_rgb[colour]);
    buffer_printf(out, "],\"moves\":[");
    for (int i = 0; i < built->pieces; i++) {
        const pc_drop *move = &built->moves[i];
        buffer_printf(out, "%s[%d", i ? ",\n" : "", piece_colour(move->piece));
        for (int cell = 0; cell < 4; cell++)
            buffer_printf(out, ",%d,%d", move->cells[cell].x, move->cells[cell].y);
        buffer_printf(out, "]");
    }
    buffer_printf(out, "]}</script>\n<script>\n%s</script>\n", PLAYER_SCRIPT);
    html_end(out);
    return out->failed ? FAIL_MEMORY(error) : PC_OK;
}
