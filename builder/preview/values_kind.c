/* The `values` table: chance and expected score with no preview, for every board of `reach`. */
#include "builder/preview/kinds.h"
#include "builder/preview/value_pass.h"
#include "game/notation/scoring/scoring_file.h"
#include "game/support/random.h"
#include "query/preview/tables/values.h"
#include "schema/board_index.h"

/* A lookup reads many classes from all over the table, so their blocks are small. */
enum { CLASSES_A_BLOCK = 8, ROWS_A_BLOCK = 2, MOST_CHECKED_TO_GO = 7 };

typedef struct {
    table_build *build;
    table_writer *writer;
    class_graph classes;
    value_plan plan;
} values_build;

typedef struct {
    const class_layer *graph;
    const planned_layer *planned;
} layer_source;

static uint32_t record_of(const planned_layer *layer, uint32_t number)
{
    uint32_t low = 0;
    for (uint32_t high = layer->stored_count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(layer->stored[middle] <= number ? &low : &high) = middle;
    }
    return layer->first_record + low;
}

static void class_record(const void *context, uint32_t number, byte_buffer *out)
{
    const layer_source *layer = context;
    const planned_class *planned = &layer->planned->classes[number];
    stored_rows rows = {0};
    if (planned->stored)
        rows = (stored_rows){planned->streaks, record_of(layer->planned, number), planned->traits};
    const uint32_t *first = &layer->graph->first[number];
    class_encode(rows, layer->graph->edges + first[0], first[1] - first[0], out);
}

static pc_status write_classes(values_build *state, const board_graph *boards, pc_error *error)
{
    for (int to_go = 1; to_go <= boards->to_go; to_go++) {
        class_layer *graph = &state->classes.layers[to_go];
        TRY(board_index_write(state->writer, to_go, boards->layers[to_go].boards, graph->of_board,
                              boards->layers[to_go].count, error));
        job_free(graph->of_board);
        graph->of_board = NULL;
        char name[TABLE_NAME_BYTES];
        classes_name(to_go, name);
        layer_source source = {graph, &state->plan.layers[to_go]};
        TRY(records_write(state->writer, name, graph->count, CLASSES_A_BLOCK, class_record, &source,
                          error));
    }
    TRY(write_pruning_facts(state->writer, &state->classes, error));
    TRY(table_write_fact(state->writer, "stored_classes", state->plan.records, error));
    return table_write_note(state->writer, "point-unit", &state->plan.point_unit,
                            sizeof state->plan.point_unit, error);
}

static pc_status compute_unit(void *context, size_t unit, byte_buffer *out, pc_error *error)
{
    values_build *state = context;
    return value_pass(&state->plan, (value_kind)(unit / PHASES), (int)(unit % PHASES),
                      build_job(state->build), out, error);
}

static void rows_record(const void *context, uint32_t number, byte_buffer *out)
{
    const uint8_t *record = ((const uint8_t *const *)context)[number];
    buffer_append(out, record + sizeof(uint32_t), load_u32(record));
}

static pc_status collect_unit(void *context, size_t unit, byte_cursor bytes, pc_error *error)
{
    values_build *state = context;
    uint32_t count = state->plan.records;
    const uint8_t **records =
        (const uint8_t **)job_alloc(build_job(state->build), count + 1, sizeof *records, error);
    if (!records)
        return PC_ERR_MEMORY;
    for (uint32_t i = 0; i < count && !bytes.failed; i++) {
        records[i] = bytes.at;
        uint32_t size;
        cursor_read(&bytes, &size, sizeof size);
        cursor_take(&bytes, size);
    }
    char name[TABLE_NAME_BYTES];
    rows_name((value_kind)(unit / PHASES), (int)(unit % PHASES), name);
    pc_status status =
        bytes.failed || cursor_left(&bytes) > 0
            ? FAIL(error, PC_ERR_CORRUPT, "unit %zu of values does not fit this build", unit)
            : records_write(state->writer, name, count, ROWS_A_BLOCK, rows_record,
                            (const void *)records, error);
    job_free((void *)records);
    return status;
}

