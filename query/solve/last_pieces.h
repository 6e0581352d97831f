/* The winning orders (orders.h) of boards with one or two pieces to go, remembered once found. */
#ifndef QUERY_SOLVE_LAST_PIECES_H
#define QUERY_SOLVE_LAST_PIECES_H

#include "game/mover.h"
#include "query/solve/paths/key_set.h"

typedef struct {
    key_set boards;
    uint64_t *orders; /* of the first `solved` boards */
    uint32_t solved;
    size_t capacity;
    expansion *next;
} last_layer;

/* Starts as {0}, and serves one mover. After a failure it can only be freed. */
typedef struct {
    last_layer layers[2]; /* one to go, then two */
} last_pieces;

/* Numbers the boards, which have `to_go` to go. last_pieces_orders then works for them. */
pc_status last_pieces_solve(last_pieces *known, const mover *moves, int to_go,
                            const bitboard *boards, size_t count, uint32_t *numbers, job *work,
                            pc_error *error);

static inline uint64_t last_pieces_orders(const last_pieces *known, int to_go, uint32_t number)
{
    return known->layers[to_go - 1].orders[number];
}

void last_pieces_free(last_pieces *known);

#endif
