/* Answers that the `see7`, `values` and `leftovers` tables already hold. Boards are settled. */
#ifndef QUERY_PREVIEW_STORED_H
#define QUERY_PREVIEW_STORED_H

#include "pcbase/best.h"
#include "query/session.h"

/* The value and best move of a checked position, if a `see7` table has them. */
pc_status stored_start(pc_session *session, const pc_position *position, bitboard board,
                       bool *found, pc_value *value, pc_move *move, pc_error *error);

/* A leftover costs PC_FAILURE_COST times the chance that the next perfect clear fails. */
pc_status stored_weights(pc_session *session, pc_weights *weights, pc_error *error);

#endif
