#include "query/preview/merging/class_graph.h"

#include "game/support/bytes.h"

typedef struct {
    job *work;
    const board_graph *boards;
    bool with_events;
    int to_go;
    const class_layer *below;
    _Atomic uint64_t edges_seen;
    edge_list lists[JOB_MAX_THREADS];
} graph_walk;

static class_edge edge_to(const graph_walk *walk, bitboard board, pc_piece piece, uint32_t target,
                          int spin)
{
    const bitboard *next = walk->boards->layers[walk->to_go - 1].boards;
    return edge_make(piece, walk->below->of_board[target],
                     walk->with_events ? event_between(board, next[target], spin) : 0);
}

/* The board graph has no spins, so the T is placed again. */
static size_t list_spin_edges(const graph_walk *walk, bitboard board, class_edge *edges)
{
    placement placed[MAX_PLACEMENTS];
    int placements = mover_placements(walk->boards->moves, board, PC_T, true, placed);
    size_t count = 0;
    for (int i = 0; i < placements; i++) {
        uint32_t target = graph_find(&walk->boards->layers[walk->to_go - 1],
                                     board_settle(board | placed[i].cells));
        if (target != NOT_IN_GRAPH)
            edges[count++] =
                edge_to(walk, board, PC_T, target, placement_move(board, PC_T, &placed[i]).spin);
    }
    return count;
}

static size_t list_edges(const graph_walk *walk, bitboard board, const uint32_t *first,
                         const uint32_t *targets, class_edge *edges)
{
    size_t count = 0;
    for (int piece = 0; piece < PC_PIECES; piece++) {
        if (piece == PC_T && walk->with_events && first[piece] < first[piece + 1]) {
            count += list_spin_edges(walk, board, edges + count);
            continue;
        }
        for (uint32_t i = first[piece]; i < first[piece + 1]; i++)
            edges[count++] = edge_to(walk, board, piece, targets[i], PC_SPIN_NONE);
    }
    return count;
}

static pc_status list_boards(void *context, int worker, size_t first, size_t end, edge_sink *sink,
                             pc_error *error)
{
    graph_walk *walk = context;
    edge_list *list = &walk->lists[worker];
    TRY(graph_edges(walk->boards, walk->to_go, first, end, walk->work, list, error));
    for (size_t i = first; i < end; i++) {
        class_edge edges[MOST_CLASS_EDGES];
        size_t count = list_edges(walk, walk->boards->layers[walk->to_go].boards[i],
                                  list->first + (i - first) * PC_PIECES, list->targets, edges);
        edge_sink_add(sink, edges, count);
    }
    walk->edges_seen += list->first[(end - first) * PC_PIECES];
    return PC_OK;
}

static pc_status make_layer(class_graph *classes, board_graph *boards, int to_go,
                            class_options options, job *work, pc_error *error)
{
    graph_walk walk = {
        .work = work, .boards = boards, .with_events = options.with_events, .to_go = to_go};
    edge_source source = {boards->layers[to_go].count, list_boards, &walk, options.prunes, 0};
    classes->boards += source.boards;
    if (to_go == 0)
        return class_layer_make(classes->layers, to_go, &source, work, error);
    walk.below = &classes->layers[to_go - 1];
    TRY(graph_index(&boards->layers[to_go - 1], work, error));
    pc_status status = class_layer_make(classes->layers, to_go, &source, work, error);
    classes->board_edges += walk.edges_seen;
    classes->dominated_edges += source.dominated_edges;
    for (int i = 0; i < work->limits.threads; i++)
        edge_list_free(&walk.lists[i]);
    graph_drop_index(&boards->layers[to_go - 1]);
    return status;
}

pc_status class_graph_make(class_graph *classes, board_graph *boards, class_options options,
                           job *work, pc_error *error)
{
    *classes = (class_graph){.to_go = boards->to_go};
    for (int to_go = 0; to_go <= boards->to_go; to_go++)
        TRY(make_layer(classes, boards, to_go, options, work, error));
    return PC_OK;
}

void class_graph_free(class_graph *classes)
{
    for (int to_go = 0; to_go <= classes->to_go; to_go++)
        class_layer_free(&classes->layers[to_go]);
}

/* Closes the gaps in place. The order stays, so the edges above stay ascending. */
static void trim_layer(class_layer *above, class_layer *layer, uint32_t *numbers)
{
    uint32_t edges_above = above->first[above->count];
    for (uint32_t i = 0; i < edges_above; i++)
        numbers[edge_child(above->edges[i])] = 1;
    uint32_t kept = 0;
    uint32_t used = 0;
    for (uint32_t old = 0; old < layer->count; old++) {
        if (!numbers[old])
            continue;
        uint32_t count = layer->first[old + 1] - layer->first[old];
        memmove(layer->edges + used, layer->edges + layer->first[old], count * sizeof(class_edge));
        numbers[old] = kept;
        layer->first[kept++] = used;
        used += count;
    }
    layer->first[kept] = used;
    layer->count = kept;
    for (uint32_t i = 0; i < edges_above; i++) {
        class_edge edge = above->edges[i];
        above->edges[i] = edge_make(edge_piece(edge), numbers[edge_child(edge)], edge_event(edge));
    }
}

pc_status class_graph_trim(class_graph *classes, int top, job *work, pc_error *error)
{
    for (int to_go = top - 1; to_go >= 0; to_go--) {
        class_layer *layer = &classes->layers[to_go];
        uint32_t *numbers = job_alloc(work, layer->count + 1, sizeof *numbers, error);
        if (!numbers)
            return PC_ERR_MEMORY;
        trim_layer(layer + 1, layer, numbers);
        job_free(numbers);
        job_free(layer->of_board);
        layer->of_board = NULL;
    }
    return PC_OK;
}

uint64_t class_graph_classes(const class_graph *classes)
{
    uint64_t total = 0;
    for (int to_go = 0; to_go <= classes->to_go; to_go++)
        total += classes->layers[to_go].count;
    return total;
}

uint64_t class_graph_edges(const class_graph *classes)
{
    uint64_t total = 0;
    for (int to_go = 0; to_go <= classes->to_go; to_go++)
        total += classes->layers[to_go].first[classes->layers[to_go].count];
    return total;
}
