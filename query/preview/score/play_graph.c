#include "query/preview/score/play_graph.h"

#include "query/preview/score/finishable.h"

typedef struct {
    engine *game;
    int to_go;
    const listed_layer *layer, *below;
    const class_layer *classes_below;
} layer_walk;

/* A board with edges can be finished, and a lock that scores nothing on the way to a board without
 * any changes nothing. So few boards have to be looked into. */
static bool is_worth_an_edge(const layer_walk *walk, player *me, class_edge listed, uint32_t class)
{
    const uint32_t *first = walk->classes_below->first;
    if (first[class] != first[class + 1])
        return true;
    return edge_event(listed) &&
           (walk->below->all_finishable ||
            board_is_finishable(me, listed_board(walk->below, edge_child(listed)),
                                walk->to_go - 1));
}

static pc_status list_boards(void *context, int worker, size_t first, size_t end, edge_sink *sink,
                             pc_error *error)
{
    enum { LOOKAHEAD = 16 };
    const layer_walk *walk = context;
    player *me = &walk->game->players[worker];
    const listed_layer *layer = walk->layer;
    const uint32_t *class_of = walk->classes_below->of_board;
    for (size_t board = first; board < end; board++) {
        class_edge edges[MOST_CLASS_EDGES];
        size_t count = 0;
        for (size_t i = layer->first[board]; i < layer->first[board + 1]; i++) {
            size_t soon = min_size(i + LOOKAHEAD, layer->first[end] - 1);
            __builtin_prefetch(&class_of[edge_child(layer->edges[soon])]);
            class_edge listed = layer->edges[i];
            uint32_t class = class_of[edge_child(listed)];
            edges[count] = edge_make(edge_piece(listed), class, edge_event(listed));
            count += is_worth_an_edge(walk, me, listed, class);
        }
        edge_sink_add(sink, edges, count);
    }
    return player_outcome(me, error);
}

static pc_status merge_layers(play_graph *graph, engine *game, listed_layer *layers,
                              pc_error *error)
{
    class_graph *classes = &graph->classes;
    for (int to_go = 0; to_go <= classes->to_go; to_go++) {
        int below = to_go ? to_go - 1 : 0;
        layer_walk walk = {game, to_go, &layers[to_go], &layers[below], &classes->layers[below]};
        edge_source source = {layers[to_go].boards.count, list_boards, &walk, true, 0};
        TRY(class_layer_make(classes->layers, to_go, &source, game->work, error));
        if (to_go && to_go < classes->to_go)
            listed_layer_free(&layers[below]);
    }
    graph->first_boards = layers[classes->to_go - 1].boards;
    layers[classes->to_go - 1].boards = (key_set){0};
    return PC_OK;
}

pc_status play_graph_make(play_graph *graph, engine *game, const play_outline *outline,
                          pc_error *error)
{
    *graph = (play_graph){.classes.to_go = outline->to_go};
    listed_layer layers[PC_MAX_TO_GO + 1] = {0};
    pc_status status = list_play(game, outline, layers, error);
    if (status == PC_OK)
        status = merge_layers(graph, game, layers, error);
    for (int to_go = 0; to_go <= outline->to_go; to_go++)
        listed_layer_free(&layers[to_go]);
    return status;
}

void play_graph_free(play_graph *graph)
{
    class_graph_free(&graph->classes);
    key_set_free(&graph->first_boards);
}

uint32_t play_graph_first_class(const play_graph *graph, bitboard board)
{
    const class_layer *layer = &graph->classes.layers[graph->classes.to_go - 1];
    return layer->of_board[key_set_find(&graph->first_boards, &board, sizeof board)];
}
