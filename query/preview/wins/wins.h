/* A board's *winning deals*: those that a player who knew them in full could clear it with. They
 * are found for a whole slice (slice.h) at once. */
#ifndef QUERY_PREVIEW_WINS_WINS_H
#define QUERY_PREVIEW_WINS_WINS_H

#include "query/preview/successors.h"
#include "query/preview/wins/slice.h"

/* Some of the words of a slice's deals. */
typedef struct {
    size_t first, count;
} word_run;

/* Whether a table has the winning orders of these boards, which were sifted together. */
static inline bool wins_are_stored(int to_go, const successor *boards)
{
    return to_go == UNPACKED_ORDERS_TO_GO && boards->alias;
}

/* The wanted words for each of 1 to PC_MAX_CHOICES boards, whose `parent` is their own place. Of
 * stored wins, all words must be wanted. Valid until the next call; NULL once the player must stop.
 */
const uint64_t *wins_find(player *me, slice of, const successor *boards, size_t count,
                          word_run wanted);

#endif
