/* Decides many queues on one board together, by ever wider beams over those still open.
 *
 * A narrow beam settles the easy queues, which are most. Only a queue with no solution costs a
 * whole search, and that covers just the pieces that such queues can play.
 */
#ifndef QUERY_SOLVE_SOLVER_H
#define QUERY_SOLVE_SOLVER_H

#include "query/solve/beam.h"

typedef struct {
    tail pieces;
    uint64_t weight;
    uint8_t undealt;
    /* Some of what it can leave unplayed: enough to tell whether it is solved, and its saves. */
    unplayed_set found;
} solver_queue;

/* Starts as {0} but for the first fields of `search`. One thread's. */
typedef struct {
    beam search;
    stage_plan plan;
    const pc_saves *saves; /* may be NULL */
    uint16_t *telling;     /* by undealt bag and finds: 256 + the pieces that could alter a save */
    uint32_t *open;
    size_t open_capacity;
} solver;

/* Sets each queue's `found`, which starts as 0. `root` is settled, and `count` at most
 * MAX_PLANNED_QUEUES. */
pc_status solver_decide(solver *state, bitboard root, solver_queue *queues, size_t count,
                        pc_error *error);

/* After one queue was decided and solved: whether a solution goes through this board and tail. */
pc_status solver_goes_through(solver *state, bitboard board, tail rest, bool *goes,
                              pc_error *error);

void solver_free(solver *state);

#endif
