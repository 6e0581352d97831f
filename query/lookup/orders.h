/* A board's winning orders: the orders of placement, hold aside, in which it can be cleared.
 *
 * With n to go they are 7^(n-2) words, or one word for n < 2. The first n - 2 pieces, as a base-7
 * number with the first piece highest, pick the word; the last two, a then b, pick bit 8a + b. (For
 * n = 1 piece b is bit b, and for n = 0 bit 0 is set.) So, from n = 3 up, the orders that start
 * with piece p are the p-th seventh of the words: the union of the orders of the boards it makes.
 */
#ifndef QUERY_LOOKUP_ORDERS_H
#define QUERY_LOOKUP_ORDERS_H

#include "query/lookup/layer_solver.h"

static inline size_t orders_words(int to_go)
{
    size_t words = 1;
    for (; to_go > 2; to_go--)
        words *= PC_PIECES;
    return words;
}

/* The winning orders of every board of a graph, each distinct set held once. */
typedef struct {
    board_graph *graph;
    job *work;
    solved_layer layers[PC_MAX_TO_GO + 1]; /* records (order_records.h) up to 6 to go */
} order_sets;

/* Solves layers 0 to `top`, which may be the root's. The graph must outlive the result. */
pc_status order_sets_solve(board_graph *graph, int top, job *work, order_sets **sets,
                           pc_error *error);

/* order_sets_solve in steps: no layer is solved at first, and each needs those below it. */
pc_status order_sets_new(board_graph *graph, job *work, order_sets **sets, pc_error *error);
pc_status order_sets_solve_layer(order_sets *sets, int to_go, bool prunes, pc_error *error);
void order_sets_free(order_sets *sets);

/* Boards with one set number have the same orders. Up to 5 to go the converse holds too. */
uint32_t order_sets_count(const order_sets *sets, int to_go);

/* ORs set `number` into orders_words(to_go) words. Any thread. */
pc_status order_sets_add(const order_sets *sets, int to_go, uint32_t number, uint64_t *words,
                         pc_error *error);

#endif
