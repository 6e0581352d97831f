/* Copies each cell along its column, over at least `rows` rows with its own. The including file
 * defines `word`. */
#ifndef GAME_KERNEL_SMEAR_H
#define GAME_KERNEL_SMEAR_H

#include "pcbase/core.h"

static inline word smeared_up(word cells, int rows)
{
    for (int done = 1; done < rows; done *= 2)
        cells |= cells << PC_WIDTH * done;
    return cells;
}

static inline word smeared_down(word cells, int rows)
{
    for (int done = 1; done < rows; done *= 2)
        cells |= cells >> PC_WIDTH * done;
    return cells;
}

#endif
