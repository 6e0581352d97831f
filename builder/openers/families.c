#include "builder/openers/families.h"

#include <stdlib.h>

#include "query/lookup/orders.h"
#include "query/openers/setup_search.h"

enum { LEAST_TO_GO = 8, MOST_TO_GO = 10, BOARDS_A_TASK = 256 };

pc_status families_check_spec(const table_spec *spec, pc_error *error)
{
    int to_go = board_to_go(spec->root, spec->lines);
    if (spec->lines > NARROW_LINES || to_go < LEAST_TO_GO || to_go > MOST_TO_GO)
        return FAIL(error, PC_ERR_LIMIT,
                    "an %s table needs at most %d lines and %d to %d pieces to go",
                    spec->kind->name, NARROW_LINES, LEAST_TO_GO, MOST_TO_GO);
    return PC_OK;
}

static pc_status keep_family(void *kept, int worker, const setup_family *family, pc_error *error)
{
    (void)worker;
    family_context *context = kept;
    buildable *boards = job_alloc(context->work, family->boards.count, sizeof *boards, error);
    if (!boards)
        return PC_ERR_MEMORY;
    for (uint32_t i = 0; i < family->boards.count; i++)
        boards[i] = (buildable){family_board(family, i), *family_orders(family, i)};
    qsort(boards, family->boards.count, sizeof *boards, compare_u64);
    context->families[family->number] =
        (opening_family){family->pieces, boards, family->boards.count};
    return PC_OK;
}

pc_status families_list(family_context *context, table_build *build, pc_error *error)
{
    const table_spec *spec = build_spec(build);
    pc_session *session = build_session(build);
    const chance_table *chance = NULL;
    TRY(chance_table_holding(session, spec->root, spec->lines, &chance, error));
    if (!chance)
        return FAIL(error, PC_ERR_INPUT, "the root has no perfect clear");
    context->orders.layers = &chance->layers;
    context->to_go = board_to_go(spec->root, spec->lines) - OPENING_PIECES;
    context->work = build_job(build);
    build_stage(build, "list");
    for (int bag = 1; bag <= PC_FULL_BAG; bag++)
        for (int held = 0; held < PC_PIECES; held++)
            TRY(hands_deal(&context->hands, held, bag, context->work, error));
    setup_search search = {.root = (uint64_t)spec->root,
                           .pieces = OPENING_PIECES,
                           .visit = keep_family,
                           .context = context};
    TRY(session_mover(session, spec->lines, &search.moves, error));
    TRY(setup_search_run(&search, context->work, error));
    build_stage(build, "weigh");
    return context->to_go == FORK_TO_GO
               ? order_store_load(&context->orders, session_reader(session), context->work, error)
               : PC_OK;
}

void families_free(family_context *context)
{
    for (int i = 0; i < FAMILIES; i++)
        job_free(context->families[i].boards);
    order_store_free(&context->orders);
    job_free(context->hands.items);
    *context = (family_context){0};
}

typedef struct {
    const family_context *context;
    const opening_family *family;
    board_visitor *visit;
    void *visit_context;
    table_reader *readers[JOB_MAX_THREADS];
    uint64_t *words; /* for each worker, the orders and then the scratch space */
} family_walk;

static pc_status visit_boards(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    family_walk *walk = context;
    size_t words = orders_words(walk->context->to_go);
    if (!walk->readers[worker])
        walk->readers[worker] = table_reader_new();
    if (!walk->readers[worker])
        return FAIL_MEMORY(error);
    stored_orders orders = {&walk->context->orders, walk->readers[worker],
                            .words = walk->words + (size_t)worker * (PC_PIECES + 1) * words};
    for (size_t place = first; place < end; place++) {
        bool present = false;
        TRY(stored_orders_find(&orders, walk->family->boards[place].board, &present, error));
        if (!present)
            continue;
        TRY(stored_orders_read(&orders, PC_FULL_BAG, error));
        TRY(walk->visit(walk->visit_context, worker, place, orders.words, orders.words + words,
                        error));
    }
    return PC_OK;
}

pc_status family_visit(const family_context *context, const opening_family *family,
                       board_visitor *visit, void *visit_context, pc_error *error)
{
    job *work = context->work;
    family_walk walk = {context, family, visit, .visit_context = visit_context};
    walk.words = job_alloc(work, (size_t)work->limits.threads * (PC_PIECES + 1),
                           orders_words(context->to_go) * sizeof *walk.words, error);
    if (!walk.words)
        return PC_ERR_MEMORY;
    pc_status status =
        job_for(work, NULL, family->count, BOARDS_A_TASK, visit_boards, &walk, error);
    for (int worker = 0; worker < work->limits.threads; worker++)
        table_reader_free(walk.readers[worker]);
    job_free(walk.words);
    return status;
}
