#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

#include "game/notation/kick_file.h"
#include "game/support/bytes.h"
#include "pcbase/notation.h"
#include "tools/cli/blitz/game_file.h"
#include "tools/cli/blitz/game_report.h"
#include "tools/cli/blitz/move_json.h"

enum { NO_CLAIM = -1 };
static const int64_t MOST_CLAIM = INT64_C(1000000000000000);

typedef struct {
    json_t *plan;
    pc_blitz_model model;
    blitz_position position;
    pc_blitz_input *moves;
    int64_t *claims; /* the running score that each move states */
    pc_blitz_game game;
} scoring_run;

static pc_status read_model(const json_t *given, pc_blitz_model *model, pc_error *error)
{
    json_error_t fault;
    if (given && json_unpack_ex((json_t *)given, &fault, 0, "{s?s s?F s?F}", "scoring",
                                &model->scoring, "seconds", &model->seconds, "pps", &model->pps))
        return FAIL(error, PC_ERR_INPUT, "its \"model\" is not valid: %s", fault.text);
    static const char *const names[] = {"pieces", "base", "move", "rotate", "hold", "soft", "tick"};
    int32_t *const values[] = {&model->pieces,       &model->base_ticks, &model->move_ticks,
                               &model->rotate_ticks, &model->hold_ticks, &model->soft_ticks,
                               &model->tick};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        TRY(member_integer(given, names[i], 0, INT32_MAX, values[i], error));
    return member_word(given, "gravity", gravity_names, &model->gravity, error);
}

static pc_status read_start(json_t *plan, blitz_position *position, pc_error *error)
{
    pc_blitz_start *start = &position->start;
    const char *field = NULL, *queue = NULL;
    json_error_t fault;
    if (json_unpack_ex(plan, &fault, 0, "{s?s s?{s?s}}", "queue", &queue, "start", "field", &field))
        return FAIL(error, PC_ERR_INPUT, "its \"queue\" or \"start\" is not valid: %s", fault.text);
    TRY(pc_parse_field(field, &start->field, error));
    if (queue && *queue)
        TRY(pc_parse_queue(queue, position->queue, sizeof position->queue, &start->queue_count,
                           error));
    const json_t *given = json_object_get(plan, "start");
    TRY(member_piece(given, "held", &start->held, error));
    TRY(member_integer(given, "level", 0, INT32_MAX, &start->level, error));
    TRY(member_integer(given, "progress", 0, INT32_MAX, &start->progress, error));
    TRY(member_integer(given, "combo", 0, INT32_MAX, &start->combo, error));
    return member_integer(given, "b2b", 0, INT32_MAX, &start->back_to_back, error);
}

static pc_status read_moves(const json_t *moves, scoring_run *replay, pc_error *error)
{
    for (size_t i = 0; i < json_array_size(moves); i++) {
        const json_t *move = json_array_get(moves, i);
        replay->claims[i] = NO_CLAIM;
        pc_status status = move_from_json(move, &replay->moves[i], error);
        if (status == PC_OK)
            status = member_wide_integer(move, "score", 0, MOST_CLAIM, &replay->claims[i], error);
        if (status != PC_OK) {
            error_prefix(error, "move %zu", i + 1);
            return status;
        }
    }
    return PC_OK;
}

/* A plan names its rules, but a kick file's name does not say where the file is. */
static pc_status open_session(cli_request *request, const json_t *plan, pc_session **session,
                              pc_error *error)
{
    const char *planned = json_string_value(json_object_get(plan, "rules"));
    if (!planned || cli_value(request, "rules"))
        return cli_session(request, session, error);
    for (size_t i = 0; i < SHIPPED_RULE_SETS; i++)
        if (strcasecmp(planned, shipped_rules[i]) == 0)
            return cli_session_under(request, shipped_rules[i], session, error);
    return FAIL(error, PC_ERR_INPUT,
                "the plan was made under the kick file '%.60s': give it with --rules", planned);
}

static void note_first_difference(cli_request *request, const int64_t *claims,
                                  const pc_blitz_game *game)
{
    for (int i = 0; i < game->totals.pieces; i++) {
        if (claims[i] == NO_CLAIM || claims[i] == game->moves[i].score)
            continue;
        json_object_set_new(cli_result(request), "differs_at", json_integer(i + 1));
        if (cli_text(request))
            fprintf(cli_text(request),
                    "the file differs from move %d on: %" PRId64 ", not %" PRId64 "\n", i + 1,
                    claims[i], game->moves[i].score);
        return;
    }
}

static pc_status score_file(cli_request *request, scoring_run *replay, pc_error *error)
{
    if (!cli_operand(request, 0) || cli_operand(request, 1))
        return FAIL(error, PC_ERR_INPUT, "give one file: a plan in JSON, a table or a fumen");
    TRY(game_file_read(cli_operand(request, 0), &replay->plan, error));
    TRY(read_model(json_object_get(replay->plan, "model"), &replay->model, error));
    TRY(read_start(replay->plan, &replay->position, error));
    TRY(blitz_model_options(request, &replay->model, error));
    TRY(blitz_start_options(request, &replay->position, error));
    const json_t *moves = json_object_get(replay->plan, "moves");
    if (json_array_size(moves) > PC_BLITZ_MAX_PIECES)
        return FAIL(error, PC_ERR_LIMIT, "a game has at most %d pieces", PC_BLITZ_MAX_PIECES);
    replay->moves = calloc(json_array_size(moves) + 1, sizeof *replay->moves);
    replay->claims = calloc(json_array_size(moves) + 1, sizeof *replay->claims);
    if (!replay->moves || !replay->claims)
        return FAIL_MEMORY(error);
    TRY(read_moves(moves, replay, error));
    pc_session *session = NULL;
    TRY(open_session(request, replay->plan, &session, error));
    TRY(pc_blitz_score(session, &replay->model, &replay->position.start, replay->moves,
                       json_array_size(moves), &replay->game, error));
    report_game(request, &replay->model, &replay->position.start, &replay->game,
                cli_flag(request, "moves"));
    note_first_difference(request, replay->claims, &replay->game);
    return PC_OK;
}

static pc_status run(cli_request *request, pc_error *error)
{
    scoring_run replay = {.model = pc_blitz_profile(PC_PROFILE_BOT),
                          .position.start = pc_blitz_new_game()};
    pc_status status = score_file(request, &replay, error);
    pc_blitz_game_free(&replay.game);
    free(replay.moves);
    free(replay.claims);
    json_decref(replay.plan);
    return status;
}

static const cli_option options[] = {
    {.name = "moves", .help = "print each move with its running score"},
    START_OPTIONS,
    MODEL_OPTIONS,
    {0}};

const cli_verb score_verb = {
    .name = "score",
    .summary = "Replay a Blitz plan key by key, or a list of placements, and score it",
    .operands = "FILE",
    .example = "pcbase plan --seed 1 --json | pcbase score -",
    .shared = CLI_RULES | CLI_FIELD | CLI_HELD | CLI_QUEUE,
    .options = options,
    .run = run};
