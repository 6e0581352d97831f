/* Answers that the `see7`, `values` and `leftovers` tables already hold. Boards are settled. */
#ifndef QUERY_PREVIEW_STORED_H
#define QUERY_PREVIEW_STORED_H

#include "query/preview/situation.h"

/* The value and best move of a checked position, if a `see7` table has them. */
pc_status stored_start(pc_session *session, const pc_position *position, bitboard board,
                       bool *found, pc_value *value, pc_move *move, pc_error *error);

/* The `values` table that has the value of each of the position's moves, or NULL. */
pc_status stored_values(pc_session *session, const pc_position *position, bitboard board,
                        const table **file, pc_error *error);

/* From the engine's `values` table, after a placement. */
gain stored_gain(player *me, const situation *after);

/* A leftover costs PC_FAILURE_COST times the chance that the next perfect clear fails. */
pc_status stored_weights(pc_session *session, pc_weights *weights, pc_error *error);

#endif
