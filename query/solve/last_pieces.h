/* The winning orders (orders.h) of boards with one or two pieces to go. */
#ifndef QUERY_SOLVE_LAST_PIECES_H
#define QUERY_SOLVE_LAST_PIECES_H

#include "game/mover.h"
#include "game/support/key_set.h"

uint64_t last_piece_orders(const mover *moves, bitboard board);

/* Boards with two to go. Starts as {0}, and serves one mover. */
typedef struct {
    key_set boards;
    uint64_t *orders; /* of the first `solved` boards */
    uint32_t solved;
    size_t capacity;
} last_pairs;

/* Finds the orders of the boards that were added since the last call. `next` is scratch space. */
pc_status last_pairs_solve(last_pairs *known, const mover *moves, offspring *next, job *work,
                           pc_error *error);
void last_pairs_free(last_pairs *known);

#endif
