/* Every board that some first pieces can build from a root, with the orders that build it.
 *
 * Boards are grouped in families by the pieces that they hold. A family's orders are numbered by
 * their last piece, and then as in the family without that piece, so a board's set of orders is
 * its parents' sets side by side.
 */
#ifndef QUERY_OPENERS_SETUP_SEARCH_H
#define QUERY_OPENERS_SETUP_SEARCH_H

#include "pcbase/setups.h"
#include "query/lookup/lookup.h"
#include "query/solve/paths/queue_set.h"

typedef struct setup_family {
    piece_counts pieces;
    uint32_t number; /* among the families of its size */
    uint32_t order_count, words;
    key_set boards;   /* settled, as uint64_t */
    uint64_t *orders; /* `words` for each board */
    size_t capacity;
    const struct setup_family *parents[PC_PIECES]; /* without each piece; NULL if there is none */
    /* With `traces`: for each board and last piece, the number + 1 of a parent, or 0. */
    uint32_t (*sources)[PC_PIECES];
    size_t source_capacity;
} setup_family;

static inline uint64_t family_board(const setup_family *family, uint32_t number)
{
    return load_u64(key_set_key(&family->boards, number, sizeof(uint64_t)));
}

static inline uint64_t *family_orders(const setup_family *family, uint32_t number)
{
    return &family->orders[(size_t)number * family->words];
}

uint32_t order_count_of(piece_counts pieces);

/* The number of an order in the family of its pieces. */
uint32_t order_number(const pc_piece *order, int count);

/* Called once for each family of the full size, from any worker. The family goes afterwards. */
typedef pc_status family_visitor(void *context, int worker, const setup_family *family,
                                 pc_error *error);

typedef struct {
    const mover *moves;
    uint64_t root;           /* settled */
    const queue_set *queues; /* only families that these can play are made; NULL for all */
    int pieces;
    piece_counts use;         /* pieces that every setup holds */
    const reach_table *reach; /* to drop dead boards early, or NULL */
    bool traces;              /* keep the `sources` of the families visited */
    family_visitor *visit;
    void *context;
} setup_search;

/* How many families of `size` pieces there can be. */
size_t most_families(int size);

pc_status setup_search_run(const setup_search *search, job *work, pc_error *error);

/* Moves that build a settled board from `pieces` on `root`. Hold, which is not marked, lets
 * `queue`, one piece longer, play them; if it is NULL any order will do. PC_ERR_CORRUPT if there
 * are none, as only a table can give such a board. */
pc_status setup_moves(const mover *moves, bitboard root, uint64_t board, piece_counts pieces,
                      const pc_piece *queue, pc_move *out, pc_error *error);

#endif
