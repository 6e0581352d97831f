/* The orders in which a set of placements can be built, and the queues that can play one.
 *
 *   assembler_load(maker, &setup, &conditions, error);   a few microseconds
 *   assembler_serve(maker, &queues, served, error);      about as long for 5,040 queues
 *
 * Rows clear on the way as they fill, and a split piece waits for the rows that split it.
 */
#ifndef QUERY_SOLVE_PATHS_ASSEMBLY_H
#define QUERY_SOLVE_PATHS_ASSEMBLY_H

#include "query/session.h"
#include "query/solve/paths/conditions.h"
#include "query/solve/paths/queue_set.h"
#include "query/solve/paths/tiling.h"

/* One thread's scratch space, with a cache of placements. Use it for many setups. */
typedef struct assembler assembler;

/* Takes its rules and job from the session, which must outlive it. Any thread. */
pc_status assembler_new(pc_session *session, assembler **maker, pc_error *error);
void assembler_free(assembler *maker);

/* One that the session owns, for its own thread. Any call of the library may load it anew. */
pc_status session_assembler(pc_session *session, assembler **maker, pc_error *error);

/* Finds every workable order of the tiles. `conditions` may be NULL. The calls below are about the
 * setup loaded last. */
pc_status assembler_load(assembler *maker, const tiling *setup, const pc_conditions *conditions,
                         pc_error *error);

/* Loads a setup of an earlier answer into the session's assembler. That answer's time limit may
 * have passed since, so none applies. */
pc_status assembler_reload(pc_session *session, const tiling *setup,
                           const pc_conditions *conditions, assembler **maker, pc_error *error);

bool assembler_can_build(const assembler *maker);

/* Adds to `served` (queues->words words) each queue that can build the setup with its first
 * pieces. With hold, one piece may stay unplayed on the way. */
pc_status assembler_serve(assembler *maker, const queue_set *queues, uint64_t *served,
                          pc_error *error);

/* One way for a queue to build the setup: a move for each tile, with hold use and spins. A NULL
 * queue gives any workable order. False if there is no way. */
bool assembler_moves(assembler *maker, const pc_piece *queue, int length, bool use_hold,
                     pc_move moves[PC_MAX_TO_GO]);

/* Calls `visit` once for each distinct workable order of piece kinds, sorted TILJSZO. */
typedef pc_status order_visitor(void *context, const pc_piece *order, int count, pc_error *error);
pc_status assembler_orders(assembler *maker, order_visitor *visit, void *context, pc_error *error);

/* The number of workable orders of the tiles, telling equal pieces apart; UINT64_MAX at most. */
uint64_t assembler_order_count(assembler *maker);

#endif
