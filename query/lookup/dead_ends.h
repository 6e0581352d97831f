/* Dropping the boards of a layer that lead nowhere. */
#ifndef QUERY_LOOKUP_DEAD_ENDS_H
#define QUERY_LOOKUP_DEAD_ENDS_H

#include "query/lookup/graph.h"

/* Keeps the boards that some piece takes to a board of the layer below. */
pc_status graph_keep_live(board_graph *graph, int to_go, job *work, pc_error *error);

void layer_keep_marked(graph_layer *layer, const bool *keep, job *work);

#endif
