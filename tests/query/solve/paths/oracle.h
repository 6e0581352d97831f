/* Slow, plain answers: every order of every placement, and every queue played out one by one. */
#ifndef TESTS_QUERY_SOLVE_PATHS_ORACLE_H
#define TESTS_QUERY_SOLVE_PATHS_ORACLE_H

#include <criterion/criterion.h>

#include "game/support/random.h"
#include "pcbase/paths.h"
#include "query/session.h"
#include "query/solve/paths/tiling.h"
#include "tests/support/tables.h"

#define EXPECT_OK(call)                                                                            \
    do {                                                                                           \
        pc_error error;                                                                            \
        cr_assert_eq((call), PC_OK, "%s", error.message);                                          \
    } while (0)

enum { ORACLE_PIECES = 6, ORACLE_QUEUES = 2520 };

/* These live until the test ends. */
pc_session *open_session(const char *rules);
const pc_pattern *parse_pattern(const char *text);

/* Whether the queue can play the pieces in this order, by pressing hold or not. */
bool queue_plays(const pc_piece *queue, int length, bool use_hold, const pc_piece *order,
                 int count);

typedef struct {
    tile tiles[ORACLE_PIECES]; /* by ascending cells; the rest are 0 */
    bool served[ORACLE_QUEUES];
    size_t served_count, orders;
} oracle_set;

typedef struct {
    pc_session *session;
    int lines, count;
    bitboard start, fill, allowed;
    const pc_pattern *pattern;
    bool use_hold;
} oracle_question;

typedef struct {
    oracle_set *sets; /* with those that serve no queue; release with free */
    size_t count;
} oracle_answer;

/* Every set of `count` placements inside `allowed` that covers `fill`. */
oracle_answer oracle_fill(const oracle_question *question);

/* NULL if the answer does not have the set. */
const oracle_set *oracle_find(const oracle_answer *answer, const tile *tiles, int count);
const oracle_set *oracle_find_public(const oracle_answer *answer, const pc_tile *tiles, int count);

/* A board with `to_go` pieces to go. It often has overhangs and full rows, and often a solution. */
pc_board random_pit(uint64_t *seed, int lines, int to_go);

#endif
