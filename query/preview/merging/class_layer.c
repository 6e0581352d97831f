#include "query/preview/merging/class_layer.h"

#include <xxhash.h>

#include "game/support/array.h"
#include "game/support/bytes.h"

/* Threads list the edges of a round of boards; one thread then numbers them in order. */
enum { ROUND_GRAINS = 128 };

typedef struct layer_maker layer_maker;

struct edge_sink {
    _Alignas(64) const layer_maker *maker;
    byte_buffer lists; /* for each board: a count, a hash and its edges, 32 bits each */
    uint64_t dominated_edges;
};

struct layer_maker {
    job *work;
    const edge_source *source;
    int to_go;
    class_layer *layer;
    const class_layer *below;
    uint64_t *digests; /* of each class below: one bit for each of its edges */
    size_t round_first;
    uint64_t *slots; /* hash << 32 | class + 1 */
    size_t slot_mask, edge_capacity;
    edge_sink grains[ROUND_GRAINS];
};

static bool has_all_edges_of(const class_layer *layer, uint32_t wide, uint32_t narrow)
{
    uint32_t at = layer->first[wide];
    uint32_t end = layer->first[wide + 1];
    for (uint32_t i = layer->first[narrow]; i < layer->first[narrow + 1]; i++) {
        while (at < end && layer->edges[at] < layer->edges[i])
            at++;
        if (at == end || layer->edges[at] != layer->edges[i])
            return false;
    }
    return true;
}

static bool is_dominated(const layer_maker *maker, class_edge edge, const class_edge *siblings,
                         size_t count)
{
    uint32_t child = edge_child(edge);
    for (size_t i = 0; i < count; i++) {
        uint32_t other = edge_child(siblings[i]);
        if (other != child && edge_event(siblings[i]) == edge_event(edge) &&
            !(maker->digests[child] & ~maker->digests[other]) &&
            has_all_edges_of(maker->below, other, child))
            return true;
    }
    return false;
}

/* Distinct classes have distinct edges, so no two branches dominate each other. */
static size_t keep_undominated(const layer_maker *maker, const class_edge *edges, size_t count,
                               class_edge *kept)
{
    size_t kept_count = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && edge_piece(edges[end]) == edge_piece(edges[first]))
            end++;
        for (size_t i = first; i < end; i++)
            if (!maker->source->prunes ||
                !is_dominated(maker, edges[i], edges + first, end - first))
                kept[kept_count++] = edges[i];
    }
    return kept_count;
}

void edge_sink_add(edge_sink *sink, class_edge *edges, size_t count)
{
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++)
        distinct = insert_distinct(edges, distinct, edges[i]);
    uint32_t list[2 + MOST_CLASS_EDGES];
    size_t kept = keep_undominated(sink->maker, edges, distinct, list + 2);
    sink->dominated_edges += distinct - kept;
    list[0] = (uint32_t)kept;
    list[1] = (uint32_t)XXH3_64bits(list + 2, kept * sizeof *list);
    buffer_append(&sink->lists, list, (2 + kept) * sizeof *list);
}

static pc_status list_grain(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    layer_maker *maker = context;
    edge_sink *sink = &maker->grains[first / MERGING_GRAIN];
    sink->maker = maker;
    sink->lists.size = 0;
    TRY(maker->source->list(maker->source->context, worker, maker->round_first + first,
                            maker->round_first + end, sink, error));
    return sink->lists.failed ? FAIL_MEMORY(error) : PC_OK;
}

static pc_status add_class(layer_maker *maker, const uint8_t *edges, uint32_t count,
                           pc_error *error)
{
    class_layer *layer = maker->layer;
    size_t used = layer->first[layer->count];
    if (layer->count == 1u << CLASS_BITS || used + count > UINT32_MAX)
        return FAIL(error, PC_ERR_LIMIT, "more than %u different boards have %d pieces to go",
                    layer->count, maker->to_go);
    if (used + count > maker->edge_capacity)
        TRY(array_resize((void *)&layer->edges, &maker->edge_capacity, (used + count) * 3 / 2,
                         sizeof *layer->edges, maker->work, error));
    memcpy(layer->edges + used, edges, count * sizeof(class_edge));
    layer->first[++layer->count] = (uint32_t)(used + count);
    return PC_OK;
}

