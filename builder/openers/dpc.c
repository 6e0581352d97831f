/* The search: every shape that enough orders can build, then the clear of each board they leave. */
#include "builder/openers/dpc.h"

#include <stdlib.h>

#include "builder/openers/bag_clear.h"
#include "builder/openers/dpc_shapes.h"
#include "builder/openers/full_only.h"
#include "game/support/random.h"
#include "query/openers/book.h"
#include "query/openers/opener_tables.h"
#include "schema/records.h"

enum { SLOTS_A_UNIT = 8, STACKS_A_UNIT = 512, ORDER_WORDS = 80 };

static const dpc_scope standard_scope = {2, BAG_ORDERS / 10, BAG_ORDERS * 9 / 10, 0,
                                         MAX_SPIN_SLOTS};

typedef struct {
    const dpc_scope *scope;
    job *work;
    spin_slot slots[MAX_SPIN_SLOTS];
    size_t end_slot;
    queue_set queues[PC_PIECES];
    assembler *makers[JOB_MAX_THREADS];
    bag_clearer *clearers[JOB_MAX_THREADS];
    size_t unit_start;
    byte_buffer found[SLOTS_A_UNIT];
    bag_clear_figures cleared[STACKS_A_UNIT];
    key_set shapes, stacks;
    bag_clear_figures *figures; /* of each stack */
    dpc_setup *kept;
} dpc_search;

typedef struct {
    const dpc_search *search;
    assembler *maker;
    byte_buffer *out;
} slot_visit;

pc_status dpc_queues(queue_set *queues, pc_piece leftover, job *work, pc_error *error)
{
    pc_piece pieces[BAG_ORDERS][DPC_PIECES];
    for (uint32_t i = 0; i < BAG_ORDERS; i++) {
        pieces[i][0] = leftover;
        bag_order_numbered(i, &pieces[i][1]);
    }
    return queue_set_of_pieces(queues, &pieces[0][0], BAG_ORDERS, DPC_PIECES, true, work, error);
}

pc_status dpc_serve(assembler *maker, const tiling *shape, const queue_set *queues,
                    uint64_t *served, pc_error *error)
{
    memset(served, 0, queues->words * sizeof *served);
    TRY(assembler_load(maker, shape, DPC_CONDITIONS, error));
    return assembler_can_build(maker) ? assembler_serve(maker, queues, served, error) : PC_OK;
}

pc_piece dpc_leftover_of(const dpc_setup *setup)
{
    pc_piece piece = 0;
    while (piece + 1 < PC_PIECES && setup->tiles[piece + 1] >> DPC_PIECE_SHIFT != piece)
        piece++;
    return piece;
}

static uint64_t stack_left(const dpc_setup *setup)
{
    tiling shape = dpc_tiling(setup);
    return (uint64_t)stack_of(tiling_cells(&shape));
}

static pc_status try_shape(void *context, const tiling *shape, pc_piece leftover, pc_error *error)
{
    const slot_visit *visit = context;
    uint64_t served[ORDER_WORDS];
    TRY(dpc_serve(visit->maker, shape, &visit->search->queues[leftover], served, error));
    dpc_setup setup = {.build = (uint32_t)bitset_count(served, ORDER_WORDS)};
    if (setup.build < visit->search->scope->least_build)
        return PC_OK;
    for (int i = 0; i < DPC_PIECES; i++)
        setup.tiles[i] = (uint64_t)shape->tiles[i].cells | (uint64_t)shape->tiles[i].piece
                                                               << DPC_PIECE_SHIFT;
    qsort(setup.tiles, DPC_PIECES, sizeof *setup.tiles, compare_u64);
    buffer_append(visit->out, &setup, sizeof setup);
    return visit->out->failed ? FAIL_MEMORY(error) : job_check(visit->search->work, error);
}

static pc_status search_slots(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    dpc_search *search = context;
    for (size_t i = first; i < end; i++) {
        slot_visit visit = {search, search->makers[worker], &search->found[i]};
        visit.out->size = 0;
        TRY(dpc_shapes(&search->slots[search->unit_start + i], search->scope->covered, try_shape,
                       &visit, error));
    }
    return PC_OK;
}

