/* Winning orders (orders.h) as records, and their recurrence.
 *
 * Up to SPARSE_TO_GO a record is the set's words that are not zero, each with its place in its top
 * bits. With one more to go the sets are too many and too large, so a record is a *fork*: for each
 * first piece, the numbers of the sets whose union follows it.
 */
#ifndef QUERY_LOOKUP_ORDER_RECORDS_H
#define QUERY_LOOKUP_ORDER_RECORDS_H

#include "game/support/bytes.h"
#include "query/lookup/layer_solver.h"

enum { SPARSE_TO_GO = 5, FORK_TO_GO = 6, SPARSE_PLACE_SHIFT = 55 };

#define ORDER_BITS ((UINT64_C(1) << SPARSE_PLACE_SHIFT) - 1)

static inline void sparse_add(word_span set, uint64_t *words)
{
    for (size_t i = 0; i < set.count; i++)
        words[set.words[i] >> SPARSE_PLACE_SHIFT] |= set.words[i] & ORDER_BITS;
}

/* Laid out as its record is. */
typedef struct {
    uint8_t counts[sizeof(uint64_t)];
    uint32_t numbers[PC_PIECES * MAX_PLACEMENTS]; /* ascending for each piece */
} __attribute__((may_alias)) order_fork;

recurrence orders_recurrence;

/* As a table stores them. sparse_unpack ORs into `word_count` words. */
void order_record_pack(word_span record, int to_go, byte_buffer *out);
bool sparse_unpack(byte_cursor bytes, uint64_t *words, size_t word_count);
bool fork_unpack(byte_cursor bytes, order_fork *fork);

#endif
