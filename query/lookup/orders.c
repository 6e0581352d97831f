/* Above the layers that have records, a set is worked out when asked for: each first piece leads
 * to a list of sets one layer down, each list without repeats. */
#include "query/lookup/orders.h"

#include <stdlib.h>

#include "query/lookup/order_records.h"

pc_status order_sets_new(board_graph *graph, job *work, order_sets **sets, pc_error *error)
{
    *sets = job_alloc(work, 1, sizeof **sets, error);
    if (!*sets)
        return PC_ERR_MEMORY;
    (*sets)->graph = graph;
    (*sets)->work = work;
    return PC_OK;
}

pc_status order_sets_solve_layer(order_sets *sets, int to_go, bool prunes, pc_error *error)
{
    board_graph *graph = sets->graph;
    if (to_go <= FORK_TO_GO)
        return layer_solve(graph, sets->layers, to_go, orders_recurrence, prunes, sets->work,
                           error);
    TRY(graph_link(graph, to_go, sets->work, error));
    const graph_layer *boards = &graph->layers[to_go];
    solved_layer *layer = &sets->layers[to_go];
    layer->counts.edges = boards->edges.first[(size_t)boards->count * PC_PIECES];
    layer->of_boards = job_alloc(sets->work, boards->count, sizeof(uint32_t), error);
    if (!layer->of_boards)
        return PC_ERR_MEMORY;
    for (uint32_t i = 0; i < boards->count; i++)
        layer->of_boards[i] = i;
    return PC_OK;
}

pc_status order_sets_solve(board_graph *graph, int top, job *work, order_sets **sets,
                           pc_error *error)
{
    pc_status status = order_sets_new(graph, work, sets, error);
    for (int to_go = 0; status == PC_OK && to_go <= top; to_go++)
        status = order_sets_solve_layer(*sets, to_go, true, error);
    if (status != PC_OK) {
        order_sets_free(*sets);
        *sets = NULL;
    }
    return status;
}

void order_sets_free(order_sets *sets)
{
    for (int to_go = 0; sets && to_go <= PC_MAX_TO_GO; to_go++)
        solved_layer_free(&sets->layers[to_go]);
    job_free(sets);
}

uint32_t order_sets_count(const order_sets *sets, int to_go)
{
    return to_go <= FORK_TO_GO ? sets->layers[to_go].records.count
                               : sets->graph->layers[to_go].count;
}

typedef struct {
    const order_sets *sets;
    uint64_t *listed; /* a bit for each set of the list being made; NULL if repeats are harmless */
    byte_buffer lists[PC_MAX_TO_GO];
} gathering;

/* Appends the sets that `piece` leads to from set `number`. */
static void list_next(gathering *gather, int to_go, uint32_t number, pc_piece piece)
{
    const order_sets *sets = gather->sets;
    const uint32_t *next, *of_boards = NULL;
    size_t count;
    if (to_go == FORK_TO_GO) {
        const order_fork *fork =
            (const order_fork *)pool_record(&sets->layers[to_go].records, number).words;
        next = fork->numbers;
        for (pc_piece earlier = 0; earlier < piece; earlier++)
            next += fork->counts[earlier];
        count = fork->counts[piece];
    } else {
        const edge_list *edges = &sets->graph->layers[to_go].edges;
        const uint32_t *first = edges->first + (size_t)number * PC_PIECES + piece;
        next = edges->targets + first[0];
        count = first[1] - first[0];
        of_boards = sets->layers[to_go - 1].of_boards;
    }
    byte_buffer *list = &gather->lists[to_go - 1];
    uint32_t *out = buffer_extend(list, count * sizeof *out);
    for (size_t i = 0; out && i < count; i++) {
        uint32_t found = *out = of_boards ? of_boards[next[i]] : next[i];
        bool repeats = gather->listed && gather->listed[found / 64] >> found % 64 & 1;
        if (gather->listed)
            gather->listed[found / 64] |= UINT64_C(1) << found % 64;
        out += !repeats;
        list->size -= repeats * sizeof *out;
    }
}

/* The sets lie all over memory, so each is fetched whole, some turns before its own. */
static void unite_sets(const record_pool *sets, const uint32_t *numbers, size_t count,
                       uint64_t *words)
{
    enum { AHEAD = 6, LINE_WORDS = 8 };
    for (size_t i = 0; i < count + 2 * AHEAD; i++) {
        if (i < count)
            __builtin_prefetch(&sets->starts[numbers[i]]);
        if (i - AHEAD < count) {
            word_span set = pool_record(sets, numbers[i - AHEAD]);
            for (size_t at = 0; at < set.count + LINE_WORDS - 1; at += LINE_WORDS)
                __builtin_prefetch(set.words + at);
        }
        if (i >= 2 * AHEAD)
            sparse_add(pool_record(sets, numbers[i - 2 * AHEAD]), words);
    }
}

static pc_status add_sets(gathering *gather, int to_go, const uint32_t *numbers, size_t count,
                          uint64_t *words, pc_error *error)
{
    const record_pool *records = &gather->sets->layers[to_go].records;
    if (to_go <= SPARSE_TO_GO) {
        unite_sets(records, numbers, count, words);
        return PC_OK;
    }
    if (to_go > FORK_TO_GO)
        TRY(job_check(gather->sets->work, error));
    byte_buffer *list = &gather->lists[to_go - 1];
    for (pc_piece piece = 0; piece < PC_PIECES && count; piece++) {
        list->size = 0;
        for (size_t i = 0; i < count; i++) {
            if (to_go == FORK_TO_GO)
                pool_prefetch(records, numbers, i, count);
            list_next(gather, to_go, numbers[i], piece);
        }
        if (list->failed)
            return FAIL_MEMORY(error);
        const uint32_t *next = (const uint32_t *)list->data;
        size_t next_count = list->size / sizeof *next;
        for (size_t i = 0; gather->listed && i < next_count; i++)
            gather->listed[next[i] / 64] = 0;
        TRY(add_sets(gather, to_go - 1, next, next_count, words + piece * orders_words(to_go - 1),
                     error));
    }
    return PC_OK;
}

pc_status order_sets_add(const order_sets *sets, int to_go, uint32_t number, uint64_t *words,
                         pc_error *error)
{
    gathering gather = {.sets = sets};
    if (to_go > FORK_TO_GO) {
        size_t most = 0;
        for (int below = SPARSE_TO_GO; below < to_go; below++)
            most = max_size(most, order_sets_count(sets, below));
        gather.listed = calloc(most / 64 + 1, sizeof(uint64_t));
        if (!gather.listed)
            return FAIL_MEMORY(error);
    }
    pc_status status = add_sets(&gather, to_go, &number, 1, words, error);
    for (int below = SPARSE_TO_GO; below < to_go; below++)
        buffer_free(&gather.lists[below]);
    free(gather.listed);
    return status;
}