static pc_status find_shapes(void *context, size_t unit, byte_buffer *out, pc_error *error)
{
    dpc_search *search = context;
    search->unit_start = search->scope->first_slot + unit * SLOTS_A_UNIT;
    size_t count = min_size(SLOTS_A_UNIT, search->end_slot - search->unit_start);
    TRY(job_for(search->work, NULL, count, 1, search_slots, search, error));
    for (size_t i = 0; i < count; i++)
        buffer_append(out, search->found[i].data, search->found[i].size);
    return PC_OK;
}

/* A shape with two Ts may come from two slots. */
static pc_status keep_shapes(void *context, size_t unit, byte_cursor bytes, pc_error *error)
{
    (void)unit;
    dpc_search *search = context;
    for (uint32_t number = 0; cursor_left(&bytes) >= sizeof(dpc_setup);) {
        dpc_setup setup;
        cursor_read(&bytes, &setup, sizeof setup);
        uint64_t stack = stack_left(&setup);
        TRY(key_set_add(&search->shapes, &setup, sizeof setup, &number, search->work, error));
        TRY(key_set_add(&search->stacks, &stack, sizeof stack, &number, search->work, error));
    }
    return PC_OK;
}

static pc_status clear_stacks(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    dpc_search *search = context;
    for (size_t i = first; i < end; i++) {
        uint32_t number = (uint32_t)(search->unit_start + i);
        uint64_t stack = load_u64(key_set_key(&search->stacks, number, sizeof stack));
        TRY(bag_clear(search->clearers[worker], stack, search->scope->least_clear,
                      &search->cleared[i], error));
    }
    return PC_OK;
}

static pc_status find_clears(void *context, size_t unit, byte_buffer *out, pc_error *error)
{
    dpc_search *search = context;
    search->unit_start = unit * STACKS_A_UNIT;
    size_t count = min_size(STACKS_A_UNIT, search->stacks.count - search->unit_start);
    TRY(job_for(search->work, NULL, count, 4, clear_stacks, search, error));
    for (size_t i = 0; i < count; i++) {
        buffer_put_varint(out, search->cleared[i].solved);
        buffer_put_varint(out, search->cleared[i].points);
    }
    return PC_OK;
}

static pc_status keep_clears(void *context, size_t unit, byte_cursor bytes, pc_error *error)
{
    dpc_search *search = context;
    size_t first = unit * STACKS_A_UNIT;
    for (size_t i = first; i < min_size(first + STACKS_A_UNIT, search->stacks.count); i++) {
        search->figures[i].solved = (uint32_t)cursor_varint(&bytes);
        search->figures[i].points = cursor_varint(&bytes);
    }
    return bytes.failed ? FAIL(error, PC_ERR_CORRUPT, "a unit of clears is cut short") : PC_OK;
}

static pc_status write_cleared(table_build *build, dpc_search *search, pc_error *error)
{
    size_t count = 0;
    for (uint32_t i = 0; i < search->shapes.count; i++) {
        dpc_setup *setup = &search->kept[count];
        memcpy(setup, key_set_key(&search->shapes, i, sizeof *setup), sizeof *setup);
        uint64_t stack = stack_left(setup);
        bag_clear_figures clear =
            search->figures[key_set_find(&search->stacks, &stack, sizeof stack)];
        setup->solved = clear.solved;
        setup->points = clear.points;
        count += clear.solved >= search->scope->least_clear;
    }
    table_writer *writer = NULL;
    TRY(build_writer(build, &writer, error));
    TRY(table_write_fact(writer, "shapes", search->shapes.count, error));
    TRY(table_write_fact(writer, "boards", search->stacks.count, error));
    return dpc_write(build, search->kept, count, error);
}

