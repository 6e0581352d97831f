/* board_may_clear for all of a piece's resting places at once, over any word type. See reach.h.
 *
 * Seam x lies left of column x, and is open in each row with an empty cell on both sides. A piece
 * closes it by touching every such row. The empty cells left of it must then be a multiple of four,
 * so before the piece they must be as many, modulo four, as the piece puts there.
 */
#ifndef GAME_KERNEL_SEAMS_H
#define GAME_KERNEL_SEAMS_H

#include "game/kernel/reach.h"
#include "game/kernel/smear.h"

/* Bit x becomes the parity of bits 0 to x, within the lowest row. */
KERNEL_INLINE word running_parity(word row)
{
    row ^= row << 1;
    row ^= row << 2;
    row ^= row << 4;
    return row ^ row << 8;
}

/* The empty cells left of each seam, modulo four, as two bit planes with every row alike. */
KERNEL_INLINE void count_to_the_left(word empty, int lines, word *low, word *high)
{
    word ones = empty, twos = {0};
    for (int y = 1; y < lines; y++) {
        empty >>= PC_WIDTH;
        twos ^= ones & empty;
        ones ^= empty;
    }
    word sum_ones = running_parity(ones);
    word sum_twos = running_parity(twos ^ (ones & ~sum_ones));
    *low = smeared_up(sum_ones << 1 & FULL_ROW, lines);
    *high = smeared_up(sum_twos << 1 & FULL_ROW, lines);
}

/* Strikes off the resting places after which board_may_clear would fail. */
KERNEL_INLINE void drop_uneven_places(const compiled_piece *piece, int facings, int lines,
                                      word board, positions *at)
{
    lane inner = (lane)(board_full(lines) & ~LEFT_COLUMN);
    word empty = ~board, open = empty & empty << 1 & inner, low, high;
    count_to_the_left(empty, lines, &low, &high);
    word shut_below = ~smeared_up(open << PC_WIDTH, lines - 1);
    word shut_above = ~smeared_down(open >> PC_WIDTH, lines - 1) & inner;
    word uneven[4] = {shut_above & (low | high), shut_above & (~low | high),
                      shut_above & (low | ~high), shut_above & ~(low & high)};
    word hopeless = all_if_set(uneven[0] & ~open & FULL_ROW);
    for (int f = 0; f < facings; f++) {
        const compiled_facing *facing = &piece->facings[f];
        if (facing->first_alike != f)
            continue;
        word dead = hopeless;
        for (const compiled_seam *seam = facing->seams; seam < facing->seams + facing->seam_count;
             seam++)
            dead |= moved_down(shut_below, seam->lowest) &
                    moved_down(uneven[seam->cells_left], seam->highest);
        at->resting[f] &= ~dead;
    }
}

#endif
