#include "query/lookup/dead_ends.h"

#include <stdio.h>
#include <stdlib.h>

#include "game/support/array.h"
#include "game/support/bytes.h"

enum { GRAIN = 1024 };

typedef struct {
    offspring next;
    uint32_t places[OFFSPRING_PARENTS * MAX_PLACEMENTS];
} workbench;

typedef struct {
    const mover *moves;
    const graph_layer *layer;
    uint8_t *keep;
    workbench *benches[JOB_MAX_THREADS];
} marking;

/* A board needs only one way on, so each piece is tried on those still without one. */
static pc_status mark_live_boards(void *context, int worker, size_t first, size_t end,
                                  pc_error *error)
{
    static const pc_piece likeliest_first[] = {PC_T, PC_J, PC_L, PC_I, PC_S, PC_Z, PC_O};
    marking *pass = context;
    if (!pass->benches[worker])
        pass->benches[worker] = malloc(sizeof(workbench));
    workbench *bench = pass->benches[worker];
    if (!bench)
        return FAIL_MEMORY(error);
    for (int p = 0; p < PC_PIECES; p++) {
        bitboard waiting[GRAIN];
        size_t numbers[GRAIN], count = 0;
        for (size_t i = first; i < end; i++) {
            bitboard marked = pass->layer->boards[i];
            waiting[count] = marked & board_full(PC_MAX_LINES);
            numbers[count] = i;
            count += !(pass->keep[i] | (marked >> (DEAD_PIECES_SHIFT + likeliest_first[p]) & 1));
        }
        for (size_t start = 0; start < count; start += OFFSPRING_PARENTS) {
            offspring *next = &bench->next;
            mover_offspring(pass->moves, waiting + start,
                            (int)min_size(OFFSPRING_PARENTS, count - start), likeliest_first[p],
                            next);
            graph_find_many(pass->layer - 1, next->boards, next->count, bench->places);
            for (size_t i = 0; i < next->count; i++)
                pass->keep[numbers[start + next->parents[i]]] |=
                    bench->places[i] == NOT_IN_GRAPH ? 0 : PC_FULL_BAG;
        }
    }
    return PC_OK;
}

void layer_keep_promising(graph_layer *layer, const uint8_t *pieces, job *work)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < layer->count; i++) {
        layer->boards[kept] = (layer->boards[i] & board_full(PC_MAX_LINES)) |
                              (bitboard)(pieces[i] ^ PC_FULL_BAG) << DEAD_PIECES_SHIFT;
        kept += pieces[i] != 0;
    }
    layer->count = kept;
    array_trim((void *)&layer->boards, kept, sizeof(bitboard), work);
}

pc_status graph_keep_live(board_graph *graph, int to_go, job *work, pc_error *error)
{
    char stage[48];
    snprintf(stage, sizeof stage, "checking boards with %d to go", to_go);
    graph_layer *layer = &graph->layers[to_go];
    TRY(graph_index(layer - 1, work, error));
    marking pass = {
        graph->moves, layer, job_alloc(work, layer->count, sizeof(uint8_t), error), {0}};
    pc_status status =
        pass.keep ? job_for(work, stage, layer->count, GRAIN, mark_live_boards, &pass, error)
                  : PC_ERR_MEMORY;
    graph_drop_index(layer - 1);
    if (status == PC_OK)
        layer_keep_promising(layer, pass.keep, work);
    for (int i = 0; i < work->limits.threads; i++)
        free(pass.benches[i]);
    job_free(pass.keep);
    return status;
}
