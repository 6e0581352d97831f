/* The `advice` table: every setup is weighed for each hand, and then the chosen ones are scored. */
#include "builder/openers/hand_best.h"
#include "builder/openers/opening_scores.h"
#include "game/support/random.h"
#include "pcbase/potential.h"
#include "query/openers/advice_table.h"
#include "query/openers/opener_tables.h"

enum { SCORE_UNITS = 64, SAMPLE_TRIES = 1000 };

typedef struct {
    table_build *build;
    family_context context;
    opening_scorer scorer;
    scored_opening *openings; /* numbered as starts, and from START_COUNT on as hands */
    size_t count;
    hand_advice hands[HAND_NUMBERS];
    double scores[START_COUNT];
} advice_build;

static opening_view view_of_hand(uint32_t number)
{
    opening_view view = {.count = HAND_PIECES};
    view.bag = hand_numbered(number, view.pieces);
    return view;
}

static pc_status weigh_family(void *context, size_t unit, byte_buffer *out, pc_error *error)
{
    const advice_build *state = context;
    return hand_best(&state->context, &state->context.families[unit], out, error);
}

/* Ties break as in a ranking: by the lower board, then by the pieces placed. */
static bool is_better(best_opening one, best_opening other)
{
    if (one.solved != other.solved)
        return one.solved > other.solved;
    return one.board != other.board ? one.board < other.board : one.kept > other.kept;
}

static pc_status keep_winners(void *context, size_t unit, byte_cursor bytes, pc_error *error)
{
    advice_build *state = context;
    while (cursor_left(&bytes) && !bytes.failed) {
        hand_winner winner;
        cursor_read(&bytes, &winner, sizeof winner);
        hand_advice *advice = &state->hands[winner.hand % HAND_NUMBERS];
        if (is_better(winner.best, advice->best))
            advice->best = winner.best;
    }
    return bytes.failed ? FAIL(error, PC_ERR_CORRUPT, "the unit of family %zu is cut short", unit)
                        : PC_OK;
}

static pc_status find_openers(table_build *build, const table **file, pc_error *error)
{
    pc_session *session = build_session(build);
    table_identity identity = opener_table_identity(session, OPENERS_KIND, OPENERS_REVISION, 0);
    identity.root = build_spec(build)->root;
    identity.lines = build_spec(build)->lines;
    TRY(base_table(session_base(session), &identity, file, error));
    return *file ? PC_OK : opener_table_missing(session, OPENERS_KIND, error);
}

static pc_status list_openings(advice_build *state, size_t hands, pc_error *error)
{
    const table *file = NULL;
    TRY(find_openers(state->build, &file, error));
    state->openings =
        job_alloc(build_job(state->build), START_COUNT + hands, sizeof *state->openings, error);
    if (!state->openings)
        return PC_ERR_MEMORY;
    for (uint32_t number = 0; number < START_COUNT; number++) {
        game_start start = start_numbered(number);
        best_opening best;
        TRY(openers_read_start(file, session_reader(build_session(state->build)), number, &best,
                               error));
        if (best.solved)
            state->openings[state->count++] =
                (scored_opening){best, view_of_start(&start), number, 0};
    }
    for (uint32_t number = 0; number < HAND_NUMBERS && state->count < START_COUNT + hands; number++)
        if (state->hands[number].best.solved)
            state->openings[state->count++] = (scored_opening){
                state->hands[number].best, view_of_hand(number), START_COUNT + number, 0};
    openings_sort(state->openings, state->count);
    return PC_OK;
}

static size_t first_of_unit(const advice_build *state, size_t unit)
{
    return state->count * unit / SCORE_UNITS;
}

static pc_status score_unit(void *context, size_t unit, byte_buffer *out, pc_error *error)
{
    const advice_build *state = context;
    size_t first = first_of_unit(state, unit), end = first_of_unit(state, unit + 1);
    TRY(openings_score(&state->scorer, state->openings + first, end - first, error));
    for (size_t i = first; i < end; i++)
        buffer_append(out, &state->openings[i].mean_score, sizeof(double));
    return PC_OK;
}

static pc_status keep_scores(void *context, size_t unit, byte_cursor bytes, pc_error *error)
{
    advice_build *state = context;
    for (size_t i = first_of_unit(state, unit); i < first_of_unit(state, unit + 1); i++) {
        uint32_t number = state->openings[i].number;
        double score;
        cursor_read(&bytes, &score, sizeof score);
        if (number < START_COUNT)
            state->scores[number] = score;
        else
            state->hands[number - START_COUNT].mean_score = score;
    }
    return bytes.failed ? FAIL(error, PC_ERR_CORRUPT, "a unit of scores is cut short") : PC_OK;
}

