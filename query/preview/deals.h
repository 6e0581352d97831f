/* The ways in which the pieces that matter can come, as a graph without cycles.
 *
 * A node stands for the ways to go on after some first pieces: its *deals*. They are numbered in
 * the order of their pieces, so those that share further first pieces are a run of numbers.
 */
#ifndef QUERY_PREVIEW_DEALS_H
#define QUERY_PREVIEW_DEALS_H

#include "game/piece.h"
#include "game/support/job.h"

/* PC_NO_PIECE is dealt last by a queue that has no piece to spare. */
enum { DEALT_KINDS = PC_PIECES + 1, MAX_DEAL_NODES = 1 << 28 };

typedef struct {
    uint32_t next[DEALT_KINDS];  /* for the pieces that can come */
    uint32_t first[DEALT_KINDS]; /* the number of the first deal that starts with each */
    uint32_t count;
    uint8_t pieces;     /* bit p if p can come next; 0 at the end */
    uint8_t left;       /* how many pieces each deal has */
    uint8_t end_number; /* at the end: its place among the ends */
    pc_bag bag;         /* what the bag holds here, once every visible piece is dealt; else 0 */
} deal_node;

/* Node 0 is no node. Each comes after all that it leads to. */
typedef struct {
    deal_node *nodes;
    uint32_t count;
    size_t capacity;
    uint32_t root;
    uint8_t ends;
    uint32_t most_deals[PC_MAX_TO_GO + 2]; /* of a node with so many pieces left */
} deal_graph;

/* `known` and then `hidden` pieces from `bag` (not 0) and fresh bags. `graph` starts as {0}; free
 * it whether or not these succeed. */
pc_status deals_from_bag(deal_graph *graph, const pc_piece *known, int known_count, pc_bag bag,
                         int hidden, job *work, pc_error *error);

/* `count` distinct queues, `stride` apart, padded with PC_NO_PIECE to `length`. */
pc_status deals_from_queues(deal_graph *graph, const pc_piece *queues, size_t count, size_t stride,
                            int length, job *work, pc_error *error);
void deals_free(deal_graph *graph);

/* The first piece of deal `number`. */
static inline pc_piece deal_first_piece(const deal_node *node, uint32_t number)
{
    pc_piece piece = 0;
    for (unsigned rest = node->pieces; rest; rest &= rest - 1)
        if (node->first[__builtin_ctz(rest)] <= number)
            piece = (pc_piece)__builtin_ctz(rest);
    return piece;
}

#endif
