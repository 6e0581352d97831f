/* Reading a board's winning orders (orders.h) from a `chance` table. With six to go they come one
 * first piece at a time: unpacking a whole fork costs far more than anything done with it. */
#ifndef QUERY_LOOKUP_STORED_ORDERS_H
#define QUERY_LOOKUP_STORED_ORDERS_H

#include "query/lookup/layered_table.h"
#include "query/lookup/order_records.h"

enum { BRANCH_WORDS = 343, FORK_WORDS = PC_PIECES * BRANCH_WORDS };

/* Where the records with five to go are read. Starts as {.layers = table}; threads may share it. */
typedef struct {
    const layered_table *layers;
    uint8_t *bytes; /* of every such record, once loaded */
    uint32_t *starts;
} order_store;

/* Unpacks the records that forks point to, if the job has the memory: 0.9 GB for a full table. */
pc_status order_store_load(order_store *store, table_reader *reader, job *work, pc_error *error);
void order_store_free(order_store *store);

/* The caller sets the first three fields; `words` has room for the board's orders. */
typedef struct {
    const order_store *store;
    table_reader *reader;
    uint64_t *words;
    unsigned unread; /* the first pieces whose part of `words` is not set yet */
    order_fork fork; /* its counts are 0 below six to go */
} stored_orders;

/* Starts on a record, by the number that the index gives. */
pc_status stored_orders_open(stored_orders *orders, int to_go, uint32_t number, pc_error *error);

/* The same for a settled board, if the table has it. */
pc_status stored_orders_find(stored_orders *orders, bitboard board, bool *present, pc_error *error);

/* Sets at least the words of the orders that start with one of `first_pieces`. */
pc_status stored_orders_read(stored_orders *orders, unsigned first_pieces, pc_error *error);

#endif
