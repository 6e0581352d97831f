/* Grids as text. */
#ifndef TOOLS_RENDER_TERMINAL_H
#define TOOLS_RENDER_TERMINAL_H

#include <stdio.h>

#include "tools/render/grid.h"

/* Coloured blocks on a terminal (unless $NO_COLOR is set), and one letter a cell otherwise. */
void render_terminal(FILE *out, grid view);

/* Several grids side by side, wrapping at 80 columns. `captions` may be NULL. */
void render_terminal_row(FILE *out, const grid *views, const char *const *captions, size_t count);

/* The board in grey, `board.lines` rows high. */
void render_terminal_board(FILE *out, pc_board board);

#endif
