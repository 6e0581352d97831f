/* The `leftovers` table: the see-7 chance of the next perfect clear, averaged over its queue. */
#include "builder/preview/kinds.h"
#include "game/support/random.h"

/* deal_queues calls this for each way to finish a queue from its bag. */
typedef pc_status start_visitor(void *context, const game_start *start, pc_error *error);

static pc_status deal_queues(game_start start, int dealt, start_visitor *visit, void *context,
                             pc_error *error)
{
    if (dealt == START_QUEUE)
        return visit(context, &start, error);
    pc_bag bag = start.bag;
    for (int piece = 0; piece < PC_PIECES; piece++) {
        if (!bag_has(bag, piece))
            continue;
        start.queue[dealt] = (pc_piece)piece;
        start.bag = bag_deal(bag, piece);
        TRY(deal_queues(start, dealt + 1, visit, context, error));
    }
    return PC_OK;
}

typedef struct {
    const table *starts; /* NULL to search */
    pc_session *session;
    pc_board board;
    uint32_t solved;
} leftover_sum;

static pc_status add_stored(void *context, const game_start *start, pc_error *error)
{
    leftover_sum *sum = context;
    see7_answer answer;
    TRY(see7_read(sum->starts, session_reader(sum->session), start_number(start), &answer, error));
    sum->solved += answer.solved;
    return PC_OK;
}

static pc_status run(table_build *build, pc_error *error)
{
    const table_spec *spec = build_spec(build);
    leftover_sum sum = {.session = build_session(build)};
    TRY(see7_table(sum.session, spec->root, spec->lines, &sum.starts, error));
    if (!sum.starts)
        return FAIL(error, PC_ERR_NO_TABLE, "the see7 table went missing during the build");

    build_stage(build, "means");
    leftover_chances chances;
    for (int held = 0; held < PC_PIECES; held++) {
        TRY(job_check(build_job(build), error));
        for (int bag = 1; bag <= PC_FULL_BAG; bag++) {
            sum.solved = 0;
            TRY(deal_queues((game_start){.held = held, .bag = bag}, 0, add_stored, &sum, error));
            chances.solved[held][bag] = sum.solved;
        }
        chances.solved[held][0] = chances.solved[held][PC_FULL_BAG];
    }
    table_writer *writer;
    TRY(build_writer(build, &writer, error));
    TRY(table_write_fact(writer, "leftovers", (uint64_t)PC_PIECES * PC_FULL_BAG, error));
    return table_write_note(writer, "solved", chances.solved, sizeof chances.solved, error);
}

static pc_status add_searched(void *context, const game_start *start, pc_error *error)
{
    leftover_sum *sum = context;
    pc_choice best;
    TRY(search_start(sum->session, sum->board, start, &best, error));
    sum->solved += (uint32_t)best.value.solved;
    return PC_OK;
}

/* One leftover is already hundreds of searches. Three pieces left in the bag make the quickest:
 * 1,260 queues, each with at most 24 ways to go on. */
static pc_status check_sample(const table *file, pc_session *live, size_t samples, pc_error *error)
{
    (void)samples;
    leftover_chances chances;
    TRY(leftovers_read(file, &chances, error));
    uint64_t seed = table_content_hash(file);
    game_start start = {.held = (pc_piece)random_below(&seed, PC_PIECES)};
    while (bag_size(start.bag) != 3)
        start.bag = (pc_bag)random_below(&seed, PC_FULL_BAG);
    const table_identity *identity = table_identity_of(file);
    leftover_sum sum = {.session = live, .board = board_public(identity->root, identity->lines)};
    TRY(deal_queues(start, 0, add_searched, &sum, error));
    if (sum.solved != chances.solved[start.held][start.bag])
        return FAIL(error, PC_ERR_CORRUPT, "%s: a leftover differs from a fresh search",
                    table_path(file));
    return PC_OK;
}

const table_kind leftovers_kind = {
    .name = "leftovers",
    .revision = LEFTOVERS_REVISION,
    .parents = (const char *const[]){"see7", NULL},
    .full_table_needs = {.least_memory = 64 << 20, .disk = 1 << 20},
    .inputs = see7_check_root,
    .run = run,
    .check_sample = check_sample,
};