static pc_status class_with(layer_maker *maker, const uint8_t *edges, uint32_t count, uint32_t hash,
                            uint32_t *number, pc_error *error)
{
    const class_layer *layer = maker->layer;
    size_t slot = hash & maker->slot_mask;
    for (; maker->source->prunes && maker->slots[slot]; slot = (slot + 1) & maker->slot_mask) {
        uint32_t known = (uint32_t)maker->slots[slot] - 1;
        if (maker->slots[slot] >> 32 == hash &&
            layer->first[known + 1] - layer->first[known] == count &&
            memcmp(layer->edges + layer->first[known], edges, count * sizeof(class_edge)) == 0) {
            *number = known;
            return PC_OK;
        }
    }
    *number = layer->count;
    maker->slots[slot] = (uint64_t)hash << 32 | (layer->count + 1);
    return add_class(maker, edges, count, error);
}

static pc_status number_round(layer_maker *maker, size_t boards, pc_error *error)
{
    const uint8_t *at = NULL;
    for (size_t i = 0; i < boards; i++) {
        if (i % MERGING_GRAIN == 0)
            at = maker->grains[i / MERGING_GRAIN].lists.data;
        uint32_t count = load_u32(at);
        TRY(class_with(maker, at + 8, count, load_u32(at + 4),
                       &maker->layer->of_board[maker->round_first + i], error));
        at += 8 + count * sizeof(class_edge);
    }
    return PC_OK;
}

static void digest_classes(const class_layer *layer, uint64_t *digests)
{
    for (uint32_t number = 0; number < layer->count; number++)
        for (uint32_t i = layer->first[number]; i < layer->first[number + 1]; i++)
            digests[number] |= UINT64_C(1) << (layer->edges[i] * UINT32_C(0x9e3779b1) >> 26);
}

static pc_status fill_layer(layer_maker *maker, size_t count, pc_error *error)
{
    const size_t round = (size_t)MERGING_GRAIN * ROUND_GRAINS;
    size_t slot_count = 2;
    while (slot_count < count * 3 / 2 + 1)
        slot_count *= 2;
    maker->slot_mask = slot_count - 1;
    maker->slots = job_alloc(maker->work, slot_count, sizeof *maker->slots, error);
    maker->digests = job_alloc(maker->work, maker->below->count + 1, sizeof(uint64_t), error);
    if (!maker->slots || !maker->digests)
        return PC_ERR_MEMORY;
    digest_classes(maker->below, maker->digests);
    for (maker->round_first = 0; maker->round_first < count; maker->round_first += round) {
        size_t boards = min_size(round, count - maker->round_first);
        if (count > round)
            job_report(maker->work, "merging boards", maker->round_first, count);
        TRY(job_for(maker->work, NULL, boards, MERGING_GRAIN, list_grain, maker, error));
        TRY(number_round(maker, boards, error));
    }
    return PC_OK;
}

pc_status class_layer_make(class_layer *layers, int to_go, edge_source *source, job *work,
                           pc_error *error)
{
    class_layer *layer = &layers[to_go];
    layer->first = job_alloc(work, source->boards + 1, sizeof *layer->first, error);
    layer->of_board = job_alloc(work, source->boards + 1, sizeof *layer->of_board, error);
    layer->edges = job_alloc(work, 1, sizeof *layer->edges, error);
    if (!layer->first || !layer->of_board || !layer->edges)
        return PC_ERR_MEMORY;
    if (to_go == 0) {
        layer->count = (uint32_t)source->boards;
        return PC_OK;
    }
    layer_maker maker = {
        .work = work, .source = source, .to_go = to_go, .layer = layer, .below = layer - 1};
    pc_status status = fill_layer(&maker, source->boards, error);
    for (size_t i = 0; i < ROUND_GRAINS; i++) {
        source->dominated_edges += maker.grains[i].dominated_edges;
        buffer_free(&maker.grains[i].lists);
    }
    job_free(maker.slots);
    job_free(maker.digests);
    return status;
}

void class_layer_free(class_layer *layer)
{
    job_free(layer->first);
    job_free(layer->edges);
    job_free(layer->of_board);
    *layer = (class_layer){0};
}
