/* Choosing a few setups that serve a leftover well. */
#ifndef BUILDER_OPENERS_MEMORISE_H
#define BUILDER_OPENERS_MEMORISE_H

#include "builder/openers/family_best.h"

typedef struct {
    const nominee *items;
    size_t count;
    int lines, to_go; /* of their boards */
} nominee_list;

/* For the leftover of leftover_number(bag, twice). */
pc_status memorise(pc_session *session, const nominee_list *nominees, pc_bag bag, pc_piece twice,
                   memorised_set *set, pc_error *error);

#endif
