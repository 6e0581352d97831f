/* A board's winning orders from a `chance` table, which decide every queue without a search. */
#ifndef QUERY_SOLVE_STORED_H
#define QUERY_SOLVE_STORED_H

#include "query/session.h"

/* `*orders` is NULL if no table has them, or a search of so many queues is quicker. Give it to
 * job_free whether or not this succeeds. `root` is settled. */
pc_status stored_orders(pc_session *session, const mover *moves, bitboard root, uint64_t queues,
                        uint64_t **orders, pc_error *error);

#endif
