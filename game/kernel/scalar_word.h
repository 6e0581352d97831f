/* The kernel's word operations for one board. The including file defines `lane`. */
#ifndef GAME_KERNEL_SCALAR_WORD_H
#define GAME_KERNEL_SCALAR_WORD_H

#include "game/board.h"

typedef lane word;

/* All ones in each lane that is not 0. */
static inline word all_if_set(word cells)
{
    return -(word)(cells != 0);
}

/* Bit i says that lane i is not 0. */
static inline unsigned lanes_set(word cells)
{
    return cells != 0;
}

/* Shifts by a count of either sign. Bits that leave one end may come in at the other, as a rotation
 * needs no branch. */
static inline word moved_up(word cells, int bits)
{
    if (sizeof(word) > sizeof(uint64_t))
        return bits >= 0 ? cells << bits : cells >> -bits;
    return cells << (bits & 63) | cells >> (-bits & 63);
}

static inline word moved_down(word cells, int bits)
{
    return moved_up(cells, -bits);
}

#endif
