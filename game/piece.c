#include "game/piece.h"

#include <ctype.h>

/* Rows from the top down; bit 0 of a row is its leftmost cell. */
#define ROWS(top, third, second, bottom)                                                           \
    ((uint64_t)(top) << 30 | (third) << 20 | (second) << 10 | (bottom))

const piece_shape piece_shapes[PC_PIECES][FACINGS] = {
    [PC_I] = {{ROWS(0, 0, 0, 15), 4, 1, 1, 0, PC_NORTH},
              {ROWS(1, 1, 1, 1), 1, 4, 0, 2, PC_EAST},
              {ROWS(0, 0, 0, 15), 4, 1, 2, 0, PC_NORTH},
              {ROWS(1, 1, 1, 1), 1, 4, 0, 1, PC_EAST}},
    [PC_J] = {{ROWS(0, 0, 1, 7), 3, 2, 1, 0, PC_NORTH},
              {ROWS(0, 3, 1, 1), 2, 3, 0, 1, PC_EAST},
              {ROWS(0, 0, 7, 4), 3, 2, 1, 1, PC_SOUTH},
              {ROWS(0, 2, 2, 3), 2, 3, 1, 1, PC_WEST}},
    [PC_L] = {{ROWS(0, 0, 4, 7), 3, 2, 1, 0, PC_NORTH},
              {ROWS(0, 1, 1, 3), 2, 3, 0, 1, PC_EAST},
              {ROWS(0, 0, 7, 1), 3, 2, 1, 1, PC_SOUTH},
              {ROWS(0, 3, 2, 2), 2, 3, 1, 1, PC_WEST}},
    [PC_O] = {{ROWS(0, 0, 3, 3), 2, 2, 0, 0, PC_NORTH},
              {ROWS(0, 0, 3, 3), 2, 2, 0, 1, PC_NORTH},
              {ROWS(0, 0, 3, 3), 2, 2, 1, 1, PC_NORTH},
              {ROWS(0, 0, 3, 3), 2, 2, 1, 0, PC_NORTH}},
    [PC_S] = {{ROWS(0, 0, 6, 3), 3, 2, 1, 0, PC_NORTH},
              {ROWS(0, 1, 3, 2), 2, 3, 0, 1, PC_EAST},
              {ROWS(0, 0, 6, 3), 3, 2, 1, 1, PC_NORTH},
              {ROWS(0, 1, 3, 2), 2, 3, 1, 1, PC_EAST}},
    [PC_T] = {{ROWS(0, 0, 2, 7), 3, 2, 1, 0, PC_NORTH},
              {ROWS(0, 1, 3, 1), 2, 3, 0, 1, PC_EAST},
              {ROWS(0, 0, 7, 2), 3, 2, 1, 1, PC_SOUTH},
              {ROWS(0, 2, 3, 2), 2, 3, 1, 1, PC_WEST}},
    [PC_Z] = {{ROWS(0, 0, 3, 6), 3, 2, 1, 0, PC_NORTH},
              {ROWS(0, 2, 3, 1), 2, 3, 0, 1, PC_EAST},
              {ROWS(0, 0, 3, 6), 3, 2, 1, 1, PC_NORTH},
              {ROWS(0, 2, 3, 1), 2, 3, 1, 1, PC_EAST}},
};

pc_piece piece_from_letter(int letter)
{
    pc_piece piece = 0;
    while (piece < PC_NO_PIECE && piece_letter(piece) != toupper((unsigned char)letter))
        piece++;
    return piece;
}

void pc_move_cells(pc_move move, pc_cell cells[4])
{
    const piece_shape *shape = &piece_shapes[move.piece % PC_PIECES][move.facing % FACINGS];
    uint64_t left = shape->cells;
    for (int i = 0; i < 4; i++, left &= left - 1) {
        int bit = __builtin_ctzll(left);
        cells[i] = (pc_cell){(int16_t)(move.x - shape->centre_x + bit % PC_WIDTH),
                             (int16_t)(move.y - shape->centre_y + bit / PC_WIDTH)};
    }
}
