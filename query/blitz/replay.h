/* Scoring a game from its keys or its placements. */
#ifndef QUERY_BLITZ_REPLAY_H
#define QUERY_BLITZ_REPLAY_H

#include "game/support/job.h"
#include "query/blitz/model.h"

/* pc_blitz_score, for any thread. */
pc_status replay_game(job *work, const blitz_model *model, const pc_blitz_start *start,
                      const pc_blitz_input *moves, size_t count, pc_blitz_game *game,
                      pc_error *error);

/* A played move, with all that it claims. */
pc_blitz_input replay_input(const pc_blitz_move *played);

#endif
