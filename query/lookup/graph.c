/* Finding boards in a graph.
 *
 * An index slot holds 32 bits of a board's hash above its place plus one, so that a probe seldom
 * has to look at a board that is not the one wanted.
 */
#include "query/lookup/graph.h"

#include "game/support/bytes.h"
#include "query/lookup/board_set.h"

enum { LOOKAHEAD = 24, FILTER_BITS = 14 };

void graph_drop_index(graph_layer *layer)
{
    job_free(layer->slots);
    job_free((void *)layer->filter.words);
    layer->slots = NULL;
    layer->filter.words = NULL;
}

void graph_free(board_graph *graph)
{
    for (int to_go = 0; to_go <= graph->to_go; to_go++) {
        job_free(graph->layers[to_go].boards);
        graph_drop_index(&graph->layers[to_go]);
        edge_list_free(&graph->layers[to_go].edges);
    }
    *graph = (board_graph){0};
}

static inline size_t next_slot(const graph_layer *layer, size_t slot)
{
    return slot + 1 == layer->slot_count ? 0 : slot + 1;
}

static inline uint64_t *home_slot(const graph_layer *layer, bitboard board)
{
    return &layer->slots[slot_for(board_hash(board), layer->slot_count)];
}

static pc_status index_boards(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    (void)worker, (void)error;
    graph_layer *layer = context;
    board_filter_add(&layer->filter, layer->boards + first, end - first);
    for (size_t i = first; i < end; i++) {
        __builtin_prefetch(home_slot(layer, layer->boards[min_size(i + LOOKAHEAD, end - 1)]), 1);
        uint64_t hash = board_hash(layer->boards[i]), empty = 0;
        for (size_t slot = slot_for(hash, layer->slot_count);
             !__atomic_compare_exchange_n(&layer->slots[slot], &empty, hash << 32 | (i + 1), false,
                                          __ATOMIC_RELAXED, __ATOMIC_RELAXED);
             empty = 0)
            slot = next_slot(layer, slot);
    }
    return PC_OK;
}

pc_status graph_index(graph_layer *layer, job *work, pc_error *error)
{
    if (layer->slots)
        return PC_OK;
    layer->slot_count = (size_t)layer->count * 5 / 2 + 1;
    layer->slots = job_alloc(work, layer->slot_count, sizeof *layer->slots, error);
    if (!layer->slots)
        return PC_ERR_MEMORY;
    pc_status status =
        board_filter_make(&layer->filter, (size_t)layer->count * FILTER_BITS, work, error);
    if (status == PC_OK)
        status = job_for(work, NULL, layer->count, 1 << 16, index_boards, layer, error);
    if (status != PC_OK)
        graph_drop_index(layer);
    return status;
}

uint32_t graph_find(const graph_layer *layer, bitboard board)
{
    uint64_t hash = board_hash(board);
    for (size_t slot = slot_for(hash, layer->slot_count); layer->slots[slot];
         slot = next_slot(layer, slot)) {
        uint32_t place = (uint32_t)layer->slots[slot] - 1;
        if (layer->slots[slot] >> 32 == (uint32_t)hash && layer->boards[place] == board)
            return place;
    }
    return NOT_IN_GRAPH;
}

/* The place in the first slot whose hash agrees. */
static inline uint32_t likely_place(const graph_layer *layer, bitboard board)
{
    uint64_t hash = board_hash(board);
    size_t slot = slot_for(hash, layer->slot_count);
    while (layer->slots[slot] && layer->slots[slot] >> 32 != (uint32_t)hash)
        slot = next_slot(layer, slot);
    return (uint32_t)layer->slots[slot] - 1;
}

static void find_batch(const graph_layer *layer, const bitboard *boards, size_t count,
                       uint32_t *places)
{
    uint8_t picked[FILTER_BATCH];
    size_t picked_count = board_filter_pick(&layer->filter, boards, count, picked);
    for (size_t i = 0; i < picked_count; i++)
        __builtin_prefetch(home_slot(layer, boards[picked[i]]));
    memset(places, (uint8_t)NOT_IN_GRAPH, count * sizeof *places);
    for (size_t i = 0; i < picked_count; i++) {
        uint32_t place = places[picked[i]] = likely_place(layer, boards[picked[i]]);
        __builtin_prefetch(&layer->boards[place == NOT_IN_GRAPH ? 0 : place]);
    }
    for (const uint8_t *i = picked; i < picked + picked_count; i++)
        if (places[*i] != NOT_IN_GRAPH && layer->boards[places[*i]] != boards[*i])
            places[*i] = graph_find(layer, boards[*i]);
}

void graph_find_many(const graph_layer *layer, const bitboard *boards, size_t count,
                     uint32_t *places)
{
    for (size_t done = 0; done < count; done += FILTER_BATCH)
        find_batch(layer, boards + done, min_size(FILTER_BATCH, count - done), places + done);
}
