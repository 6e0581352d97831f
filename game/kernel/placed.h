/* From a lock to the next board, over any word type. See reach.h. */
#ifndef GAME_KERNEL_PLACED_H
#define GAME_KERNEL_PLACED_H

#include "game/kernel/reach.h"

KERNEL_INLINE word piece_at(const compiled_facing *facing, word corner)
{
    const int *shifts = facing->cell_shifts;
    return corner << shifts[0] | corner << shifts[1] | corner << shifts[2] | corner << shifts[3];
}

KERNEL_INLINE word full_rows(word board)
{
    word pairs = board & board >> 1;
    word fours = pairs & pairs >> 2;
    return fours & fours >> 4 & pairs >> 8 & (lane)LEFT_COLUMN;
}

KERNEL_INLINE word settled(word board)
{
    /* The full rows at the floor are in the lowest run of ones. */
    for (word rows = full_rows(board & (board + 1)); lanes_set(rows);) {
        word lowest = rows & -rows;
        word through = ((lowest << PC_WIDTH) - 1) & all_if_set(lowest);
        board = (board & ~through) | ((board << PC_WIDTH | FULL_ROW) & through);
        rows ^= lowest;
    }
    return board;
}

#endif
