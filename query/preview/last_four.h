/* The winning deals of boards with four to go, straight from their winning orders. */
#ifndef QUERY_PREVIEW_LAST_FOUR_H
#define QUERY_PREVIEW_LAST_FOUR_H

#include "query/preview/slice.h"

/* The deals of a slice that start with two pieces. */
typedef struct {
    pc_piece first, second;
    uint32_t first_deal;
    uint64_t ends; /* bit 8a + b if a and then b can follow */
} deal_opening;

typedef struct {
    pc_piece held;
    bool with_leftovers;
    uint64_t wanted; /* the order_words that matter */
    size_t count;
    deal_opening openings[PC_PIECES * PC_PIECES];
} last_four;

void last_four_plan(const engine *game, slice of, last_four *plan);

/* ORs in the deals that those orders win. */
void last_four_wins(const last_four *plan, const order_words *orders, uint64_t *words);

#endif
