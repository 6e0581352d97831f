/* The Bellman recurrence: the best move's value, where a move's is the sum over what is revealed.
 *
 * Each function takes a `floor`. A result above it is exact; any other is only an upper bound. Pass
 * EXACT for the exact value.
 */
#ifndef QUERY_PREVIEW_SEARCH_H
#define QUERY_PREVIEW_SEARCH_H

#include "query/preview/engine.h"

#define EXACT ((gain)-1)

/* A move that has been made, before the next piece is revealed. */
typedef struct {
    situation after;
    int32_t points; /* for each deal */
} outcome;

gain search_situation(player *me, const situation *at, gain floor);
gain search_outcome(player *me, const outcome *made, gain floor);

/* Locks a piece. `taken` is the situation with the current piece taken and the hold as it will be.
 * False if the objective does not allow the placement. */
bool outcome_of_placement(player *me, const situation *taken, const placement *placed,
                          outcome *made);

/* Holds into an empty hold. */
outcome outcome_of_first_hold(const engine *game, const situation *at);

static inline bool outcome_is_won(const engine *game, const outcome *made)
{
    return !made->after.hold_spent && engine_is_won(game, made->after.board, made->after.to_go);
}

static inline bool situation_may_hold(const engine *game, const situation *at)
{
    return !game->avoid_hold && !at->hold_spent;
}

#endif
