/* Threads make the records of a slice of boards and look for them among the earlier slices'; one
 * thread then numbers the new ones in order, so the result is the same for any thread count. */
#include "query/lookup/layer_solver.h"

#include <stdio.h>

#include "game/support/bytes.h"

enum { GRAIN = 512, GRAINS = 128, LOOKAHEAD = 16 };

typedef struct {
    _Alignas(64) byte_buffer words;
    uint32_t ends[GRAIN], hashes[GRAIN];
    layer_counts counts;
} grain_records;

typedef struct {
    const board_graph *graph;
    solved_layer *layer;
    int to_go;
    recurrence *make;
    bool prunes;
    job *work;
    size_t first_board;
    grain_records *grains;
    edge_list *edges; /* for each worker */
} layer_pass;

void solved_layer_free(solved_layer *layer)
{
    pool_free(&layer->records);
    job_free(layer->of_boards);
    *layer = (solved_layer){0};
}

/* Turns the edges' boards into record numbers, each once for a piece if `prunes`. */
static void to_records(edge_list *edges, size_t lists, const uint32_t *of_boards, bool prunes)
{
    uint32_t *numbers = edges->targets, total = edges->first[lists], kept = 0, at = 0;
    for (uint32_t i = 0; i < total; i++) {
        __builtin_prefetch(&of_boards[numbers[min_size(i + 2 * LOOKAHEAD, total - 1)]]);
        numbers[i] = of_boards[numbers[i]];
    }
    for (size_t list = 0; prunes && list < lists; list++) {
        uint32_t start = kept;
        for (; at < edges->first[list + 1]; at++) {
            bool seen = false;
            for (uint32_t i = start; i < kept; i++)
                seen |= numbers[i] == numbers[at];
            numbers[kept] = numbers[at];
            kept += !seen;
        }
        edges->first[list + 1] = kept;
    }
}

static word_span grain_record(const grain_records *grain, size_t i)
{
    size_t start = i ? grain->ends[i - 1] : 0;
    return (word_span){(const uint64_t *)grain->words.data + start, grain->ends[i] - start};
}

static pc_status solve_grain(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    const layer_pass *pass = context;
    const solved_layer *below = pass->layer - 1;
    grain_records *grain = &pass->grains[first / GRAIN];
    edge_list *edges = &pass->edges[worker];
    size_t count = end - first, lists = count * PC_PIECES;
    first += pass->first_board;
    TRY(graph_edges(pass->graph, pass->to_go, first, first + count, pass->work, edges, error));
    uint32_t edge_count = edges->first[lists];
    to_records(edges, lists, below->of_boards, pass->prunes);
    branches next = {pass->to_go,
                     pass->prunes,
                     &below->records,
                     edges->first,
                     edges->targets,
                     edges->first[lists],
                     0};
    grain->words.size = 0;
    for (size_t i = 0, used = 0; i < count; i++, next.first += PC_PIECES) {
        uint64_t *record = buffer_extend(&grain->words, MAX_RECORD_WORDS * sizeof(uint64_t));
        if (!record)
            return FAIL_MEMORY(error);
        size_t length = pass->make(&next, record);
        grain->hashes[i] = record_hash((word_span){record, length});
        used += length;
        grain->ends[i] = (uint32_t)used;
        grain->words.size = used * sizeof(uint64_t);
    }
    grain->counts = (layer_counts){edge_count, edge_count - next.ahead, next.dominated};
    const record_pool *known = &pass->layer->records;
    for (size_t i = 0; i < count; i++) {
        pool_prefetch_slot(known, grain->hashes[min_size(i + LOOKAHEAD, count - 1)]);
        pass->layer->of_boards[first + i] =
            pool_find(known, grain_record(grain, i), grain->hashes[i]);
    }
    return PC_OK;
}

static pc_status number_grain(const layer_pass *pass, const grain_records *grain, size_t first,
                              size_t count, pc_error *error)
{
    solved_layer *layer = pass->layer;
    layer->counts.edges += grain->counts.edges;
    layer->counts.equal_branches += grain->counts.equal_branches;
    layer->counts.dominated_branches += grain->counts.dominated_branches;
    uint32_t *numbers = layer->of_boards + first;
    for (size_t i = 0; i < count; i++) {
        if (i + LOOKAHEAD < count && numbers[i + LOOKAHEAD] == NOT_IN_POOL)
            pool_prefetch_slot(&layer->records, grain->hashes[i + LOOKAHEAD]);
        if (numbers[i] == NOT_IN_POOL)
            TRY(pool_add(&layer->records, grain_record(grain, i), grain->hashes[i], pass->prunes,
                         pass->work, &numbers[i], error));
    }
    return PC_OK;
}

static pc_status solve_slices(layer_pass *pass, size_t count, pc_error *error)
{
    char stage[48];
    snprintf(stage, sizeof stage, "solving boards with %d to go", pass->to_go);
    for (; pass->first_board < count; pass->first_board += (size_t)GRAIN * GRAINS) {
        size_t slice = min_size((size_t)GRAIN * GRAINS, count - pass->first_board);
        job_report(pass->work, stage, pass->first_board, count);
        TRY(job_for(pass->work, NULL, slice, GRAIN, solve_grain, pass, error));
        for (size_t done = 0; done < slice; done += GRAIN)
            TRY(number_grain(pass, &pass->grains[done / GRAIN], pass->first_board + done,
                             min_size(GRAIN, slice - done), error));
    }
    return PC_OK;
}

static pc_status solve_goal(solved_layer *layer, recurrence *make, job *work, pc_error *error)
{
    uint64_t words[MAX_RECORD_WORDS];
    word_span record = {words, make(&(branches){0}, words)};
    return pool_add(&layer->records, record, 0, false, work, layer->of_boards, error);
}

pc_status layer_solve(board_graph *graph, solved_layer *layers, int to_go, recurrence *make,
                      bool prunes, job *work, pc_error *error)
{
    solved_layer *layer = &layers[to_go];
    size_t count = graph->layers[to_go].count, grains = min_size(count / GRAIN + 1, GRAINS);
    layer->of_boards = job_alloc(work, count, sizeof(uint32_t), error);
    if (!layer->of_boards)
        return PC_ERR_MEMORY;
    if (!count || !to_go)
        return count ? solve_goal(layer, make, work, error) : PC_OK;
    graph_layer *below = &graph->layers[to_go - 1];
    bool was_indexed = below->slots != NULL;
    TRY(graph_index(below, work, error));
    size_t workers = min_size((size_t)work->limits.threads, grains);
    layer_pass pass = {graph,
                       layer,
                       to_go,
                       make,
                       prunes,
                       work,
                       0,
                       job_alloc(work, grains, sizeof(grain_records), error),
                       job_alloc(work, workers, sizeof(edge_list), error)};
    pc_status status =
        pass.grains && pass.edges ? solve_slices(&pass, count, error) : PC_ERR_MEMORY;
    for (size_t i = 0; pass.grains && i < grains; i++)
        buffer_free(&pass.grains[i].words);
    for (size_t i = 0; pass.edges && i < workers; i++)
        edge_list_free(&pass.edges[i]);
    job_free(pass.grains);
    job_free(pass.edges);
    if (!was_indexed)
        graph_drop_index(below);
    pool_seal(&layer->records, work);
    return status;
}
