/* What the tables hold, worked out for one board by the builder's own recurrences. A session keeps
 * its last results, as questions about one board come in runs. */
#ifndef QUERY_LOOKUP_LIVE_H
#define QUERY_LOOKUP_LIVE_H

#include "query/lookup/reach_record.h"
#include "query/session.h"

pc_status live_reach(pc_session *session, bitboard board, int lines, reach_record *record,
                     pc_error *error);

/* Looks for a witness first, which is far quicker than live_reach. */
pc_status live_reachable(pc_session *session, bitboard board, int lines, pc_bag bag, pc_piece held,
                         bool *reachable, pc_error *error);

/* The winning orders (orders.h), valid until the session's next live_orders. */
pc_status live_orders(pc_session *session, bitboard board, int lines, const uint64_t **orders,
                      pc_error *error);

#endif
