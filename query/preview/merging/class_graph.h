/* A whole board graph, with each layer merged into classes. */
#ifndef QUERY_PREVIEW_MERGING_CLASS_GRAPH_H
#define QUERY_PREVIEW_MERGING_CLASS_GRAPH_H

#include "query/lookup/graph.h"
#include "query/preview/merging/class_layer.h"

typedef struct {
    int to_go;
    class_layer layers[PC_MAX_TO_GO + 1];
    uint64_t boards, board_edges; /* before pruning */
    uint64_t dominated_edges;     /* of those */
} class_graph;

typedef struct {
    bool with_events; /* otherwise every event is 0 */
    bool prunes;      /* otherwise every board is a class */
} class_options;

/* Free the result whether or not this succeeds. */
pc_status class_graph_make(class_graph *classes, board_graph *boards, class_options options,
                           job *work, pc_error *error);
void class_graph_free(class_graph *classes);

/* Drops the classes below layer `top` that no edge leads to. Those layers lose `of_board`. */
pc_status class_graph_trim(class_graph *classes, int top, job *work, pc_error *error);

/* Totals over all layers. */
uint64_t class_graph_classes(const class_graph *classes);
uint64_t class_graph_edges(const class_graph *classes);

#endif
