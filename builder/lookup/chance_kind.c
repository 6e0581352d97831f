/* The `chance` table: winning orders up to 6 to go, and above that the counts of solved deals. */
#include <stdio.h>

#include "builder/lookup/layers.h"
#include "builder/lookup/slice.h"
#include "pcbase/potential.h"
#include "query/lookup/orders.h"

enum { BLOCK_BYTES = 900 };

/* A unit takes some seconds: this many boards with 7 to go, and fewer with each piece more. */
enum { UNIT_BOARDS = 16384, COST_GROWTH = 20 };

/* The counts of one layer. A record is its length in bytes, then deal_counts_pack's bytes. */
typedef struct {
    table_build *build;
    const order_sets *sets;
    int to_go;
    size_t unit_boards, first_board;
    byte_buffer *packed;                  /* for each board of the unit */
    uint64_t *workspace[JOB_MAX_THREADS]; /* the orders, then scratch */
    solved_layer result;
    uint32_t collected;
} counting;

static pc_status count_boards(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    counting *layer = context;
    job *work = build_job(layer->build);
    size_t words = orders_words(layer->to_go);
    if (!layer->workspace[worker])
        layer->workspace[worker] =
            job_alloc(work, words + count_all_scratch(layer->to_go), sizeof(uint64_t), error);
    uint64_t *orders = layer->workspace[worker];
    if (!orders)
        return PC_ERR_MEMORY;
    for (size_t i = first; i < end; i++) {
        memset(orders, 0, words * sizeof *orders);
        TRY(order_sets_add(layer->sets, layer->to_go, (uint32_t)(layer->first_board + i), orders,
                           error));
        deal_counts counts;
        TRY(count_all(orders, layer->to_go, orders + words, work, &counts, error));
        layer->packed[i].size = 0;
        deal_counts_pack(&counts, layer->to_go, &layer->packed[i]);
    }
    return PC_OK;
}

static pc_status count_unit(void *context, size_t unit, byte_buffer *out, pc_error *error)
{
    counting *layer = context;
    layer->first_board = unit * layer->unit_boards;
    size_t boards = min_size(layer->unit_boards,
                             order_sets_count(layer->sets, layer->to_go) - layer->first_board);
    if (build_source(layer->build))
        TRY(slice_records(layer->build,
                          layer->sets->graph->layers[layer->to_go].boards + layer->first_board,
                          boards, layer->packed, error));
    else
        TRY(job_for(build_job(layer->build), NULL, boards, boards / 256, count_boards, layer,
                    error));
    for (size_t i = 0; i < boards; i++) {
        uint64_t size = layer->packed[i].size, padding = 0;
        buffer_append(out, &size, sizeof size);
        buffer_append(out, layer->packed[i].data, size);
        buffer_append(out, &padding, -size % sizeof padding);
        out->failed |= layer->packed[i].failed;
    }
    return PC_OK;
}

static pc_status collect_unit(void *context, size_t unit, byte_cursor bytes, pc_error *error)
{
    (void)unit;
    counting *layer = context;
    const uint64_t *words = (const uint64_t *)bytes.at, *end = (const uint64_t *)bytes.end;
    for (word_span record; words < end; words += record.count) {
        record = (word_span){words, 1 + (*words + sizeof *words - 1) / sizeof *words};
        TRY(pool_add(&layer->result.records, record, record_hash(record),
                     build_prunes(layer->build), build_job(layer->build),
                     &layer->result.of_boards[layer->collected++], error));
    }
    return PC_OK;
}

static void pack_counts(word_span record, int to_go, byte_buffer *out)
{
    (void)to_go;
    buffer_append(out, record.words + 1, record.words[0]);
}

static pc_status count_layer(table_build *build, const order_sets *sets, int to_go,
                             layer_totals *totals, pc_error *error)
{
    const graph_layer *boards = &sets->graph->layers[to_go];
    job *work = build_job(build);
    size_t unit_boards = UNIT_BOARDS;
    for (int more = FORK_TO_GO + 1; more < to_go; more++)
        unit_boards = max_size(unit_boards / COST_GROWTH, 1);
    counting layer = {.build = build,
                      .sets = sets,
                      .to_go = to_go,
                      .unit_boards = unit_boards,
                      .packed = job_alloc(work, unit_boards, sizeof(byte_buffer), error),
                      .result.of_boards = job_alloc(work, boards->count, sizeof(uint32_t), error),
                      .result.counts = sets->layers[to_go].counts};
    char name[TABLE_NAME_BYTES];
    snprintf(name, sizeof name, "counts-%d-to-go", to_go);
    build_units units = {name, (boards->count + unit_boards - 1) / unit_boards, count_unit,
                         collect_unit, &layer};
    pc_status status = layer.packed && layer.result.of_boards
                           ? build_run_units(build, &units, error)
                           : PC_ERR_MEMORY;
    if (status == PC_OK)
        status = layer_write(build, boards, &layer.result, to_go, pack_counts, BLOCK_BYTES, totals,
                             error);
    for (size_t i = 0; layer.packed && i < unit_boards; i++)
        buffer_free(&layer.packed[i]);
    for (int i = 0; i < JOB_MAX_THREADS; i++)
        job_free(layer.workspace[i]);
    job_free(layer.packed);
    solved_layer_free(&layer.result);
    return status;
}

