/* bench-calls VERB TABLES SECONDS: the libpcbase column of time_verbs.py. Each line of standard
 * input is a question, as the tab-separated options of `question`. Each answer is one figure of the
 * verb's, or "stopped". */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "game/support/bytes.h"
#include "game/support/error.h"
#include "pcbase/best.h"
#include "pcbase/blitz.h"
#include "pcbase/construct.h"
#include "pcbase/notation.h"
#include "pcbase/opener.h"
#include "pcbase/paths.h"
#include "pcbase/setups.h"
#include "pcbase/solve.h"
#include "pcbase/values.h"

enum { MAX_QUEUE = 1000, MAX_ROWS = 1000, TOP_SETUPS = 10 };

typedef struct {
    const char *field, *held, *bag, *queue, *pattern, *fumen, *pieces;
} question;

typedef struct {
    pc_session *session;
    question text;
    pc_state state;
    pc_piece queue[MAX_QUEUE];
    size_t queue_length;
    pc_pattern *pattern;
    uint64_t figure;
} call;

static pc_status ask_potential(call *in, pc_error *error)
{
    pc_chance chance;
    TRY(pc_potential(in->session, &in->state, &chance, error));
    in->figure = chance.solved;
    return PC_OK;
}

static pc_status count_queues(call *in, const pc_saves *saves, pc_error *error)
{
    pc_percent_question asked = {.board = in->state.board, .pattern = in->pattern, .saves = saves};
    pc_percent_answer answer;
    TRY(pc_percent(in->session, &asked, &answer, error));
    in->figure = answer.solved.queues;
    return PC_OK;
}

static pc_status ask_percent(call *in, pc_error *error)
{
    return count_queues(in, NULL, error);
}

static pc_status ask_saves(call *in, pc_error *error)
{
    pc_saves *saves;
    TRY(pc_saves_parse("T,I,L,J,S,Z,O", &saves, error));
    pc_status status = count_queues(in, saves, error);
    pc_saves_free(saves);
    return status;
}

static pc_status ask_solve(call *in, pc_error *error)
{
    pc_solve_question asked = {in->state.board, in->state.held, in->queue, in->queue_length, false};
    pc_solution solution;
    TRY(pc_solve(in->session, &asked, &solution, error));
    in->figure = solution.solved;
    return PC_OK;
}

static pc_status ask_paths(call *in, pc_error *error)
{
    pc_paths_question asked = {.board = in->state.board, .pattern = in->pattern};
    pc_paths *paths;
    pc_paths_counts counts;
    TRY(pc_find_paths(in->session, &asked, &paths, error));
    pc_paths_count(paths, &counts);
    pc_paths_free(paths);
    in->figure = counts.unique;
    return PC_OK;
}

static pc_status ask_cover(call *in, pc_error *error)
{
    pc_cover_question asked = {.setups = &in->text.fumen, .setup_count = 1, .pattern = in->pattern};
    pc_cover_count count;
    TRY(pc_cover(in->session, &asked, &count, error));
    in->figure = count.covered;
    return PC_OK;
}

static pc_status ask_best(call *in, pc_error *error)
{
    pc_position asked = {.board = in->state.board, .held = in->state.held, .bag = in->state.bag};
    asked.queue_length = (uint8_t)min_size(in->queue_length, sizeof asked.queue);
    memcpy(asked.queue, in->queue, asked.queue_length);
    pc_choice choice;
    TRY(pc_best(in->session, &asked, &choice, error));
    in->figure = choice.value.solved;
    return PC_OK;
}

static pc_status ask_values(call *in, pc_error *error)
{
    pc_blind_value value;
    TRY(pc_values(in->session, &in->state, 0, false, &value, error));
    in->figure = value.solved;
    return PC_OK;
}

static pc_status ask_setups(call *in, pc_error *error)
{
    pc_setup_query asked = {
        .pattern = in->pattern, .lines = 4, .pieces = (int32_t)strtol(in->text.pieces, NULL, 10)};
    pc_setup setups[TOP_SETUPS];
    pc_setup_ranking ranking;
    TRY(pc_setups_rank(in->session, &asked, setups, TOP_SETUPS, &ranking, error));
    in->figure = ranking.boards;
    return PC_OK;
}

