/* Dropping the boards of a layer that lead nowhere. */
#ifndef QUERY_LOOKUP_DEAD_ENDS_H
#define QUERY_LOOKUP_DEAD_ENDS_H

#include "query/lookup/graph.h"

/* Until graph_keep_live, a board's bits above its cells may name pieces known to lead nowhere. */
enum { DEAD_PIECES_SHIFT = PC_MAX_LINES * PC_WIDTH };

/* Keeps the boards that some piece takes to a board of the layer below. */
pc_status graph_keep_live(board_graph *graph, int to_go, job *work, pc_error *error);

/* Keeps the boards with a piece in `pieces`, and marks the other pieces as dead. */
void layer_keep_promising(graph_layer *layer, const uint8_t *pieces, job *work);

#endif
