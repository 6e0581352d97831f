#ifndef TESTS_QUERY_BLITZ_FIXTURE_H
#define TESTS_QUERY_BLITZ_FIXTURE_H

#include "query/blitz/planner.h"

/* A session under tetrio rules without tables, between these two. */
extern pc_session *blitz_session;
void blitz_open(void);
void blitz_close(void);

/* These live until the test ends. */
pc_blitz_start blitz_start(const char *rows, const char *queue);
pc_blitz_start blitz_dealt(int64_t seed, size_t count);

/* A strategy's defaults, with a narrow beam and no table. */
pc_blitz_options blitz_quick(int strategy, int see);

/* Plans, and checks the game by a replay of its keys. */
pc_blitz_game blitz_plan(const pc_blitz_model *model, const pc_blitz_start *start,
                         const pc_blitz_options *options);

#endif
