/* Beam-pruned dynamic programming on the whole field, with every legal action and its time. */
#ifndef QUERY_BLITZ_BEAM_H
#define QUERY_BLITZ_BEAM_H

#include "query/blitz/planner.h"

/* The best line of up to `depth` pieces, under `options` (not the planner's own). Where the game
 * goes on after it, lines are compared by rank, and otherwise by score. */
pc_status beam_solve(planner *player, const pc_blitz_options *options, const game_state *state,
                     const queue_view *view, int depth, move_list *line, pc_error *error);

#endif
