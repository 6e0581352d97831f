/* What the `reach` and `chance` tables hold, for the library's other subjects.
 *
 * Boards are settled. A board that is absent has no perfect clear only if a placement led to it
 * from a board of the same table.
 */
#ifndef QUERY_LOOKUP_LOOKUP_H
#define QUERY_LOOKUP_LOOKUP_H

#include "query/lookup/deal_counts.h"
#include "query/lookup/layered_table.h"
#include "query/lookup/order_records.h"
#include "query/lookup/reach_record.h"

/* Owned by the base and safe from any thread, each with its own reader. */
typedef struct reach_table {
    layered_table layers;
} reach_table;

typedef struct chance_table {
    layered_table layers;
} chance_table;

/* The table that holds `board`, and so every useful board after it; NULL if none does. */
pc_status reach_table_holding(pc_session *session, bitboard board, int lines,
                              const reach_table **found, pc_error *error);

/* The table that was built from `root`, or NULL. */
pc_status reach_table_rooted_at(pc_session *session, bitboard root, int lines,
                                const reach_table **found, pc_error *error);

/* `record` may be NULL, which is twice as fast. */
pc_status reach_table_find(const reach_table *reach, table_reader *reader, bitboard board,
                           bool *present, reach_record *record, pc_error *error);

/* NULL past the root. */
const board_index *reach_table_index(const reach_table *reach, int to_go);

/* A record by the number that the index gives. */
pc_status reach_table_record(const reach_table *reach, table_reader *reader, int to_go,
                             uint32_t number, reach_record *record, pc_error *error);

/* All of a table's boards as a graph, without listing them again. Free it even on failure. */
pc_status reach_table_graph(const reach_table *reach, const mover *moves, job *work,
                            board_graph *graph, pc_error *error);

pc_status chance_table_holding(pc_session *session, bitboard board, int lines,
                               const chance_table **found, pc_error *error);

enum { STORED_ORDERS_TO_GO = FORK_TO_GO };

/* Writes the winning orders (orders.h) of a board with at most STORED_ORDERS_TO_GO to go. */
pc_status chance_table_orders(const chance_table *chance, table_reader *reader, bitboard board,
                              bool *present, uint64_t *words, pc_error *error);

/* What follows from a record, by the number that the index gives; at least one piece is to go. */
pc_status chance_table_solved(const chance_table *chance, table_reader *reader, int to_go,
                              uint32_t number, pc_bag bag, pc_piece held, uint64_t *solved,
                              pc_error *error);
pc_status chance_table_counts(const chance_table *chance, table_reader *reader, int to_go,
                              uint32_t number, job *work, deal_counts *counts, pc_error *error);

/* Above STORED_ORDERS_TO_GO: sets only the rows of `bags`, which is much quicker. */
pc_status chance_table_rows(const chance_table *chance, table_reader *reader, int to_go,
                            uint32_t number, bag_set bags, deal_counts *counts, pc_error *error);

#endif