static pc_status prepare(values_build *state, board_graph *boards, pc_error *error)
{
    scoring constants;
    TRY(scoring_load(NULL, &constants, error));
    TRY(build_classes(state->build, true, boards, &state->classes, error));
    TRY(value_plan_make(&state->plan, &state->classes, &constants, build_job(state->build), error));
    build_stage(state->build, "write");
    TRY(build_writer(state->build, &state->writer, error));
    return write_classes(state, boards, error);
}

static pc_status run(table_build *build, pc_error *error)
{
    values_build state = {.build = build};
    board_graph boards = {0};
    pc_status status = prepare(&state, &boards, error);
    graph_free(&boards);
    if (status == PC_OK) {
        build_stage(build, "phases");
        /* Pruning changes the classes that a unit's bytes are about. */
        build_units units = {build_prunes(build) ? "phases" : "unpruned-phases",
                             (size_t)VALUE_KINDS * PHASES, compute_unit, collect_unit, &state};
        status = build_run_units(build, &units, error);
    }
    value_plan_free(&state.plan);
    class_graph_free(&state.classes);
    return status;
}

static pc_status inputs(const table_spec *spec, uint64_t *hash, pc_error *error)
{
    scoring constants;
    TRY(scoring_load(NULL, &constants, error));
    *hash = scoring_hash(&constants);
    return value_sums_fit(&constants, board_to_go(spec->root, spec->lines), spec->lines, error);
}

/* Walks from the root by random placements that the table knows, and checks where it ends. */
static pc_status check_walk(const table *file, pc_session *live, uint64_t *seed, pc_error *error)
{
    const table_identity *identity = table_identity_of(file);
    const mover *moves;
    TRY(session_mover(live, identity->lines, &moves, error));
    values_question question = {.board = identity->root,
                                .lines = identity->lines,
                                .bag = (pc_bag)(1 + random_below(seed, PC_FULL_BAG)),
                                .held = (pc_piece)random_below(seed, PC_PIECES + 1),
                                .combo = (int32_t)random_below(seed, 3),
                                .back_to_back = random_below(seed, 2)};
    int goal = MOST_CHECKED_TO_GO - (int)random_below(seed, 3);
    bool found;
    pc_blind_value stored = {0};
    TRY(values_read(live, file, &question, &found, &stored, error));
    while (found && board_to_go(question.board, question.lines) > goal) {
        placement placed[MAX_PLACEMENTS];
        int count = mover_placements(moves, question.board, (pc_piece)random_below(seed, PC_PIECES),
                                     false, placed);
        values_question next = question;
        bool known = false;
        if (count > 0) {
            next.board = board_settle(next.board | placed[random_below(seed, count)].cells);
            TRY(values_read(live, file, &next, &known, &stored, error));
        }
        if (known)
            question = next;
        else if (random_below(seed, 1000) == 0)
            break;
    }
    pc_blind_value searched;
    TRY(values_search(live, &question, &searched, error));
    if (stored.solved != searched.solved || stored.points != searched.points)
        return FAIL(error, PC_ERR_CORRUPT, "%s: a value differs from a fresh search",
                    table_path(file));
    return PC_OK;
}

static pc_status check_sample(const table *file, pc_session *live, size_t samples, pc_error *error)
{
    uint64_t seed = table_content_hash(file);
    for (size_t done = 0; done < samples; done++)
        TRY(check_walk(file, live, &seed, error));
    return PC_OK;
}

const table_kind values_kind = {
    .name = "values",
    .revision = VALUES_REVISION,
    .parents = (const char *const[]){"reach", NULL},
    .full_table_needs = {.least_memory = UINT64_C(7) << 30, .disk = UINT64_C(5) << 30},
    .inputs = inputs,
    .run = run,
    .check_sample = check_sample,
};
