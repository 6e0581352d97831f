/* The `reach` table: the boards, and pcPotential for each of their states. */
#include "builder/lookup/layers.h"
#include "builder/lookup/saved_listing.h"
#include "query/lookup/live.h"

enum { BLOCK_BYTES = 1200 };

static void pack(word_span words, int to_go, byte_buffer *out)
{
    (void)to_go;
    reach_record record;
    memcpy(&record, words.words, sizeof record);
    reach_record_pack(&record, out);
}

static pc_status count_states(const solved_layer *layer, size_t boards, job *work, uint64_t *states,
                              pc_error *error)
{
    uint16_t *of_records = job_alloc(work, layer->records.count, sizeof *of_records, error);
    if (!of_records)
        return PC_ERR_MEMORY;
    for (uint32_t number = 0; number < layer->records.count; number++) {
        reach_record record = reach_record_in(&layer->records, number);
        of_records[number] = (uint16_t)reach_record_count(&record);
    }
    for (size_t i = 0; i < boards; i++)
        *states += of_records[layer->of_boards[i]];
    job_free(of_records);
    return PC_OK;
}

static pc_status solve_and_write(table_build *build, board_graph *graph, solved_layer *layers,
                                 pc_error *error)
{
    job *work = build_job(build);
    layer_totals totals = {0};
    uint64_t states = 0;
    for (int to_go = 0; to_go <= graph->to_go; to_go++) {
        const graph_layer *boards = &graph->layers[to_go];
        solved_layer *layer = &layers[to_go];
        build_stage(build, "potential");
        bool found;
        TRY(layer_restore(build, layer, to_go, boards->count, &found, error));
        if (!found)
            TRY(layer_solve(graph, layers, to_go, reach_recurrence, build_prunes(build), work,
                            error));
        if (!found)
            TRY(layer_save(build, layer, to_go, boards->count, error));
        if (to_go) {
            solved_layer_free(layer - 1);
            TRY(count_states(layer, boards->count, work, &states, error));
        }
        TRY(layer_write(build, boards, layer, to_go, pack, BLOCK_BYTES, &totals, error));
    }
    TRY(layer_totals_write(build, &totals, error));
    table_writer *writer;
    TRY(build_writer(build, &writer, error));
    return table_write_fact(writer, "reachable_states", states, error);
}

static pc_status run(table_build *build, pc_error *error)
{
    board_graph graph;
    solved_layer layers[PC_MAX_TO_GO + 1] = {0};
    build_stage(build, "boards");
    pc_status status = build_list_boards(build, &graph, error);
    if (status == PC_OK)
        status = solve_and_write(build, &graph, layers, error);
    for (int to_go = 0; to_go <= graph.to_go; to_go++)
        solved_layer_free(&layers[to_go]);
    graph_free(&graph);
    return status;
}

static pc_status check_board(const layered_table *layers, pc_session *live, bitboard board,
                             uint32_t number, bool *agrees, pc_error *error)
{
    reach_record stored, fresh;
    TRY(reach_table_record((const reach_table *)layers, session_reader(live),
                           board_to_go(board, layers->lines), number, &stored, error));
    TRY(live_reach(live, board, layers->lines, &fresh, error));
    *agrees = memcmp(&stored, &fresh, sizeof fresh) == 0;
    return PC_OK;
}

static pc_status check_sample(const table *file, pc_session *live, size_t samples, pc_error *error)
{
    return layers_check_sample(file, live, samples, check_board, error);
}

const table_kind reach_kind = {
    .name = REACH_KIND,
    .revision = REACH_REVISION,
    .full_table_needs = {.least_memory = 1000 << 20, .disk = 900 << 20},
    .run = run,
    .check_sample = check_sample,
};
