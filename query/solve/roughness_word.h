/* roughness_of_boards over either word size. The including file defines `word`, and WORD_ROWS. */
#ifndef QUERY_SOLVE_ROUGHNESS_WORD_H
#define QUERY_SOLVE_ROUGHNESS_WORD_H

#include "game/kernel/smear.h"
#include "query/solve/roughness.h"

/* Fitted so that narrow beams solve the most 7-bag queues from the empty board. They favour a
 * compact hole, and even more a board already parted into smaller holes. */
enum { PER_RUN = 4, PER_COLUMN = 2, PER_BURIED = 2, PER_CLEARED = 1, PER_PART = -6, BASE = 16 };

static inline uint32_t roughness_of(word board, word full)
{
    word inner = (word)~LEFT_COLUMN, empty = ~board & full;
    word joined = empty & empty << 1 & inner;
    word covered = empty & smeared_down(board >> PC_WIDTH, WORD_ROWS), open = empty ^ covered;
    word hemmed_in = covered & ~joined & ~(joined >> 1);
    word buried = covered & ~(open << 1 & inner) & ~((open & inner) >> 1);
    word columns = smeared_down(empty, WORD_ROWS) & FULL_ROW;
    int value = BASE + PER_RUN * board_count(empty ^ joined) + PER_COLUMN * board_count(columns) +
                PER_BURIED * (board_count(hemmed_in) + board_count(buried)) +
                PER_CLEARED * board_cleared_rows(board) +
                PER_PART * board_count(columns & ~smeared_down(joined, WORD_ROWS));
    return value < 0 ? 0 : value > MAX_ROUGHNESS ? MAX_ROUGHNESS : (uint32_t)value;
}

static inline void rate_boards(const bitboard *boards, size_t count, int lines, uint32_t *roughness)
{
    word full = (word)board_full(lines);
    for (size_t i = 0; i < count; i++)
        roughness[i] = roughness_of((word)boards[i], full);
}

#endif
