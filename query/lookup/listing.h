/* graph_list in steps, for a caller that saves the graph between them.
 *
 * The forward steps list the boards that the root can become, a layer each. The backward steps then
 * keep those that lead to a kept board, and sort them.
 */
#ifndef QUERY_LOOKUP_LISTING_H
#define QUERY_LOOKUP_LISTING_H

#include "query/lookup/endings.h"
#include "query/lookup/graph.h"

typedef struct {
    board_graph *graph;
    int steps_done; /* with the layers' boards, all that there is to save */
    endings last_pieces;
} listing;

/* Whether or not these succeed, call listing_end and later graph_free. */
pc_status listing_start(listing *list, board_graph *graph, const mover *moves, bitboard root,
                        job *work, pc_error *error);
pc_status listing_step(listing *list, job *work, pc_error *error);
void listing_end(listing *list);

static inline bool listing_is_done(const listing *list)
{
    return list->steps_done >= 2 * list->graph->to_go;
}

#endif