static void give_hands(const void *context, uint32_t block, byte_buffer *out)
{
    const advice_build *state = context;
    buffer_append(out, &state->hands[(size_t)block * ADVICE_BLOCK_HANDS],
                  ADVICE_BLOCK_HANDS * sizeof(hand_advice));
}

static void give_scores(const void *context, uint32_t block, byte_buffer *out)
{
    const advice_build *state = context;
    buffer_append(out, &state->scores[(size_t)block * ADVICE_BLOCK_SCORES],
                  ADVICE_BLOCK_SCORES * sizeof(double));
}

static pc_status weigh_and_write(advice_build *state, pc_error *error)
{
    table_build *build = state->build;
    const table_spec *spec = build_spec(build);
    TRY(families_list(&state->context, build, error));
    TRY(build_run_units(
        build, &(build_units){"families", FAMILIES, weigh_family, keep_winners, state}, error));
    size_t hands = state->context.hands.count;
    families_free(&state->context);
    build_stage(build, "score");
    TRY(opening_scorer_start(&state->scorer, build_session(build), spec->root, spec->lines, error));
    TRY(list_openings(state, hands, error));
    TRY(build_run_units(
        build, &(build_units){"scores", SCORE_UNITS, score_unit, keep_scores, state}, error));
    build_stage(build, "write");
    table_writer *writer = NULL;
    TRY(build_writer(build, &writer, error));
    TRY(table_write_fact(writer, "hands", hands, error));
    TRY(table_write_section(writer, ADVICE_HANDS_SECTION, HAND_NUMBERS / ADVICE_BLOCK_HANDS,
                            give_hands, state, error));
    return table_write_section(writer, ADVICE_SCORES_SECTION, START_COUNT / ADVICE_BLOCK_SCORES,
                               give_scores, state, error);
}

static pc_status run(table_build *build, pc_error *error)
{
    advice_build *state = job_alloc(build_job(build), 1, sizeof *state, error);
    if (!state)
        return PC_ERR_MEMORY;
    state->build = build;
    pc_status status = weigh_and_write(state, error);
    families_free(&state->context);
    job_free(state->openings);
    job_free(state);
    return status;
}

static pc_status check_inputs(const table_spec *spec, uint64_t *hash, pc_error *error)
{
    TRY(families_check_spec(spec, error));
    return shipped_scoring_hash(hash, error);
}

/* Counts and scores the stored setup afresh. */
static pc_status check_hand(const table *file, pc_session *live, const opening_scorer *scorer,
                            uint32_t number, hand_advice stored, pc_error *error)
{
    opening_view view = view_of_hand(number);
    pc_state state = {board_public(stored.best.board, scorer->lines), view.bag, stored.best.kept};
    pc_chance chance;
    double mean_score = 0;
    TRY(pc_potential(live, &state, &chance, error));
    TRY(opening_score(scorer, &view, stored.best, &mean_score, error));
    if (chance.solved != stored.best.solved || mean_score != stored.mean_score)
        return FAIL(error, PC_ERR_CORRUPT, "%s is damaged: hand %u has the wrong figures",
                    table_path(file), number);
    return PC_OK;
}

static pc_status check_sample(const table *file, pc_session *live, size_t samples, pc_error *error)
{
    const table_identity *identity = table_identity_of(file);
    uint64_t seed = table_content_hash(file);
    opening_scorer scorer;
    TRY(opening_scorer_start(&scorer, live, identity->root, identity->lines, error));
    for (size_t tries = samples * SAMPLE_TRIES; samples && tries; tries--) {
        uint32_t number = (uint32_t)random_below(&seed, HAND_NUMBERS);
        hand_advice stored;
        TRY(advice_read_hand(file, session_reader(live), number, &stored, error));
        if (stored.best.solved)
            TRY(check_hand(file, live, &scorer, number, stored, error));
        samples -= stored.best.solved != 0;
    }
    return PC_OK;
}

const table_kind advice_kind = {
    .name = ADVICE_KIND,
    .revision = ADVICE_REVISION,
    .parents = (const char *const[]){"chance", OPENERS_KIND, NULL},
    .full_table_needs = {.least_memory = 512 << 20, .disk = 128 << 20},
    .inputs = check_inputs,
    .run = run,
    .check_sample = check_sample,
};
