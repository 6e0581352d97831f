#include "query/construct/simulator.h"

static bool collides(const simulator *board, const piece_shape *shape, int x, int y)
{
    for (int row = 0; row < shape->height; row++)
        if (board->rows[y + row] & shape_row(shape, row) << x)
            return true;
    return false;
}

static int clear_full_rows(simulator *board, int from)
{
    int kept = from;
    for (int y = from; y < board->height; y++)
        if (board->rows[y] != row_span(0, board->width))
            board->rows[kept++] = board->rows[y];
    int cleared = board->height - kept;
    while (board->height > kept)
        board->rows[--board->height] = 0;
    return cleared;
}

bool simulator_drop(simulator *board, drop move, pc_drop *landed)
{
    if (move.shape >= SHAPE_CODES)
        return false;
    const piece_shape *shape = shape_of(move.shape);
    if (move.x + shape->width > board->width)
        return false;
    int y = board->height;
    while (y > 0 && !collides(board, shape, move.x, y - 1))
        y--;
    if (y + shape->height > board->ceiling)
        return false;

    *landed = (pc_drop){.piece = move.shape / FACINGS, .facing = move.shape % FACINGS};
    uint64_t cells = shape->cells;
    for (int i = 0; i < 4; i++, cells &= cells - 1) {
        int bit = __builtin_ctzll(cells);
        pc_cell cell = {(int16_t)(move.x + bit % PC_WIDTH), (int16_t)(y + bit / PC_WIDTH)};
        board->rows[cell.y] |= UINT64_C(1) << cell.x;
        landed->cells[i] = cell;
    }
    if (y + shape->height > board->height)
        board->height = y + shape->height;
    landed->cleared = (uint8_t)clear_full_rows(board, y);
    return true;
}

bool simulator_shows(const simulator *board, const uint64_t *rows, int height)
{
    if (board->height > height)
        return false;
    for (int y = 0; y < height; y++)
        if (board->rows[y] != rows[y])
            return false;
    return true;
}
