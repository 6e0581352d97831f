/* Boards of up to twelve rows, as bits:
 *
 *   110 111 ... 119   row 11
 *    ...
 *    10  11 ...  19
 *     0   1 ...   9   floor
 *
 * A board is *settled* when its full rows lie at the floor. Cleared rows are kept that way, so
 * `lines` stays the same through a perfect clear, the goal is board_full(lines), and a settled
 * board is its own key. Searches and tables work on settled boards only.
 */
#ifndef GAME_BOARD_H
#define GAME_BOARD_H

#include "game/piece.h"
#include "game/support/error.h"

typedef unsigned __int128 bitboard;

enum { FULL_ROW = 0x3ff, NARROW_LINES = 6 /* the most rows that fit 64 bits */ };

/* Column 0 of six rows, and of all twelve. */
#define NARROW_LEFT_COLUMN UINT64_C(0x4010040100401)
#define LEFT_COLUMN ((bitboard)NARROW_LEFT_COLUMN << 60 | NARROW_LEFT_COLUMN)

static inline bitboard board_full(int lines)
{
    return ((bitboard)1 << (PC_WIDTH * lines)) - 1;
}

static inline bitboard board_cell(int x, int y)
{
    return (bitboard)1 << (x + PC_WIDTH * y);
}

static inline unsigned board_row(bitboard board, int y)
{
    return (unsigned)(board >> (PC_WIDTH * y)) & FULL_ROW;
}

static inline int board_count(bitboard board)
{
    return __builtin_popcountll((uint64_t)board) + __builtin_popcountll((uint64_t)(board >> 64));
}

/* `board` must not be empty. */
static inline int board_lowest_bit(bitboard board)
{
    return (uint64_t)board ? __builtin_ctzll((uint64_t)board)
                           : 64 + __builtin_ctzll((uint64_t)(board >> 64));
}

static inline int board_to_go(bitboard board, int lines)
{
    return (PC_WIDTH * lines - board_count(board)) / 4;
}

/* The column-0 cell of each full row. */
static inline bitboard board_full_rows(bitboard board)
{
    bitboard pairs = board & board >> 1;
    bitboard fours = pairs & pairs >> 2;
    return fours & fours >> 4 & pairs >> 8 & LEFT_COLUMN;
}

/* Sinks the full rows to the floor; the others keep their order. */
static inline bitboard board_settle(bitboard board)
{
    for (bitboard full = board_full_rows(board); full; full &= full - 1) {
        bitboard below = (full & -full) - 1;
        bitboard through = below << PC_WIDTH | FULL_ROW;
        board = (board & ~through) | (board & below) << PC_WIDTH | FULL_ROW;
    }
    return board;
}

/* How many rows of a settled board are cleared. */
static inline int board_cleared_rows(bitboard settled)
{
    return board_lowest_bit(~settled) / PC_WIDTH;
}

static inline uint64_t board_hash(bitboard board)
{
    uint64_t folded = (uint64_t)board ^ (uint64_t)(board >> 64) * UINT64_C(0xd6e8feb86659fd93);
    bitboard product = (bitboard)(folded ^ folded >> 29) * UINT64_C(0x9e3779b97f4a7c15);
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* False only if no perfect clear is left: two adjacent columns with a filled cell in every row
 * between them part the board for good, so each side must hold a multiple of four empty cells. */
bool board_may_clear(bitboard board, int lines);

/* Swaps the columns of the mask with those `distance` to their right. */
static inline uint64_t swap_columns(uint64_t rows, unsigned columns, int distance)
{
    uint64_t differ = (rows ^ rows >> distance) & NARROW_LEFT_COLUMN * columns;
    return rows ^ differ ^ differ << distance;
}

/* Mirrors the lowest six rows. */
static inline uint64_t narrow_mirror(uint64_t rows)
{
    return swap_columns(swap_columns(swap_columns(rows, 0x1f, 5), 0x63, 3), 0x129, 1);
}

bitboard board_mirror(bitboard board);

static inline bitboard board_cells(pc_board board)
{
    return (bitboard)board.high << 64 | board.low;
}

static inline pc_board board_public(bitboard board, int lines)
{
    return (pc_board){(uint64_t)board, (uint64_t)(board >> 64), lines};
}

/* Checks a caller's board (the height, no cell above it, a multiple of four empty cells, at least
 * one piece to go) and settles it. */
pc_status board_accept(pc_board board, bitboard *settled, pc_error *error);

#endif
