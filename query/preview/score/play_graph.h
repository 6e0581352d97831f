/* The boards that play can reach with some deals, merged into classes.
 *
 * A board has edges only for the pieces that can be current or held on it. Known pieces make this
 * graph a small part of the whole, and make far more of its boards alike. An edge after which
 * nothing can be scored is left out.
 */
#ifndef QUERY_PREVIEW_SCORE_PLAY_GRAPH_H
#define QUERY_PREVIEW_SCORE_PLAY_GRAPH_H

#include "query/preview/merging/class_graph.h"
#include "query/preview/score/listing.h"

typedef struct {
    class_graph classes;  /* the root is class 0 of the top layer */
    key_set first_boards; /* those that one placement makes */
} play_graph;

/* Uses all of the engine's threads. Free the graph whether or not this succeeds. */
pc_status play_graph_make(play_graph *graph, engine *game, const play_outline *outline,
                          pc_error *error);
void play_graph_free(play_graph *graph);

/* Of a board that an allowed placement makes of the root. */
uint32_t play_graph_first_class(const play_graph *graph, bitboard board);

#endif
