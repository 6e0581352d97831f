#include "query/solve/roughness.h"

/* Fitted so that narrow beams solve the most 7-bag queues from the empty board. They favour a
 * compact hole, and even more a board already parted into smaller holes. */
enum { PER_RUN = 4, PER_COLUMN = 2, PER_BURIED = 2, PER_CLEARED = 1, PER_PART = -6, BASE = 16 };

static inline bitboard smear_down(bitboard cells, int rows)
{
    for (int done = 1; done < rows; done *= 2)
        cells |= cells >> PC_WIDTH * done;
    return cells;
}

/* `rows` is a constant bound on the height, so that low boards take one machine word. */
static inline __attribute__((always_inline)) uint32_t roughness_of(bitboard board, bitboard full,
                                                                   int rows)
{
    bitboard inner = board_full(rows) & ~LEFT_COLUMN;
    board &= board_full(rows);
    bitboard empty = ~board & full & board_full(rows);
    bitboard joined = empty & empty << 1 & inner;
    bitboard covered = empty & smear_down(board >> PC_WIDTH, rows), open = empty ^ covered;
    bitboard hemmed_in = covered & ~joined & ~(joined >> 1);
    bitboard buried = covered & ~(open << 1 & inner) & ~((open & inner) >> 1);
    bitboard columns = smear_down(empty, rows) & FULL_ROW;
    int value = BASE + PER_RUN * board_count(empty ^ joined) + PER_COLUMN * board_count(columns) +
                PER_BURIED * (board_count(hemmed_in) + board_count(buried)) +
                PER_CLEARED * board_cleared_rows(board) +
                PER_PART * board_count(columns & ~smear_down(joined, rows));
    return value < 0 ? 0 : value > MAX_ROUGHNESS ? MAX_ROUGHNESS : (uint32_t)value;
}

void roughness_of_boards(const bitboard *boards, size_t count, int lines, uint32_t *roughness)
{
    bitboard full = board_full(lines);
    if (lines <= NARROW_LINES)
        for (size_t i = 0; i < count; i++)
            roughness[i] = roughness_of(boards[i], full, NARROW_LINES);
    else
        for (size_t i = 0; i < count; i++)
            roughness[i] = roughness_of(boards[i], full, PC_MAX_LINES);
}
