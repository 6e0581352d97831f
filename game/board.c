#include "game/board.h"

bool board_may_clear(bitboard board, int lines)
{
    bitboard empty = ~board & board_full(lines);
    bitboard joined = empty & empty >> 1;
    unsigned open_seams = 0;
    for (int y = 0; y < lines; y++)
        open_seams |= board_row(joined, y);
    for (unsigned walls = ~open_seams & FULL_ROW >> 1; walls; walls &= walls - 1) {
        unsigned left_columns = walls ^ (walls - 1);
        if (board_count(empty & LEFT_COLUMN * left_columns) % 4)
            return false;
    }
    return true;
}

bitboard board_mirror(bitboard board)
{
    enum { HALF = PC_WIDTH * NARROW_LINES };
    return (bitboard)narrow_mirror((uint64_t)(board >> HALF)) << HALF |
           narrow_mirror((uint64_t)(board & board_full(NARROW_LINES)));
}

pc_status board_accept(pc_board board, bitboard *settled, pc_error *error)
{
    if (board.lines < 1 || board.lines > PC_MAX_LINES)
        return FAIL(error, PC_ERR_INPUT, "a perfect clear takes 1 to %d lines, not %d",
                    PC_MAX_LINES, board.lines);
    bitboard cells = board_cells(board);
    bitboard above = cells & ~board_full(board.lines);
    if (above)
        return FAIL(error, PC_ERR_INPUT, "the cell at [%d, %d] lies above the %d lines to clear",
                    board_lowest_bit(above) % PC_WIDTH, board_lowest_bit(above) / PC_WIDTH,
                    board.lines);
    int empty = PC_WIDTH * board.lines - board_count(cells);
    if (empty % 4)
        return FAIL(error, PC_ERR_INPUT,
                    "%d lines leave %d empty cells, which is not a multiple of 4", board.lines,
                    empty);
    if (!empty)
        return FAIL(error, PC_ERR_INPUT, "all %d lines are already full", board.lines);
    *settled = board_settle(cells);
    return PC_OK;
}
