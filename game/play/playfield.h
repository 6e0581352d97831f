/* The whole playfield: 10 columns and 40 rows, from which cleared rows vanish. */
#ifndef GAME_PLAY_PLAYFIELD_H
#define GAME_PLAY_PLAYFIELD_H

#include "game/board.h"

/* The walls, the floor and everything above the last row count as filled. */
static inline bool playfield_filled(const pc_field *field, int x, int y)
{
    return x < 0 || x >= PC_WIDTH || y < 0 || y >= PC_FIELD_ROWS || (field->rows[y] >> x & 1);
}

/* The lowest row that a piece in this pose covers. */
static inline int pose_bottom(pc_move pose)
{
    return pose.y - piece_shapes[pose.piece][pose.facing].centre_y;
}

static inline bool playfield_fits(const pc_field *field, pc_move pose)
{
    const piece_shape *shape = &piece_shapes[pose.piece][pose.facing];
    int left = pose.x - shape->centre_x, bottom = pose.y - shape->centre_y;
    if (left < 0 || left + shape->width > PC_WIDTH || bottom < 0 ||
        bottom + shape->height > PC_FIELD_ROWS)
        return false;
    uint64_t cells = shape->cells << left;
    for (int y = bottom; cells; y++, cells >>= PC_WIDTH)
        if (field->rows[y] & cells & FULL_ROW)
            return false;
    return true;
}

/* The same cells under the lowest facing that has them, so that equal cells compare equal. */
pc_move pose_canonical(pc_move pose);
bool pose_same_cells(pc_move a, pc_move b);

/* The number of rows up to the highest filled cell: 0 for an empty field. */
int playfield_height(const pc_field *field);

/* Adds a piece that fits, removes the full rows and returns their number. */
int playfield_lock(pc_field *field, pc_move pose);

/* The board without its full rows. */
pc_field playfield_from_board(bitboard board);

/* The lowest twelve rows. */
bitboard playfield_board(const pc_field *field);

#endif
