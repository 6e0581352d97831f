/* The `openers` table: every four-piece setup is weighed, one family of pieces at a time. */
#include "builder/openers/memorise.h"
#include "game/support/random.h"
#include "pcbase/solve.h"
#include "query/openers/advice_table.h"
#include "query/openers/deals.h"
#include "schema/records.h"

enum { SETS_A_BLOCK = PC_PIECES + 1 };

typedef struct {
    table_build *build;
    family_context context;
    best_opening best[START_COUNT];
    uint8_t ease[START_COUNT];
    byte_buffer nominees;
    memorised_set sets[LEFTOVER_NUMBERS];
} openers_build;

static pc_status weigh_family(void *context, size_t unit, byte_buffer *out, pc_error *error)
{
    const openers_build *state = context;
    byte_buffer nominees = {0}, winners = {0};
    pc_status status =
        family_best(&state->context, &state->context.families[unit], &winners, &nominees, error);
    buffer_put_varint(out, nominees.size / sizeof(nominee));
    buffer_append(out, nominees.data, nominees.size);
    buffer_append(out, winners.data, winners.size);
    out->failed |= nominees.failed || winners.failed;
    buffer_free(&nominees);
    buffer_free(&winners);
    return status;
}

static pc_status keep_winners(void *context, size_t unit, byte_cursor bytes, pc_error *error)
{
    openers_build *state = context;
    size_t size = cursor_varint(&bytes) * sizeof(nominee);
    const uint8_t *nominees = cursor_take(&bytes, size);
    buffer_append(&state->nominees, nominees, bytes.failed ? 0 : size);
    while (cursor_left(&bytes) && !bytes.failed) {
        start_winner winner;
        cursor_read(&bytes, &winner, sizeof winner);
        uint32_t start = winner.start % START_COUNT;
        if ((winner.best.solved << 8 | winner.ease) >
            (state->best[start].solved << 8 | state->ease[start])) {
            state->best[start] = winner.best;
            state->ease[start] = winner.ease;
        }
    }
    if (bytes.failed)
        return FAIL(error, PC_ERR_CORRUPT, "the unit of family %zu is cut short", unit);
    return state->nominees.failed ? FAIL_MEMORY(error) : PC_OK;
}

/* A unit is one bag: its sets with each piece twice, and with none. */
static pc_status choose_sets(void *context, size_t unit, byte_buffer *out, pc_error *error)
{
    const openers_build *state = context;
    nominee_list nominees = {(const nominee *)state->nominees.data,
                             state->nominees.size / sizeof(nominee),
                             build_spec(state->build)->lines, state->context.to_go};
    pc_bag bag = (pc_bag)(unit + 1);
    for (int twice = 0; twice <= PC_NO_PIECE; twice++) {
        memorised_set set = {0};
        if (twice == PC_NO_PIECE || (bag_has(bag, twice) && bag != PC_FULL_BAG))
            TRY(memorise(build_session(state->build), &nominees, bag, twice, &set, error));
        buffer_append(out, &set, sizeof set);
    }
    return PC_OK;
}

static pc_status keep_sets(void *context, size_t unit, byte_cursor bytes, pc_error *error)
{
    openers_build *state = context;
    cursor_read(&bytes, &state->sets[leftover_number((pc_bag)(unit + 1), 0)],
                SETS_A_BLOCK * sizeof(memorised_set));
    return bytes.failed ? FAIL(error, PC_ERR_CORRUPT, "a unit of sets is cut short") : PC_OK;
}

static void give_starts(const void *context, uint32_t block, byte_buffer *out)
{
    const openers_build *state = context;
    buffer_append(out, &state->best[(size_t)block * OPENERS_BLOCK_STARTS],
                  OPENERS_BLOCK_STARTS * sizeof(best_opening));
}

static void give_set(const void *context, uint32_t number, byte_buffer *out)
{
    const openers_build *state = context;
    buffer_append(out, &state->sets[number], sizeof(memorised_set));
}

