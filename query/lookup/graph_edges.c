/* The edges between a graph's layers, which the kernel makes again when they are asked for. */
#include "query/lookup/graph.h"

#include <stdlib.h>

#include "game/support/array.h"
#include "game/support/bytes.h"

enum { LINK_GRAIN = 2048, LINK_GRAINS = 256 };

void edge_list_free(edge_list *edges)
{
    job_free(edges->first);
    job_free(edges->targets);
    *edges = (edge_list){0};
}

static pc_status reserve(job *work, uint32_t **array, size_t *capacity, size_t needed,
                         pc_error *error)
{
    if (*array && needed <= *capacity)
        return PC_OK;
    if (needed >= UINT32_MAX)
        return FAIL(error, PC_ERR_LIMIT, "a layer of boards has more than 2^32 edges");
    size_t wanted = max_size(needed, *capacity + *capacity / 4);
    return array_resize((void *)array, capacity, wanted, sizeof **array, work, error);
}

/* The edges of a few boards, by piece. */
typedef struct {
    expansion next;
    uint16_t first[PC_PIECES][EXPAND_BOARDS + 1];
    uint32_t places[PC_PIECES * EXPAND_BOARDS * MAX_PLACEMENTS];
} edge_batch;

static size_t append_sorted(uint32_t *targets, const uint32_t *places, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (places[i] != NOT_IN_GRAPH)
            kept = insert_distinct(targets, kept, places[i]);
    return kept;
}

static pc_status append_batch(const board_graph *graph, const graph_layer *layer,
                              const bitboard *boards, int count, edge_batch *batch, job *work,
                              edge_list *out, uint32_t *first, pc_error *error)
{
    size_t starts[PC_PIECES + 1] = {0};
    for (int piece = 0; piece < PC_PIECES; piece++) {
        mover_expand(graph->moves, boards, count, piece, &batch->next);
        size_t made = batch->next.first[count];
        graph_find_many(layer - 1, batch->next.boards, made, batch->places + starts[piece]);
        memcpy(batch->first[piece], batch->next.first, (size_t)(count + 1) * sizeof(uint16_t));
        starts[piece + 1] = starts[piece] + made;
    }
    size_t used = *first;
    TRY(reserve(work, &out->targets, &out->target_capacity, used + starts[PC_PIECES], error));
    for (int i = 0; i < count; i++)
        for (int piece = 0; piece < PC_PIECES; piece++) {
            const uint16_t *range = &batch->first[piece][i];
            used += append_sorted(out->targets + used, batch->places + starts[piece] + range[0],
                                  (size_t)(range[1] - range[0]));
            *++first = (uint32_t)used;
        }
    return PC_OK;
}

pc_status graph_edges(const board_graph *graph, int to_go, size_t first, size_t end, job *work,
                      edge_list *out, pc_error *error)
{
    const graph_layer *layer = &graph->layers[to_go];
    TRY(reserve(work, &out->first, &out->first_capacity, (end - first) * PC_PIECES + 1, error));
    TRY(reserve(work, &out->targets, &out->target_capacity, 1, error));
    out->first[0] = 0;
    edge_batch *batch = malloc(sizeof *batch);
    pc_status status = batch ? PC_OK : FAIL_MEMORY(error);
    for (size_t i = first; status == PC_OK && i < end; i += EXPAND_BOARDS)
        status =
            append_batch(graph, layer, layer->boards + i, (int)min_size(EXPAND_BOARDS, end - i),
                         batch, work, out, out->first + (i - first) * PC_PIECES, error);
    free(batch);
    return status;
}

typedef struct {
    board_graph *graph;
    int to_go;
    job *work;
    size_t first_board;
    edge_list parts[LINK_GRAINS];
} linking;

static pc_status link_grain(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    (void)worker;
    linking *link = context;
    return graph_edges(link->graph, link->to_go, link->first_board + first, link->first_board + end,
                       link->work, &link->parts[first / LINK_GRAIN], error);
}

static pc_status link_layer(linking *link, edge_list *edges, pc_error *error)
{
    job *work = link->work;
    size_t count = link->graph->layers[link->to_go].count;
    TRY(reserve(work, &edges->first, &edges->first_capacity, count * PC_PIECES + 1, error));
    TRY(reserve(work, &edges->targets, &edges->target_capacity, 1, error));
    for (size_t done = 0; done < count;) {
        size_t end = min_size(done + (size_t)LINK_GRAIN * LINK_GRAINS, count);
        link->first_board = done;
        job_report(work, "linking boards", done, count);
        TRY(job_for(work, NULL, end - done, LINK_GRAIN, link_grain, link, error));
        for (const edge_list *part = link->parts; done < end; part++) {
            size_t boards = min_size(LINK_GRAIN, end - done);
            uint32_t *first = edges->first + done * PC_PIECES;
            size_t used = *first, added = part->first[boards * PC_PIECES];
            TRY(reserve(work, &edges->targets, &edges->target_capacity, used + added, error));
            memcpy(edges->targets + used, part->targets, added * sizeof(uint32_t));
            for (size_t i = 1; i <= boards * PC_PIECES; i++)
                first[i] = (uint32_t)used + part->first[i];
            done += boards;
        }
    }
    return PC_OK;
}

pc_status graph_link(board_graph *graph, int to_go, job *work, pc_error *error)
{
    graph_layer *layer = &graph->layers[to_go];
    if (layer->edges.first)
        return PC_OK;
    TRY(graph_index(layer - 1, work, error));
    linking link = {.graph = graph, .to_go = to_go, .work = work};
    pc_status status = link_layer(&link, &layer->edges, error);
    for (int i = 0; i < LINK_GRAINS; i++)
        edge_list_free(&link.parts[i]);
    if (status != PC_OK)
        edge_list_free(&layer->edges);
    return status;
}
