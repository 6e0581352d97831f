/* roughness_of_boards over either word size. The including file defines `word`, and WORD_ROWS. */
#ifndef QUERY_SOLVE_ROUGHNESS_WORD_H
#define QUERY_SOLVE_ROUGHNESS_WORD_H

#include "query/solve/roughness.h"

/* Fitted so that narrow beams solve the most 7-bag queues from the empty board. They favour a
 * compact hole, and even more a board already parted into smaller holes. */
enum { PER_RUN = 4, PER_COLUMN = 2, PER_BURIED = 2, PER_CLEARED = 1, PER_PART = -6, BASE = 16 };

static inline word smear_down(word cells)
{
    for (int done = 1; done < WORD_ROWS; done *= 2)
        cells |= cells >> PC_WIDTH * done;
    return cells;
}

static inline uint32_t roughness_of(word board, word full)
{
    word inner = (word)~LEFT_COLUMN, empty = ~board & full;
    word joined = empty & empty << 1 & inner;
    word covered = empty & smear_down(board >> PC_WIDTH), open = empty ^ covered;
    word hemmed_in = covered & ~joined & ~(joined >> 1);
    word buried = covered & ~(open << 1 & inner) & ~((open & inner) >> 1);
    word columns = smear_down(empty) & FULL_ROW;
    int value = BASE + PER_RUN * board_count(empty ^ joined) + PER_COLUMN * board_count(columns) +
                PER_BURIED * (board_count(hemmed_in) + board_count(buried)) +
                PER_CLEARED * board_cleared_rows(board) +
                PER_PART * board_count(columns & ~smear_down(joined));
    return value < 0 ? 0 : value > MAX_ROUGHNESS ? MAX_ROUGHNESS : (uint32_t)value;
}

static inline void rate_boards(const bitboard *boards, size_t count, int lines, uint32_t *roughness)
{
    word full = (word)board_full(lines);
    for (size_t i = 0; i < count; i++)
        roughness[i] = roughness_of((word)boards[i], full);
}

#endif
