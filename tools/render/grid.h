/* What every renderer draws: a plain grid of coloured cells. */
#ifndef TOOLS_RENDER_GRID_H
#define TOOLS_RENDER_GRID_H

#include "game/notation/field/picture.h"

enum { GRID_MAX_WIDTH = 64 };

/* A view: it does not own its cells. */
typedef struct {
    int width, height;
    const uint8_t *cells; /* cells[y * width + x] is a COLOUR_ value, y = 0 at the floor */
} grid;

/* The picture's lowest `rows` rows, or more if its cells go higher. */
grid grid_of_picture(const picture *image, int rows);

static inline uint8_t grid_cell(grid view, int x, int y)
{
    return y < view.height ? view.cells[(size_t)y * (size_t)view.width + (size_t)x] : COLOUR_EMPTY;
}

/* 0xRRGGBB for each colour. */
extern const uint32_t colour_rgb[COLOURS];

#endif
