/* The best setups among those made of the same four pieces. */
#ifndef BUILDER_OPENERS_FAMILY_BEST_H
#define BUILDER_OPENERS_FAMILY_BEST_H

#include "builder/openers/families.h"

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

/* Appends the start_winners to `winners` and the nominees to `nominees`, using the job's threads.
 */
pc_status family_best(const family_context *context, const opening_family *family,
                      byte_buffer *winners, byte_buffer *nominees, pc_error *error);

#endif
