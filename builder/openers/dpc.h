/* Building the `dpc` table. */
#ifndef BUILDER_OPENERS_DPC_H
#define BUILDER_OPENERS_DPC_H

#include "builder/build.h"
#include "query/openers/dpc_table.h"

/* How far the search goes. */
typedef struct {
    int covered;          /* empty cells under filled ones after the T-spin */
    uint32_t least_build; /* of the first bag's orders */
    uint32_t least_clear; /* of the second bag's */
    size_t first_slot, end_slot;
} dpc_scope;

extern const table_kind dpc_kind;

pc_status dpc_build_within(table_build *build, const dpc_scope *scope, pc_error *error);

/* A leftover and then each order of a bag, by number. Free it whether or not this succeeds. */
pc_status dpc_queues(queue_set *queues, pc_piece leftover, job *work, pc_error *error);

/* Sets `served` (queues->words words) to the queues that build the shape with its T-spin double. */
pc_status dpc_serve(assembler *maker, const tiling *shape, const queue_set *queues,
                    uint64_t *served, pc_error *error);

pc_piece dpc_leftover_of(const dpc_setup *setup);

/* Sorts the setups, picks each leftover's best ones and writes the table. */
pc_status dpc_write(table_build *build, dpc_setup *setups, size_t count, pc_error *error);

#endif
