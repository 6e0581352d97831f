/* The best setups among those made of the same four pieces. */
#ifndef BUILDER_OPENERS_FAMILY_BEST_H
#define BUILDER_OPENERS_FAMILY_BEST_H

#include "builder/openers/hands.h"
#include "query/lookup/stored_orders.h"

typedef struct {
    uint64_t board;
    uint64_t orders; /* that build it */
} buildable;

typedef struct {
    piece_counts pieces;
    buildable *boards; /* ascending */
    size_t count;
} opening_family;

/* The family's best setup for one start. */
typedef struct __attribute__((packed)) {
    uint32_t start;
    uint8_t ease; /* how many orders build it */
    best_opening best;
} start_winner;

/* A setup that is worth memorising when it leaves this piece and this bag. */
typedef struct {
    piece_counts pieces;
    buildable setup;
    uint32_t kept, bag;
} nominee;

typedef struct {
    order_store orders;
    const hand_list *hands; /* every one */
    int to_go;              /* after the setup: 4 to STORED_ORDERS_TO_GO */
    job *work;
} family_context;

/* Appends the start_winners to `winners` and the nominees to `nominees`, using the job's threads.
 */
pc_status family_best(const family_context *context, const opening_family *family,
                      byte_buffer *winners, byte_buffer *nominees, pc_error *error);

#endif
