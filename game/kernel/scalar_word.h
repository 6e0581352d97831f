/* The kernel's word operations for one board. The including file defines `lane`. */
#ifndef GAME_KERNEL_SCALAR_WORD_H
#define GAME_KERNEL_SCALAR_WORD_H

#include <stdbool.h>

typedef lane word;
enum { LANES = 1 };

#define lane_of(cells, i) (cells)
#define set_lane(cells, i, value) (*(cells) = (value))

static inline bool any_set(word cells)
{
    return cells != 0;
}

static inline word all_if_set(word cells)
{
    return -(word)(cells != 0);
}

#endif
