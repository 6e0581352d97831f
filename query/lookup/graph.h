/* Every board on some way from a root to a perfect clear, in layers by pieces to go.
 *
 * The builder makes this for the empty board and a live search for the board asked about. The
 * full graph has 15 million boards (0.5 GB with their indexes) and 110 million edges (0.9 GB).
 */
#ifndef QUERY_LOOKUP_GRAPH_H
#define QUERY_LOOKUP_GRAPH_H

#include "game/mover.h"
#include "query/lookup/board_filter.h"

#define NOT_IN_GRAPH UINT32_MAX

/* Piece p leads from board i to the boards targets[first[7i + p] .. first[7i + p + 1]) of the next
 * layer down, which are distinct and ascending. */
typedef struct {
    uint32_t *first, *targets;
    size_t first_capacity, target_capacity;
} edge_list;

typedef struct {
    uint32_t count;
    bitboard *boards; /* ascending */
    uint64_t *slots;  /* after graph_index */
    size_t slot_count;
    board_filter filter; /* spares the slots most boards that are not there */
    edge_list edges;     /* after graph_link */
} graph_layer;

/* Layer 0 is the full board and layer `to_go` the root. If the root has no perfect clear, every
 * layer is empty. */
typedef struct {
    const mover *moves;
    int to_go;
    graph_layer layers[PC_MAX_TO_GO + 1];
} board_graph;

/* Lists the boards. Free the graph whether or not this succeeds. */
pc_status graph_list(board_graph *graph, const mover *moves, bitboard root, job *work,
                     pc_error *error);
void graph_free(board_graph *graph);

/* Makes graph_find work on a layer. Does nothing the second time. */
pc_status graph_index(graph_layer *layer, job *work, pc_error *error);
void graph_drop_index(graph_layer *layer);

/* The board's place in an indexed layer, or NOT_IN_GRAPH. */
uint32_t graph_find(const graph_layer *layer, bitboard board);

/* graph_find for each board, with the memory fetched ahead. */
void graph_find_many(const graph_layer *layer, const bitboard *boards, size_t count,
                     uint32_t *places);

/* The edges of boards first..end-1 of a layer, numbered from `first`; the layer below must be
 * indexed. `out` starts as {0} and may be used again. Any thread. */
pc_status graph_edges(const board_graph *graph, int to_go, size_t first, size_t end, job *work,
                      edge_list *out, pc_error *error);
void edge_list_free(edge_list *edges);

/* Stores a whole layer's edges in it, using the job's threads. Does nothing the second time. */
pc_status graph_link(board_graph *graph, int to_go, job *work, pc_error *error);

#endif
