/* Every four-piece setup of a root, in families by their pieces, with their winning orders. */
#ifndef BUILDER_OPENERS_FAMILIES_H
#define BUILDER_OPENERS_FAMILIES_H

#include "builder/build.h"
#include "builder/openers/hands.h"
#include "query/lookup/stored_orders.h"

enum { FAMILIES = 210 };

typedef struct {
    uint64_t board;
    uint64_t orders; /* that build it */
} buildable;

typedef struct {
    piece_counts pieces;
    buildable *boards; /* ascending */
    size_t count;
} opening_family;

/* Starts as {0}. Free it whether or not families_list succeeds. */
typedef struct {
    order_store orders;
    hand_list hands; /* every one */
    int to_go;       /* after the setup: 4 to STORED_ORDERS_TO_GO */
    job *work;
    opening_family families[FAMILIES];
} family_context;

pc_status families_check_spec(const table_spec *spec, pc_error *error);

/* Needs the `chance` table. Leaves the build in its stage "weigh". */
pc_status families_list(family_context *context, table_build *build, pc_error *error);
void families_free(family_context *context);

/* `scratch` has room for the orders' closure under hold. */
typedef pc_status board_visitor(void *context, int worker, size_t place, const uint64_t *orders,
                                uint64_t *scratch, pc_error *error);

/* Visits the boards that have a perfect clear, on the job's threads. */
pc_status family_visit(const family_context *context, const opening_family *family,
                       board_visitor *visit, void *visit_context, pc_error *error);

/* A claim is a number that is larger for the better board, with the board's place in its low half,
 * so that workers agree whatever their shares. */
static inline uint64_t claim_of(uint32_t worth, size_t place)
{
    return (uint64_t)worth << 32 | (UINT32_MAX - (uint32_t)place);
}

static inline const buildable *claimant(const opening_family *family, uint64_t claim)
{
    return &family->boards[UINT32_MAX - (uint32_t)claim];
}

static inline void stake(uint64_t *best, uint64_t claim)
{
    *best = claim > *best ? claim : *best;
}

#endif
