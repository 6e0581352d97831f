#include "query/preview/tables/class_graph.h"

#include <xxhash.h>

#include "game/support/bytes.h"

/* Threads list the edges of a round of boards; one thread then numbers them in order. */
enum { GRAIN_BOARDS = 1024, ROUND_GRAINS = 128, MOST_EDGES = PC_PIECES * MAX_PLACEMENTS };

typedef struct {
    edge_list board_edges;
    byte_buffer lists; /* for each board: a count, a hash and its edges, 32 bits each */
    uint64_t edges_seen, edges_dominated;
} grain_output;

typedef struct {
    job *work;
    const board_graph *boards;
    class_options options;
    int to_go;
    class_layer *layer;
    const class_layer *below;
    uint64_t *digests; /* of each class below: one bit for each of its edges */
    size_t round_first;
    grain_output grains[ROUND_GRAINS];
    uint64_t *slots; /* hash << 32 | class + 1 */
    size_t slot_mask, edge_capacity;
} layer_maker;

static size_t insert_edge(class_edge *edges, size_t count, class_edge edge)
{
    size_t place = count;
    while (place > 0 && edges[place - 1] > edge)
        place--;
    if (place > 0 && edges[place - 1] == edge)
        return count;
    for (size_t i = count; i > place; i--)
        edges[i] = edges[i - 1];
    edges[place] = edge;
    return count + 1;
}

static class_edge edge_to(const layer_maker *maker, bitboard board, pc_piece piece, uint32_t target,
                          int spin)
{
    unsigned event = 0;
    if (maker->options.with_events) {
        bitboard after = maker->boards->layers[maker->to_go - 1].boards[target];
        int cleared = board_cleared_rows(after);
        event = event_make(cleared - board_cleared_rows(board), spin, after == board_full(cleared));
    }
    return edge_make(piece, maker->below->of_board[target], event);
}

/* The board graph has no spins, so the T is placed again. */
static size_t insert_spin_edges(const layer_maker *maker, bitboard board, class_edge *edges,
                                size_t count)
{
    placement placed[MAX_PLACEMENTS];
    int placements = mover_placements(maker->boards->moves, board, PC_T, true, placed);
    for (int i = 0; i < placements; i++) {
        uint32_t target = graph_find(&maker->boards->layers[maker->to_go - 1],
                                     board_settle(board | placed[i].cells));
        if (target == NOT_IN_GRAPH)
            continue;
        int spin = placement_move(board, PC_T, &placed[i]).spin;
        count = insert_edge(edges, count, edge_to(maker, board, PC_T, target, spin));
    }
    return count;
}

static size_t list_edges(const layer_maker *maker, bitboard board, const uint32_t *first,
                         const uint32_t *targets, class_edge *edges)
{
    size_t count = 0;
    for (int piece = 0; piece < PC_PIECES; piece++) {
        if (piece == PC_T && maker->options.with_events && first[piece] < first[piece + 1]) {
            count = insert_spin_edges(maker, board, edges, count);
            continue;
        }
        for (uint32_t i = first[piece]; i < first[piece + 1]; i++)
            count =
                insert_edge(edges, count, edge_to(maker, board, piece, targets[i], PC_SPIN_NONE));
    }
    return count;
}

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
            if (!maker->options.prunes ||
                !is_dominated(maker, edges[i], edges + first, end - first))
                kept[kept_count++] = edges[i];
    }
    return kept_count;
}

static pc_status list_grain(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    (void)worker;
    layer_maker *maker = context;
    grain_output *out = &maker->grains[first / GRAIN_BOARDS];
    const bitboard *boards = maker->boards->layers[maker->to_go].boards + maker->round_first;
    TRY(graph_edges(maker->boards, maker->to_go, maker->round_first + first,
                    maker->round_first + end, maker->work, &out->board_edges, error));
    out->lists.size = 0;
    for (size_t i = first; i < end; i++) {
        const uint32_t *spans = out->board_edges.first + (i - first) * PC_PIECES;
        class_edge edges[MOST_EDGES];
        uint32_t list[2 + MOST_EDGES];
        size_t count = list_edges(maker, boards[i], spans, out->board_edges.targets, edges);
        size_t kept = keep_undominated(maker, edges, count, list + 2);
        out->edges_seen += spans[PC_PIECES] - spans[0];
        out->edges_dominated += count - kept;
        list[0] = (uint32_t)kept;
        list[1] = (uint32_t)XXH3_64bits(list + 2, kept * sizeof *list);
        buffer_append(&out->lists, list, (2 + kept) * sizeof *list);
    }
    return out->lists.failed ? FAIL_MEMORY(error) : PC_OK;
}

