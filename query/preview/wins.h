/* A board's *winning deals*: those that a player who knew them in full could clear it with.
 *
 * They are a bit for each deal of a node, found for all deals at once. No player who sees less does
 * better, so their count bounds a move's value, and equals it once nothing more is hidden.
 */
#ifndef QUERY_PREVIEW_WINS_H
#define QUERY_PREVIEW_WINS_H

#include "query/preview/successors.h"

/* By the piece that is revealed next; all under PC_NO_PIECE if none is. */
typedef struct {
    uint32_t by_piece[DEALT_KINDS];
} win_counts;

/* Counts the winning deals that fit what is visible in `at`, for each of `boards` in place of its
 * own. `at->to_go` is from 1 to the engine's wins_to_go. */
void wins_count(player *me, const situation *at, const successor *boards, size_t count,
                win_counts *counts);

#endif
