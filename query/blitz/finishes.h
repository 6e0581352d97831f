/* What the last few pieces of a perfect clear earn, for every order of them, under gravity. */
#ifndef QUERY_BLITZ_FINISHES_H
#define QUERY_BLITZ_FINISHES_H

#include "game/play/landing.h"
#include "game/play/scoring.h"
#include "game/support/key_set.h"
#include "query/blitz/low_stack.h"

enum { FINISH_PIECES = 4, FINISH_ORDERS = 7 * 7 * 7 * 7 };

/* Remembers the stacks that it has solved. Set the first four members; the rest start as 0. */
typedef struct {
    job *work;
    const lander *air;
    const scoring *constants;
    double chain_worth; /* of ending on a back-to-back chain */

    key_set stacks;
    uint32_t *places; /* in `grades`, by a stack's number; 0 if no order clears it */
    uint8_t *grades;
    size_t place_capacity, grade_count, grade_capacity;
} finish_memo;

/* Points at level 1 for each step of a grade. */
double finish_unit(const finish_memo *memo);

/* A grade for each order of the 1 to FINISH_PIECES pieces to go, read as a base-7 number with the
 * first piece highest: 0 if it cannot clear the stack, and otherwise 1 + its points in units,
 * without combos and the all clear. NULL if all are 0. They last until the next call. */
pc_status finish_grades(finish_memo *memo, low_stack stack, int air_inputs, bool chain,
                        const uint8_t **grades, pc_error *error);

void finish_memo_free(finish_memo *memo);

#endif
