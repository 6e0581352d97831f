/* What the `reach` and `chance` tables hold, for the library's other subjects.
 *
 * Boards are settled. A board that is absent has no perfect clear only if a placement led to it
 * from a board of the same table.
 */
#ifndef QUERY_LOOKUP_LOOKUP_H
#define QUERY_LOOKUP_LOOKUP_H

#include "query/lookup/graph.h"
#include "query/session.h"

/* pcPotential of one board: bit g of bags[h] for residue g and held piece h. */
typedef struct {
    bitboard bags[PC_PIECES];
} reach_record;

/* `held` may be PC_NO_PIECE; `bag` is not 0. */
bool reach_record_has(const reach_record *record, pc_bag bag, pc_piece held);

/* Owned by the base and safe from any thread, each with its own reader. */
typedef struct reach_table reach_table;
typedef struct chance_table chance_table;

/* The table that holds `board`, and so every useful board after it; NULL if none does. */
pc_status reach_table_holding(pc_session *session, bitboard board, int lines,
                              const reach_table **found, pc_error *error);

/* About 5 microseconds, or 0.2 once preloaded. `record` may be NULL, which is twice as fast. */
pc_status reach_table_find(const reach_table *reach, table_reader *reader, bitboard board,
                           bool *present, reach_record *record, pc_error *error);
bool reach_table_is_preloaded(const reach_table *reach);

/* All of a table's boards as a graph, without listing them again. */
pc_status reach_table_graph(const reach_table *reach, const mover *moves, job *work,
                            board_graph *graph, pc_error *error);

pc_status chance_table_holding(pc_session *session, bitboard board, int lines,
                               const chance_table **found, pc_error *error);

enum { STORED_ORDERS_TO_GO = 6 };

/* ORs the winning orders (orders.h) of a board with at most STORED_ORDERS_TO_GO to go into
 * `words`. About 5 microseconds up to 5 to go, and 40 with 6. */
pc_status chance_table_orders(const chance_table *chance, table_reader *reader, bitboard board,
                              bool *present, uint64_t *words, pc_error *error);

#endif
