/* A board graph with the boards that play alike merged into classes.
 *
 * Two boards are alike if each piece leads both to the same classes with the same events. A branch
 * is dominated if a sibling, made by the same piece with the same event, has all of its edges: it
 * is then worth no more in any state, whatever is hidden and however events score. Both prunings
 * are lossless.
 */
#ifndef QUERY_PREVIEW_TABLES_CLASS_GRAPH_H
#define QUERY_PREVIEW_TABLES_CLASS_GRAPH_H

#include "query/lookup/graph.h"

/* Bits 29..31: the piece. Bits 5..28: the class in the layer below. Bits 0..4: the event. */
typedef uint32_t class_edge;

enum { EVENT_BITS = 5, CLASS_BITS = 24, EVENT_COUNT = 30 };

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

/* An event is what a lock scores for. Event 0 is a plain lock that clears nothing. */
static inline unsigned event_make(int lines, int spin, bool all_clear)
{
    return (unsigned)(lines * 3 + spin) * 2 + all_clear;
}

static inline int event_lines(unsigned event)
{
    return (int)event / 6;
}

static inline int event_spin(unsigned event)
{
    return (int)event / 2 % 3;
}

static inline bool event_is_all_clear(unsigned event)
{
    return event & 1;
}

/* Class c has edges[first[c] .. first[c + 1]), ascending. */
typedef struct {
    uint32_t count;
    uint32_t *first;
    class_edge *edges;
    uint32_t *of_board; /* for each board of the layer; classes are numbered by first use */
} class_layer;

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