static pc_status order_layer(table_build *build, order_sets *sets, int to_go, layer_totals *totals,
                             pc_error *error)
{
    const graph_layer *boards = &sets->graph->layers[to_go];
    solved_layer *layer = &sets->layers[to_go];
    bool found;
    TRY(layer_restore(build, layer, to_go, boards->count, &found, error));
    if (!found) {
        TRY(order_sets_solve_layer(sets, to_go, build_prunes(build), error));
        TRY(layer_save(build, layer, to_go, boards->count, error));
    }
    if (to_go && to_go <= SPARSE_TO_GO)
        solved_layer_free(layer - 1);
    return layer_write(build, boards, layer, to_go, order_record_pack, BLOCK_BYTES, totals, error);
}

static pc_status solve_and_write(table_build *build, order_sets *sets, pc_error *error)
{
    layer_totals totals = {0};
    for (int to_go = 0; to_go <= sets->graph->to_go; to_go++) {
        build_stage(build, to_go <= FORK_TO_GO ? "orders" : "counts");
        if (to_go <= FORK_TO_GO) {
            TRY(order_layer(build, sets, to_go, &totals, error));
        } else {
            TRY(order_sets_solve_layer(sets, to_go, build_prunes(build), error));
            TRY(count_layer(build, sets, to_go, &totals, error));
        }
    }
    return layer_totals_write(build, &totals, error);
}

static pc_status run(table_build *build, pc_error *error)
{
    board_graph graph;
    order_sets *sets = NULL;
    build_stage(build, "load");
    pc_status status = build_load_graph(build, &graph, error);
    if (status == PC_OK)
        status = order_sets_new(&graph, build_job(build), &sets, error);
    if (status == PC_OK)
        status = solve_and_write(build, sets, error);
    order_sets_free(sets);
    graph_free(&graph);
    return status;
}

static pc_status check_root(const table_spec *spec, uint64_t *hash, pc_error *error)
{
    *hash = 0;
    int to_go = board_to_go(spec->root, spec->lines);
    if (to_go > PC_MAX_COUNTED_TO_GO)
        return FAIL(error, PC_ERR_LIMIT,
                    "a chance table's root has at most %d pieces to go, and this one has %d",
                    PC_MAX_COUNTED_TO_GO, to_go);
    return PC_OK;
}

/* The table's counts for all states come bottom up, and the live ones state by state. */
static pc_status check_board(const layered_table *layers, pc_session *live, bitboard board,
                             uint32_t number, bool *agrees, pc_error *error)
{
    deal_counts stored;
    TRY(chance_table_counts((const chance_table *)layers, session_reader(live),
                            board_to_go(board, layers->lines), number, session_job(live), &stored,
                            error));
    *agrees = true;
    pc_state state = {.board = board_public(board, layers->lines)};
    for (state.bag = 1; state.bag <= PC_FULL_BAG; state.bag++)
        for (state.held = 0; state.held < PC_PIECES; state.held++) {
            pc_chance fresh;
            TRY(pc_potential(live, &state, &fresh, error));
            *agrees &= fresh.solved == stored.solved[state.bag][state.held];
        }
    return PC_OK;
}

static pc_status check_sample(const table *file, pc_session *live, size_t samples, pc_error *error)
{
    return layers_check_sample(file, live, samples, check_board, error);
}

const table_kind chance_kind = {
    .name = CHANCE_KIND,
    .revision = CHANCE_REVISION,
    .parents = (const char *const[]){REACH_KIND, NULL},
    .full_table_needs = {.least_memory = UINT64_C(2500) << 20, .disk = UINT64_C(3000) << 20},
    .inputs = check_root,
    .run = run,
    .check_sample = check_sample,
};
