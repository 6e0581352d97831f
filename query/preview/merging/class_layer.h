/* A layer of boards, with those that play alike merged into classes.
 *
 * Two boards are alike if each piece leads both to the same classes with the same events. A branch
 * is dominated if a sibling, made by the same piece with the same event, has all of its edges: it
 * is then worth no more in any state, whatever is hidden and however events score. Both prunings
 * are lossless.
 */
#ifndef QUERY_PREVIEW_MERGING_CLASS_LAYER_H
#define QUERY_PREVIEW_MERGING_CLASS_LAYER_H

#include "game/mover.h"
#include "game/support/job.h"
#include "query/preview/merging/events.h"

/* Bits 29..31: the piece. Bits 5..28: the class in the layer below. Bits 0..4: the event. */
typedef uint32_t class_edge;

enum { CLASS_BITS = 24, MOST_CLASS_EDGES = PC_PIECES * MAX_PLACEMENTS };

static inline class_edge edge_make(pc_piece piece, uint32_t child, unsigned event)
{
    return ((uint32_t)piece << CLASS_BITS | child) << EVENT_BITS | event;
}

static inline pc_piece edge_piece(class_edge edge)
{
    return (pc_piece)(edge >> (CLASS_BITS + EVENT_BITS));
}

static inline uint32_t edge_child(class_edge edge)
{
    return edge >> EVENT_BITS & ((1u << CLASS_BITS) - 1);
}

static inline unsigned edge_event(class_edge edge)
{
    return edge & ((1u << EVENT_BITS) - 1);
}

/* Class c has edges[first[c] .. first[c + 1]), ascending. */
typedef struct {
    uint32_t count;
    uint32_t *first;
    class_edge *edges;
    uint32_t *of_board; /* for each board of the layer; classes are numbered by first use */
} class_layer;

/* Takes the edges of a run of boards. */
typedef struct edge_sink edge_sink;

/* The next board's edges, in any order and with any repeats. It may reorder them. */
void edge_sink_add(edge_sink *sink, class_edge *edges, size_t count);

enum { MERGING_GRAIN = 1024 };

typedef struct {
    size_t boards;
    /* Gives `sink` the edges of boards first..end-1; `first` is a multiple of MERGING_GRAIN. */
    pc_status (*list)(void *context, int worker, size_t first, size_t end, edge_sink *sink,
                      pc_error *error);
    void *context;
    bool prunes;              /* otherwise every board is a class */
    uint64_t dominated_edges; /* counts up */
} edge_source;

/* Makes layers[to_go] from the one below it. With none to go, the boards have no edges. Free the
 * layer whether or not this succeeds. */
pc_status class_layer_make(class_layer *layers, int to_go, edge_source *source, job *work,
                           pc_error *error);
void class_layer_free(class_layer *layer);

#endif
