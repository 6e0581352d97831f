#include "tests/query/construct/referee.h"

#include <string.h>

#include "game/support/random.h"

enum { ROWS = PC_CONSTRUCT_MAX_HEIGHT + PC_CONSTRUCT_HEADROOM };

typedef struct {
    int width, height;
    char cells[ROWS][PC_CONSTRUCT_MAX_WIDTH];
} well;

static int count_cells(const pc_configuration *target)
{
    int cells = 0;
    for (int y = 0; y < target->height; y++)
        cells += __builtin_popcountll(target->rows[y]);
    return cells;
}

pc_construct_verdict theorem_verdict(const pc_configuration *target)
{
    for (int y = 0; y < target->height; y++)
        if (__builtin_popcountll(target->rows[y]) == target->width)
            return PC_REFUSED_FULL_ROW;
    for (int y = 1; y < target->height; y++)
        if (target->rows[y] && !target->rows[y - 1])
            return PC_REFUSED_EMPTY_ROW;
    for (int cleared = 0; cleared < 4; cleared++)
        if ((cleared * target->width + count_cells(target)) % 4 == 0)
            return PC_CONSTRUCTED;
    return PC_REFUSED_CELL_COUNT;
}

static bool has_its_shape(const pc_drop *move)
{
    pc_cell shape[4];
    pc_move_cells((pc_move){.piece = move->piece, .facing = move->facing}, shape);
    for (int i = 1; i < 4; i++)
        if (move->cells[i].x - move->cells[0].x != shape[i].x - shape[0].x ||
            move->cells[i].y - move->cells[0].y != shape[i].y - shape[0].y)
            return false;
    return move->piece < PC_PIECES;
}

static const char *land(well *board, const pc_drop *move, int ceiling)
{
    bool rests = false;
    for (int i = 0; i < 4; i++) {
        pc_cell cell = move->cells[i];
        if (cell.x < 0 || cell.x >= board->width || cell.y < 0 || cell.y >= ceiling)
            return "a cell is out of bounds";
        for (int y = cell.y; y < board->height; y++)
            if (board->cells[y][cell.x])
                return "the way down is blocked";
        rests |= cell.y == 0 || board->cells[cell.y - 1][cell.x];
    }
    for (int i = 0; i < 4; i++) {
        board->cells[move->cells[i].y][move->cells[i].x] = 1;
        if (move->cells[i].y >= board->height)
            board->height = move->cells[i].y + 1;
    }
    return rests ? NULL : "a piece stops in the air";
}

static int clear_rows(well *board, const pc_drop *move)
{
    int cleared = 0;
    for (int y = move->cells[3].y; y >= move->cells[0].y; y--) {
        if (memchr(board->cells[y], 0, (size_t)board->width))
            continue;
        for (int above = y + 1; above < board->height; above++)
            memcpy(board->cells[above - 1], board->cells[above], sizeof board->cells[0]);
        memset(board->cells[--board->height], 0, sizeof board->cells[0]);
        cleared++;
    }
    return cleared;
}

const char *referee_objection(const pc_configuration *target, const pc_construction *built)
{
    int height = target->height, cleared = 0;
    while (height && !target->rows[height - 1])
        height--;
    well board = {.width = target->width};
    for (int i = 0; i < built->pieces; i++) {
        const pc_drop *move = &built->moves[i];
        const char *objection = has_its_shape(move)
                                    ? land(&board, move, height + PC_CONSTRUCT_HEADROOM)
                                    : "the cells are not the piece's";
        if (objection)
            return objection;
        if (clear_rows(&board, move) != move->cleared)
            return "a move's cleared rows are miscounted";
        cleared += move->cleared;
    }
    if (cleared != built->cleared || board.height != height)
        return "the cleared rows or the height are wrong";
    for (int y = 0; y < height; y++)
        for (int x = 0; x < target->width; x++)
            if (board.cells[y][x] != (char)(target->rows[y] >> x & 1))
                return "another configuration is left";
    return NULL;
}

pc_configuration random_rows(uint64_t *seed, int width, int height, int percent, uint64_t *rows)
{
    for (int y = 0; y < height; y++) {
        do {
            rows[y] = 0;
            for (int x = 0; x < width; x++)
                rows[y] |= (uint64_t)(random_below(seed, 100) < (uint64_t)percent) << x;
        } while (!rows[y] || __builtin_popcountll(rows[y]) == width);
    }
    return (pc_configuration){width, height, rows};
}

pc_configuration random_target(uint64_t *seed, int width, int height, int percent, uint64_t *rows)
{
    pc_configuration target;
    do
        target = random_rows(seed, width, height, percent, rows);
    while (theorem_verdict(&target) != PC_CONSTRUCTED);
    return target;
}

pc_configuration random_like_example(uint64_t *seed, uint64_t rows[7])
{
    pc_configuration target;
    do
        target = random_rows(seed, 13, 7, 27, rows);
    while (count_cells(&target) != 25);
    return target;
}
