/* The order in which equal moves are preferred; include/pcbase/best.h states it in words. */
#ifndef QUERY_PREVIEW_TIES_H
#define QUERY_PREVIEW_TIES_H

#include "game/board.h"

/* Pairs of a filled and an empty cell that touch, with walls and floor filled. */
static inline int board_roughness(bitboard settled, int lines)
{
    bitboard empty = ~settled & board_full(lines);
    bitboard beside = empty & empty >> 1 & ~(LEFT_COLUMN << (PC_WIDTH - 1));
    bitboard stacked = empty & empty >> PC_WIDTH;
    int open_above = board_count(empty >> (PC_WIDTH * (lines - 1)));
    return 4 * board_count(empty) - 2 * (board_count(beside) + board_count(stacked)) - open_above;
}

/* Of two equal placements on the settled `board`, the one with the lower rank is the best. */
static inline bitboard tie_rank(bitboard board, bitboard cells, bool hold, int lines)
{
    /* Seven bits are left for the roughness; a four-line board never needs more. */
    int roughness = board_roughness(board_settle(board | cells), lines);
    int coarse = roughness < 127 ? roughness : 127;
    return (bitboard)(2 * coarse + hold) << (PC_WIDTH * PC_MAX_LINES) | cells;
}

#endif
