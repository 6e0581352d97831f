/* The winning orders of boards with six to go, one first piece at a time (order_records.h).
 * Unpacking a whole fork costs far more than anything done with it, so it pays to read less. */
#ifndef QUERY_OPENERS_FORKS_H
#define QUERY_OPENERS_FORKS_H

#include "query/lookup/lookup.h"

enum { BRANCH_WORDS = 343, WHOLE_FORK_WORDS = PC_PIECES * BRANCH_WORDS };

enum { RECENT_RECORDS = 1 << 14, RECENT_RECORD_BYTES = 504 };

/* Short records, which many forks share. Starts as {0}. */
typedef struct {
    struct {
        uint32_t number; /* plus 1 */
        uint32_t size;
        uint8_t bytes[RECENT_RECORD_BYTES];
    } slots[RECENT_RECORDS];
} recent_records;

/* Starts as {.chance = table}. Threads may share one that has no `recent`. */
typedef struct {
    const chance_table *chance;
    uint8_t *bytes; /* of every record with five to go, once loaded */
    uint32_t *starts;
    recent_records *recent; /* may be NULL */
} fork_store;

/* Unpacks the records that forks point to, if the job has the memory: 0.9 GB for a full table. */
pc_status fork_store_load(fork_store *store, table_reader *reader, job *work, pc_error *error);
void fork_store_free(fork_store *store);

pc_status fork_read(const fork_store *store, table_reader *reader, uint32_t record,
                    order_fork *fork, pc_error *error);

/* Sets the words, among a board's orders, that start with `piece`. */
pc_status fork_branch(const fork_store *store, table_reader *reader, const order_fork *fork,
                      pc_piece piece, uint64_t orders[WHOLE_FORK_WORDS], pc_error *error);

#endif
