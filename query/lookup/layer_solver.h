/* One step of a backward recurrence: a record for each board of a layer, from the records of the
 * boards that it leads to. */
#ifndef QUERY_LOOKUP_LAYER_SOLVER_H
#define QUERY_LOOKUP_LAYER_SOLVER_H

#include "query/lookup/graph.h"
#include "query/lookup/record_pool.h"

typedef struct {
    uint64_t edges;
    uint64_t equal_branches;     /* dropped beside one with the same record */
    uint64_t dominated_branches; /* dropped by the recurrence */
} layer_counts;

/* Starts as {0}. Records are numbered in the order of their first boards. */
typedef struct {
    record_pool records;
    uint32_t *of_boards;
    layer_counts counts;
} solved_layer;

void solved_layer_free(solved_layer *layer);

/* Where one board leads: piece p to the records numbers[first[p] .. first[p + 1]) of `below`. */
typedef struct {
    int to_go;
    bool prunes;
    const record_pool *below;
    const uint32_t *first, *numbers;
    size_t ahead; /* how far `numbers` may be read, for pool_prefetch */
    uint64_t dominated;
} branches;

enum { MAX_RECORD_WORDS = 1 + PC_PIECES * MAX_PLACEMENTS / 2 };

/* Writes the board's record and returns its length. With none to go there are no branches. */
typedef size_t recurrence(branches *next, uint64_t record[MAX_RECORD_WORDS]);

/* Solves layers[to_go] from layers[to_go - 1]. Without `prunes`, every branch is followed and every
 * board has a record of its own. */
pc_status layer_solve(board_graph *graph, solved_layer *layers, int to_go, recurrence *make,
                      bool prunes, job *work, pc_error *error);

#endif
