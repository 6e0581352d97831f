/* The best setups of a family for a player who knows only the first five pieces. */
#ifndef BUILDER_OPENERS_HAND_BEST_H
#define BUILDER_OPENERS_HAND_BEST_H

#include "builder/openers/families.h"

typedef struct __attribute__((packed)) {
    uint32_t hand; /* its hand_number */
    best_opening best;
} hand_winner;

/* Appends a hand_winner for each hand that can clear a setup of the family. */
pc_status hand_best(const family_context *context, const opening_family *family,
                    byte_buffer *winners, pc_error *error);

#endif
