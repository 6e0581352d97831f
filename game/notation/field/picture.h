/* A playfield in colours: what fumens, field files and drawings hold. */
#ifndef GAME_NOTATION_FIELD_PICTURE_H
#define GAME_NOTATION_FIELD_PICTURE_H

#include "game/board.h"

/* A cell is empty, a piece's colour (1 to 7) or grey. */
enum { COLOUR_EMPTY = 0, COLOUR_GREY = 8, COLOURS = 9 };

static inline uint8_t piece_colour(pc_piece piece)
{
    return (uint8_t)(piece + 1);
}

static inline char colour_letter(uint8_t colour)
{
    return "_IJLOSTZX"[colour];
}

/* Starts as {0}. */
typedef struct {
    uint8_t cells[PC_FIELD_ROWS][PC_WIDTH]; /* [y][x], y = 0 at the floor */
} picture;

/* The filled cells in grey. */
picture picture_of_board(bitboard board);
picture picture_of_field(const pc_field *field);

pc_field picture_field(const picture *image);

/* The cells of one colour, or all filled cells, in the lowest twelve rows. */
bitboard picture_colour_cells(const picture *image, uint8_t colour);
bitboard picture_filled_cells(const picture *image);

/* The number of rows up to the highest filled cell. */
int picture_height(const picture *image);

void picture_paint(picture *image, bitboard cells, uint8_t colour);

/* Draws the move's piece. Cells outside the picture are left out. */
void picture_place(picture *image, pc_move move);

/* Removes the full rows, and returns their number. */
int picture_clear_rows(picture *image);

/* Plays `moves` on `start` with every row kept where it was: a piece is split where a cleared row
 * runs through it. Full rows of `start` count as cleared before the first move. */
picture picture_of_solution(const picture *start, const pc_move *moves, size_t count);

enum { PICTURE_TEXT_BYTES = PC_FIELD_ROWS * (PC_WIDTH + 1) };

/* The rows, top first and joined by '/', as --field takes them; "-" if empty. */
void picture_text(const picture *image, char text[PICTURE_TEXT_BYTES]);

#endif
