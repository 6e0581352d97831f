/* The Bellman recurrence, solved exactly over a bounded horizon. */
#ifndef QUERY_BLITZ_EXACT_H
#define QUERY_BLITZ_EXACT_H

#include "query/blitz/planner.h"

/* The value of `state` over the planner's horizon, and the first move of an optimal strategy if
 * there is a move. Hidden pieces come from the bag, and are seen as the planner's `see` allows. */
pc_status exact_solve(planner *player, const game_state *state, const queue_view *view,
                      double *value, move_list *first, pc_error *error);

#endif