static pc_status search_and_write(table_build *build, dpc_search *search, pc_error *error)
{
    for (int leftover = 0; leftover < PC_PIECES; leftover++)
        TRY(dpc_queues(&search->queues[leftover], leftover, search->work, error));
    for (int worker = 0; worker < search->work->limits.threads; worker++) {
        TRY(assembler_new(build_session(build), &search->makers[worker], error));
        TRY(bag_clearer_new(build_session(build), &search->clearers[worker], error));
    }
    search->end_slot = min_size(spin_slots(search->slots), search->scope->end_slot);
    size_t units = (search->end_slot - search->scope->first_slot + SLOTS_A_UNIT - 1) / SLOTS_A_UNIT;
    build_stage(build, "shapes");
    TRY(build_run_units(build, &(build_units){"shapes", units, find_shapes, keep_shapes, search},
                        error));
    search->figures = job_alloc(search->work, search->stacks.count, sizeof *search->figures, error);
    search->kept = job_alloc(search->work, search->shapes.count, sizeof *search->kept, error);
    if (!search->figures || !search->kept)
        return PC_ERR_MEMORY;
    units = (search->stacks.count + STACKS_A_UNIT - 1) / STACKS_A_UNIT;
    build_stage(build, "clears");
    TRY(build_run_units(build, &(build_units){"clears", units, find_clears, keep_clears, search},
                        error));
    build_stage(build, "write");
    return write_cleared(build, search, error);
}

pc_status dpc_build_within(table_build *build, const dpc_scope *scope, pc_error *error)
{
    dpc_search *search = job_alloc(build_job(build), 1, sizeof *search, error);
    if (!search)
        return PC_ERR_MEMORY;
    search->scope = scope;
    search->work = build_job(build);
    pc_status status = search_and_write(build, search, error);
    for (int i = 0; i < PC_PIECES; i++)
        queue_set_free(&search->queues[i]);
    for (int i = 0; i < JOB_MAX_THREADS; i++) {
        assembler_free(search->makers[i]);
        bag_clearer_free(search->clearers[i]);
    }
    for (int i = 0; i < SLOTS_A_UNIT; i++)
        buffer_free(&search->found[i]);
    key_set_free(&search->shapes);
    key_set_free(&search->stacks);
    job_free(search->figures);
    job_free(search->kept);
    job_free(search);
    return status;
}

static pc_status run(table_build *build, pc_error *error)
{
    return dpc_build_within(build, &standard_scope, error);
}

static pc_status check_inputs(const table_spec *spec, uint64_t *hash, pc_error *error)
{
    TRY(spec_is_full(spec, error));
    return shipped_scoring_hash(hash, error);
}

static pc_status check_setup(pc_session *live, bag_clearer *clearer, const dpc_setup *stored,
                             bool *same, pc_error *error)
{
    assembler *maker = NULL;
    bag_clear_figures clear;
    TRY(session_assembler(live, &maker, error));
    TRY(bag_clear(clearer, stack_left(stored), 1, &clear, error));
    queue_set queues;
    uint64_t served[ORDER_WORDS] = {0};
    tiling shape = dpc_tiling(stored);
    pc_status status = dpc_queues(&queues, dpc_leftover_of(stored), session_job(live), error);
    if (status == PC_OK)
        status = dpc_serve(maker, &shape, &queues, served, error);
    queue_set_free(&queues);
    *same = stored->build == bitset_count(served, ORDER_WORDS) && stored->solved == clear.solved &&
            stored->points == clear.points;
    return status;
}

static pc_status check_sample(const table *file, pc_session *live, size_t samples, pc_error *error)
{
    record_store store;
    bag_clearer *clearer = NULL;
    TRY(records_open(file, DPC_SETUPS_SECTION, &store, error));
    TRY(bag_clearer_new(live, &clearer, error));
    uint64_t seed = table_content_hash(file);
    pc_status status = PC_OK;
    for (size_t i = 0; status == PC_OK && i < min_size(samples, store.count); i++) {
        uint32_t number = (uint32_t)random_below(&seed, store.count);
        dpc_setup stored;
        bool same = true;
        status = dpc_read_setup(file, session_reader(live), number, &stored, error);
        if (status == PC_OK)
            status = check_setup(live, clearer, &stored, &same, error);
        if (status == PC_OK && !same)
            status = section_malformed(store.section, number / store.per_block, error);
    }
    bag_clearer_free(clearer);
    return status;
}

const table_kind dpc_kind = {
    .name = DPC_KIND,
    .revision = DPC_REVISION,
    .full_table_needs = {.least_memory = 128 << 20, .disk = 16 << 20},
    .inputs = check_inputs,
    .run = run,
    .check_sample = check_sample,
};
