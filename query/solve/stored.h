/* What a `chance` table knows about a pattern on a board. */
#ifndef QUERY_SOLVE_STORED_H
#define QUERY_SOLVE_STORED_H

#include "game/notation/pattern/pattern.h"
#include "query/session.h"

typedef struct {
    /* With few to go: the board's winning orders (orders.h), to be freed with job_free. */
    uint64_t *orders;
    /* With more, if the pattern is all the deals of a bag residue, each of the same weight: how
     * many are solved, but not which. */
    bool counted;
    uint64_t solved;
} stored_answer;

/* `root` is settled, and `cut` is from pattern_for_clear. With no table, `stored` is all zero. */
pc_status stored_look_up(pc_session *session, bitboard root, int lines, const pc_pattern *cut,
                         stored_answer *stored, pc_error *error);

#endif