static pc_status ask_opener(call *in, pc_error *error)
{
    pc_opener_query asked = {.held = in->state.held, .bag = in->state.bag, .goal = PC_GOAL_DPC};
    asked.queue_length = (uint8_t)min_size(in->queue_length, sizeof asked.queue);
    memcpy(asked.queue, in->queue, asked.queue_length);
    pc_opener_advice advice;
    TRY(pc_opener(in->session, &asked, &advice, error));
    in->figure = advice.setup.clear.solved;
    return PC_OK;
}

static pc_status ask_plan(call *in, pc_error *error)
{
    pc_blitz_model model = pc_blitz_profile(PC_PROFILE_BOT);
    pc_blitz_options options = pc_blitz_strategy(PC_STRATEGY_BEST, 0);
    pc_blitz_start start = pc_blitz_new_game();
    start.queue = in->queue;
    start.queue_count = in->queue_length;
    pc_blitz_game game;
    TRY(pc_blitz_plan(in->session, &model, &start, &options, &game, error));
    in->figure = (uint64_t)game.totals.score;
    pc_blitz_game_free(&game);
    return PC_OK;
}

static pc_status ask_construct(call *in, pc_error *error)
{
    uint64_t rows[MAX_ROWS] = {0};
    size_t height = min_size((strlen(in->text.field) + 1) / (PC_WIDTH + 1), MAX_ROWS);
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < PC_WIDTH; x++)
            rows[height - 1 - y] |= (uint64_t)(in->text.field[y * (PC_WIDTH + 1) + x] == 'X') << x;
    pc_configuration target = {PC_WIDTH, (int32_t)height, rows};
    pc_construction result;
    TRY(pc_construct(in->session, &target, PC_CONSTRUCT_THIN, &result, error));
    in->figure = (uint64_t)result.pieces;
    pc_construction_free(&result);
    return PC_OK;
}

typedef struct {
    const char *name;
    pc_status (*ask)(call *in, pc_error *error);
} verb;

static const verb verbs[] = {
    {"potential", ask_potential}, {"percent", ask_percent}, {"saves", ask_saves},
    {"solve", ask_solve},         {"paths", ask_paths},     {"cover", ask_cover},
    {"best", ask_best},           {"values", ask_values},   {"setups", ask_setups},
    {"opener", ask_opener},       {"plan", ask_plan},       {"construct", ask_construct}};

static pc_status read_question(const verb *asked, char *line, call *in, pc_error *error)
{
    question *text = &in->text;
    const char **cells[] = {&text->field,   &text->held,  &text->bag,   &text->queue,
                            &text->pattern, &text->fumen, &text->pieces};
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        *cells[i] = line ? strsep(&line, "\t\n") : "";
    if (asked->ask != ask_construct)
        TRY(pc_parse_board(text->field, 4, &in->state.board, error));
    TRY(pc_parse_piece(text->held, &in->state.held, error));
    TRY(pc_parse_bag(text->bag, &in->state.bag, error));
    TRY(pc_parse_queue(text->queue, in->queue, MAX_QUEUE, &in->queue_length, error));
    return *text->pattern ? pc_pattern_parse(text->pattern, NULL, &in->pattern, error) : PC_OK;
}

static pc_status answer_all(const verb *asked, pc_session *session, pc_error *error)
{
    char line[MAX_ROWS * (PC_WIDTH + 1) + MAX_QUEUE];
    while (fgets(line, sizeof line, stdin)) {
        call in = {.session = session};
        TRY(read_question(asked, line, &in, error));
        pc_status status = asked->ask(&in, error);
        pc_pattern_free(in.pattern);
        if (status == PC_ERR_STOPPED)
            puts("stopped");
        else if (status == PC_OK)
            printf("%" PRIu64 "\n", in.figure);
        else
            return status;
    }
    return PC_OK;
}

int main(int count, char **arguments)
{
    const verb *asked = NULL;
    for (size_t i = 0; count == 4 && i < COUNT_OF(verbs); i++)
        if (strcmp(arguments[1], verbs[i].name) == 0)
            asked = &verbs[i];
    if (!asked) {
        fputs("usage: bench-calls VERB TABLES SECONDS\n", stderr);
        return 2;
    }
    pc_limits limits = {.seconds = strtod(arguments[3], NULL)};
    pc_base *base = NULL;
    pc_session *session = NULL;
    pc_error error;
    bool failed = pc_base_open(NULL, arguments[2], &base, &error) ||
                  pc_session_open(base, &limits, &session, &error) ||
                  answer_all(asked, session, &error);
    if (failed)
        fprintf(stderr, "bench-calls: %s\n", error.message);
    pc_session_close(session);
    pc_base_close(base);
    return failed;
}
