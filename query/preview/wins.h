/* A board's *winning deals*: those that a player who knew them in full could clear it with.
 *
 * They are found for a whole slice (slice.h) at once. No player who sees less does better, so what
 * they gain bounds a move's value, and equals it once nothing more is hidden.
 */
#ifndef QUERY_PREVIEW_WINS_H
#define QUERY_PREVIEW_WINS_H

#include "query/preview/successors.h"

/* By the piece that is revealed next; all under PC_NO_PIECE if none is. */
typedef struct {
    gain by_piece[DEALT_KINDS];
    gain in_all;
} win_bounds;

/* What the winning deals that fit the queue of `at` gain, for each of `boards` in place of its own.
 * `at->to_go` is from 1 to the engine's wins_to_go. */
void wins_bound(player *me, const situation *at, const successor *boards, size_t count,
                win_bounds *bounds);

#endif
