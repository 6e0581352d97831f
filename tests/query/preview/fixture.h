/* A session, and positions to ask it about. */
#ifndef TESTS_QUERY_PREVIEW_FIXTURE_H
#define TESTS_QUERY_PREVIEW_FIXTURE_H

#include <criterion/criterion.h>

#include "game/board.h"
#include "pcbase/best.h"

/* Open until the test ends. `tables` is as for pc_base_open. */
pc_session *preview_session(const char *rules, const char *tables, int threads);

/* `lines` is 4; "-" is an empty field or hold. */
pc_position position_of(const char *field, const char *held, const char *queue, const char *bag);

/* A board with pieces carved out of it, often under overhangs, so that it has spins and clears. */
pc_board carved_board(uint64_t *seed, int lines, int to_go);

/* Any bag, an empty hold one time in three, and `see` pieces in view. */
pc_position random_position(uint64_t *seed, pc_board board, int see);

const pc_weights *random_weights(uint64_t seed);

pc_choice best_of(pc_session *session, const pc_position *position);

/* `round` names the question in the message. */
void expect_value(pc_value got, pc_value wanted, int round);

#endif
