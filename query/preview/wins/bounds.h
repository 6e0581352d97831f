/* No player who sees less does better than one who knows the deal. So what a board's winning deals
 * (wins.h) gain bounds a move's value, and equals it once nothing more is hidden. */
#ifndef QUERY_PREVIEW_WINS_BOUNDS_H
#define QUERY_PREVIEW_WINS_BOUNDS_H

#include "query/preview/successors.h"

/* By the piece that is revealed next; all under PC_NO_PIECE if none is. */
typedef struct {
    gain by_piece[DEALT_KINDS];
    gain in_all;
} win_bounds;

/* What the winning deals that fit the queue of `at` gain, for each of 1 to PC_MAX_CHOICES boards
 * and holds in place of its own. `at->to_go` is from 1 to the engine's wins_to_go. */
void win_bounds_find(player *me, const situation *at, const successor *boards, size_t count,
                     win_bounds *bounds);

#endif
