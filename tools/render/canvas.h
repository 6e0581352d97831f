/* Cells as pixels, for the image formats. */
#ifndef TOOLS_RENDER_CANVAS_H
#define TOOLS_RENDER_CANVAS_H

#include "game/support/error.h"
#include "tools/render/grid.h"

/* A pixel is a cell's colour, or the line between cells. */
enum { COLOUR_LINE = COLOURS, PALETTE_COLOURS };

typedef struct {
    int cell_pixels;
    int rows;          /* in cells */
    int width, height; /* in pixels */
} canvas;

/* For `columns` by `rows` cells, and at least one row. `cell_pixels` 0 picks a size. */
canvas canvas_for(int columns, int rows, int cell_pixels);

/* PC_ERR_LIMIT if it is too large to be a PNG or a GIF. */
pc_status canvas_check(const canvas *sheet, pc_error *error);

/* Fills `pixels` with the `sheet->width` pixels of one line, counted from the top. */
void canvas_line(const canvas *sheet, grid view, int line, uint8_t *pixels);

uint32_t palette_rgb(int colour);

#endif