static pc_status add_class(layer_maker *maker, const uint8_t *edges, uint32_t count,
                           pc_error *error)
{
    class_layer *layer = maker->layer;
    size_t used = layer->first[layer->count];
    if (layer->count == 1u << CLASS_BITS || used + count > UINT32_MAX)
        return FAIL(error, PC_ERR_LIMIT, "more than %u different boards have %d pieces to go",
                    layer->count, maker->to_go);
    if (used + count > maker->edge_capacity) {
        size_t capacity = (used + count) * 3 / 2;
        class_edge *grown = job_resize(maker->work, layer->edges, capacity, sizeof *grown, error);
        if (!grown)
            return PC_ERR_MEMORY;
        layer->edges = grown;
        maker->edge_capacity = capacity;
    }
    memcpy(layer->edges + used, edges, count * sizeof(class_edge));
    layer->first[++layer->count] = (uint32_t)(used + count);
    return PC_OK;
}

static pc_status class_with(layer_maker *maker, const uint8_t *edges, uint32_t count, uint32_t hash,
                            uint32_t *number, pc_error *error)
{
    const class_layer *layer = maker->layer;
    size_t slot = hash & maker->slot_mask;
    for (; maker->options.prunes && maker->slots[slot]; slot = (slot + 1) & maker->slot_mask) {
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
        if (i % GRAIN_BOARDS == 0)
            at = maker->grains[i / GRAIN_BOARDS].lists.data;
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
    const size_t round = (size_t)GRAIN_BOARDS * ROUND_GRAINS;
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
        TRY(job_for(maker->work, NULL, boards, GRAIN_BOARDS, list_grain, maker, error));
        TRY(number_round(maker, boards, error));
    }
    return PC_OK;
}

static pc_status make_layer(class_graph *classes, board_graph *boards, int to_go,
                            class_options options, job *work, pc_error *error)
{
    class_layer *layer = &classes->layers[to_go];
    size_t count = boards->layers[to_go].count;
    layer->first = job_alloc(work, count + 1, sizeof *layer->first, error);
    layer->of_board = job_alloc(work, count + 1, sizeof *layer->of_board, error);
    layer->edges = job_alloc(work, 1, sizeof *layer->edges, error);
    if (!layer->first || !layer->of_board || !layer->edges)
        return PC_ERR_MEMORY;
    classes->boards += count;
    if (to_go == 0) {
        layer->count = (uint32_t)count;
        return PC_OK;
    }
    TRY(graph_index(&boards->layers[to_go - 1], work, error));
    layer_maker maker = {.work = work,
                         .boards = boards,
                         .options = options,
                         .to_go = to_go,
                         .layer = layer,
                         .below = layer - 1};
    pc_status status = fill_layer(&maker, count, error);
    for (size_t i = 0; i < ROUND_GRAINS; i++) {
        classes->board_edges += maker.grains[i].edges_seen;
        classes->dominated_edges += maker.grains[i].edges_dominated;
        edge_list_free(&maker.grains[i].board_edges);
        buffer_free(&maker.grains[i].lists);
    }
    job_free(maker.slots);
    job_free(maker.digests);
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

static void layer_free(class_layer *layer)
{
    job_free(layer->first);
    job_free(layer->edges);
    job_free(layer->of_board);
    *layer = (class_layer){0};
}

void class_graph_free(class_graph *classes)
{
    for (int to_go = 0; to_go <= classes->to_go; to_go++)
        layer_free(&classes->layers[to_go]);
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
