#include "query/blitz/low_stack.h"

#define LEFT_EDGE ((uint64_t)LEFT_COLUMN)
#define RIGHT_EDGE (LEFT_EDGE << (PC_WIDTH - 1))

static int count(uint64_t cells)
{
    return __builtin_popcountll(cells);
}

/*   X . .    roof, on either side
 *   . c .    c: the centre of a T that points down
 *   X . X
 */
static double t_slot_worth(uint64_t cells, uint64_t empty, const pc_blitz_weights *weights)
{
    uint64_t flanked = cells << 1 & cells >> 1 & empty;
    uint64_t centres = empty & empty << 1 & empty >> 1 & flanked << PC_WIDTH & empty >> PC_WIDTH &
                       ~(LEFT_EDGE | RIGHT_EDGE);
    if (!centres)
        return 0;
    uint64_t roofed = centres & (cells << 1 ^ cells >> 1) >> PC_WIDTH;
    int row = __builtin_ctzll(roofed ? roofed : centres) / PC_WIDTH;
    int gaps = count(empty >> (PC_WIDTH * (row - 1)) & low_rows(2)) - 4;
    double worth = (roofed ? weights->t_slot : weights->t_notch) + weights->t_gap * gaps;
    return worth > 0 ? worth : 0;
}

double low_worth(low_stack stack, bool with_t, bool with_i, const pc_blitz_weights *weights)
{
    uint64_t cells = stack.cells, empty = ~cells & low_rows(stack.rows);
    uint64_t covered = cells >> PC_WIDTH;
    covered |= covered >> PC_WIDTH;
    covered |= covered >> 2 * PC_WIDTH;
    covered |= covered >> 4 * PC_WIDTH;
    uint64_t run_starts = empty & (cells << 1 | LEFT_EDGE);
    uint64_t run_ends = empty & (cells >> 1 | RIGHT_EDGE);
    uint64_t pairs = empty & ~run_ends;
    double worth = weights->holes * count(empty & covered) +
                   weights->overhangs * count(empty & cells >> PC_WIDTH) +
                   weights->bumpiness * (count(run_starts) - stack.rows) +
                   weights->crevices * count(run_starts & run_ends) +
                   weights->flexibility * count(pairs & pairs >> PC_WIDTH) +
                   weights->height * stack.rows;
    if (with_i && stack.rows >= 4 && (empty & ~covered & FULL_ROW))
        worth += weights->well;
    return with_t ? worth + t_slot_worth(cells, empty, weights) : worth;
}