static pc_status write_table(const openers_build *state, pc_error *error)
{
    uint64_t certain = 0;
    for (uint32_t start = 0; start < START_COUNT; start++)
        certain += state->best[start].solved ==
                   bag_deal_count(start_numbered(start).bag, state->context.to_go - 2);
    table_writer *writer = NULL;
    TRY(build_writer(state->build, &writer, error));
    TRY(table_write_fact(writer, "starts", START_COUNT, error));
    TRY(table_write_fact(writer, "certain-starts", certain, error));
    TRY(table_write_section(writer, OPENERS_STARTS_SECTION, START_COUNT / OPENERS_BLOCK_STARTS,
                            give_starts, state, error));
    return records_write(writer, OPENERS_SETS_SECTION, LEFTOVER_NUMBERS, SETS_A_BLOCK, give_set,
                         state, error);
}

static pc_status weigh_and_write(openers_build *state, pc_error *error)
{
    table_build *build = state->build;
    TRY(families_list(&state->context, build, error));
    TRY(build_run_units(
        build, &(build_units){"families", FAMILIES, weigh_family, keep_winners, state}, error));
    build_stage(build, "sets");
    TRY(build_run_units(build, &(build_units){"sets", PC_FULL_BAG, choose_sets, keep_sets, state},
                        error));
    build_stage(build, "write");
    return write_table(state, error);
}

static pc_status run(table_build *build, pc_error *error)
{
    openers_build *state = job_alloc(build_job(build), 1, sizeof *state, error);
    if (!state)
        return PC_ERR_MEMORY;
    state->build = build;
    pc_status status = weigh_and_write(state, error);
    families_free(&state->context);
    buffer_free(&state->nominees);
    job_free(state);
    return status;
}

static pc_status check_inputs(const table_spec *spec, uint64_t *hash, pc_error *error)
{
    *hash = 0;
    return families_check_spec(spec, error);
}

/* Solves the stored setup afresh, on the queues that follow the start. */
static pc_status recount(pc_session *live, int lines, const game_start *start, best_opening stored,
                         pc_chance *chance, pc_error *error)
{
    pc_piece known[] = {stored.kept, start->queue[OPENING_PIECES],
                        start->queue[OPENING_PIECES + 1]};
    pc_pattern *rest = NULL;
    TRY(deal_of_known(known, COUNT_OF(known), start->bag, board_to_go(stored.board, lines) + 1,
                      &rest, error));
    pc_percent_answer answer = {0};
    pc_status status =
        pc_percent(live, &(pc_percent_question){board_public(stored.board, lines), .pattern = rest},
                   &answer, error);
    *chance = (pc_chance){answer.solved.queues, answer.total.queues};
    pc_pattern_free(rest);
    return status;
}

static pc_status check_sample(const table *file, pc_session *live, size_t samples, pc_error *error)
{
    uint64_t seed = table_content_hash(file);
    for (size_t i = 0; i < samples; i++) {
        uint32_t number = (uint32_t)random_below(&seed, START_COUNT);
        game_start start = start_numbered(number);
        best_opening stored;
        pc_chance chance = {0};
        TRY(openers_read_start(file, session_reader(live), number, &stored, error));
        if (stored.solved)
            TRY(recount(live, table_identity_of(file)->lines, &start, stored, &chance, error));
        if (chance.solved != stored.solved)
            return FAIL(error, PC_ERR_CORRUPT, "%s is damaged: start %u has the wrong count",
                        table_path(file), number);
    }
    return PC_OK;
}

const table_kind openers_kind = {
    .name = OPENERS_KIND,
    .revision = OPENERS_REVISION,
    .parents = (const char *const[]){"chance", NULL},
    .follower = ADVICE_KIND,
    .full_table_needs = {.least_memory = 512 << 20, .disk = 128 << 20},
    .inputs = check_inputs,
    .run = run,
    .check_sample = check_sample,
};
