#include "query/lookup/listing.h"

#include <stdio.h>
#include <stdlib.h>

#include "game/support/bytes.h"
#include "query/lookup/board_set.h"
#include "query/lookup/dead_ends.h"

enum {
    ENDINGS_PAY_FROM = 9, /* pieces to go; smaller graphs are listed before the endings are found */
    MAX_SLICES = 64,
    MAX_LAYER_BOARDS = 1 << 29,
};

typedef struct {
    const board_graph *graph;
    int to_go;
    const board_filter *filter; /* for the next layer, or NULL */
    unsigned slice, slices;
    uint8_t *promising; /* for each board, the pieces that lead anywhere at all */
    offspring *benches[JOB_MAX_THREADS];
    atomic_bool short_of_memory;
} layer_pass;

static offspring *bench_for(layer_pass *pass, int worker)
{
    /* Not zeroed, so that a small search touches only the pages that it uses. */
    if (!pass->benches[worker])
        pass->benches[worker] = malloc(sizeof(offspring));
    if (!pass->benches[worker])
        pass->short_of_memory = true;
    return pass->benches[worker];
}

static size_t keep_slice(const layer_pass *pass, bitboard *boards, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        boards[kept] = boards[i];
        kept += board_hash(boards[i]) % pass->slices == pass->slice;
    }
    return kept;
}

static bool add_next_boards(void *context, int worker, size_t first, size_t end, board_set *set)
{
    layer_pass *pass = context;
    offspring *next = bench_for(pass, worker);
    const bitboard *boards = pass->graph->layers[pass->to_go].boards;
    for (; next && first < end; first += OFFSPRING_PARENTS) {
        int count = (int)min_size(OFFSPRING_PARENTS, end - first);
        uint8_t *promising = pass->promising + first;
        for (int piece = 0; piece < PC_PIECES; piece++) {
            mover_offspring(pass->graph->moves, boards + first, count, piece, next);
            if (pass->filter)
                endings_keep(pass->filter, next);
            size_t made = next->count;
            for (size_t i = 0; i < made; i++)
                promising[next->parents[i]] |= (uint8_t)(1 << piece);
            if (pass->slices > 1)
                made = keep_slice(pass, next->boards, made);
            if (!board_set_add(set, next->boards, made))
                return false;
        }
    }
    return true;
}

/* Each layer grows by less than half as much as the one before it did. */
static size_t expected_boards(const layer_pass *pass, const graph_layer *layer)
{
    enum { FIRST_GROWTH = 64 };
    if (pass->filter)
        return pass->to_go > ENDINGS_TO_GO ? layer->count / 2 : layer->count / 8;
    size_t growth = pass->to_go == pass->graph->to_go ? FIRST_GROWTH
                                                      : layer->count / (layer[1].count + 1) * 2 / 5;
    return layer->count * (growth + 1);
}

/* When the set of next boards does not fit, it is made in slices by hash. */
static pc_status go_forward(layer_pass *pass, graph_layer *layer, job *work, pc_error *error)
{
    char stage[48];
    snprintf(stage, sizeof stage, "listing boards with %d to go", pass->to_go - 1);
    graph_layer *next = layer - 1;
    pc_status status = PC_ERR_MEMORY;
    size_t count = 0;
    for (pass->slices = 1; status == PC_ERR_MEMORY && pass->slices <= MAX_SLICES;
         pass->slices *= 4) {
        job_free(next->boards);
        next->boards = NULL;
        count = 0;
        status = PC_OK;
        for (pass->slice = 0; status == PC_OK && pass->slice < pass->slices; pass->slice++)
            status = board_set_collect(work, stage, mover_lines(pass->graph->moves), layer->count,
                                       expected_boards(pass, layer) / pass->slices, add_next_boards,
                                       pass, &next->boards, &count, error);
        /* Smaller slices shrink the set, but not the list that they add up to. */
        if (status == PC_ERR_MEMORY && pass->slice > 1 &&
            count / (pass->slice - 1) * (pass->slices - pass->slice + 1) * sizeof(bitboard) >
                job_memory_left(work))
            break;
    }
    TRY(status);
    if (pass->short_of_memory)
        return FAIL_MEMORY(error);
    if (count > MAX_LAYER_BOARDS)
        return FAIL(error, PC_ERR_LIMIT, "there are more than %d boards with %d pieces to go",
                    MAX_LAYER_BOARDS, pass->to_go - 1);
    next->count = (uint32_t)count;
    layer_keep_promising(layer, pass->promising, work);
    return PC_OK;
}

static pc_status go_backward(board_graph *graph, int to_go, job *work, pc_error *error)
{
    graph_layer *layer = &graph->layers[to_go];
    TRY(graph_keep_live(graph, to_go, work, error));
    return boards_sort(layer->boards, layer->count, mover_lines(graph->moves), work, error);
}

static pc_status choose_filter(listing *list, layer_pass *pass, job *work, pc_error *error)
{
    int next = pass->to_go - 1;
    if (mover_lines(list->graph->moves) != ENDINGS_LINES || list->graph->to_go < ENDINGS_PAY_FROM ||
        next > ENDINGS_TO_GO || next < 1)
        return PC_OK;
    if (!list->last_pieces.by_to_go[next].words)
        TRY(endings_find(&list->last_pieces, list->graph->moves, work, error));
    pass->filter = &list->last_pieces.by_to_go[next];
    return PC_OK;
}

static pc_status step_forward(listing *list, int to_go, job *work, pc_error *error)
{
    layer_pass pass = {.graph = list->graph, .to_go = to_go};
    graph_layer *layer = &list->graph->layers[to_go];
    TRY(choose_filter(list, &pass, work, error));
    pass.promising = job_alloc(work, layer->count, sizeof(uint8_t), error);
    if (!pass.promising)
        return PC_ERR_MEMORY;
    pc_status status = go_forward(&pass, layer, work, error);
    for (int i = 0; i < work->limits.threads; i++)
        free(pass.benches[i]);
    job_free(pass.promising);
    return status;
}

pc_status listing_step(listing *list, job *work, pc_error *error)
{
    int top = list->graph->to_go;
    if (list->steps_done < top) {
        TRY(step_forward(list, top - list->steps_done, work, error));
    } else {
        endings_free(&list->last_pieces);
        TRY(go_backward(list->graph, list->steps_done - top + 1, work, error));
    }
    list->steps_done++;
    return PC_OK;
}

pc_status listing_start(listing *list, board_graph *graph, const mover *moves, bitboard root,
                        job *work, pc_error *error)
{
    *list = (listing){.graph = graph};
    *graph = (board_graph){.moves = moves, .to_go = board_to_go(root, mover_lines(moves))};
    graph_layer *top = &graph->layers[graph->to_go];
    top->boards = job_alloc(work, 1, sizeof(bitboard), error);
    if (!top->boards)
        return PC_ERR_MEMORY;
    top->boards[top->count++] = root;
    return PC_OK;
}

void listing_end(listing *list)
{
    endings_free(&list->last_pieces);
}

pc_status graph_list(board_graph *graph, const mover *moves, bitboard root, job *work,
                     pc_error *error)
{
    listing list;
    pc_status status = listing_start(&list, graph, moves, root, work, error);
    while (status == PC_OK && !listing_is_done(&list))
        status = listing_step(&list, work, error);
    listing_end(&list);
    return status;
}
