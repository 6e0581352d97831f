#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

#include "game/notation/pattern/pattern.h"
#include "tools/cli/solve/breakdown.h"
#include "tools/cli/solve/pattern_option.h"

enum { DEFAULT_DEPTH = 1, DEFAULT_FAILING = 100, MAX_PLAYED_QUEUES = 5000000, MAX_COMBO = 100 };

static bool is_given(const cli_request *request, const char *name)
{
    return cli_value(request, name) != NULL;
}

static pc_status refuse_contradictions(const cli_request *request, bool plays, pc_error *error)
{
    static const char *const whole_queue_only[] = {"save", "undealt", "depth", "failing"};
    for (size_t i = 0; plays && i < COUNT_OF(whole_queue_only); i++)
        if (is_given(request, whole_queue_only[i]))
            return FAIL(error, PC_ERR_INPUT, "--%s cannot be used with --see or --score",
                        whole_queue_only[i]);
    if (!cli_flag(request, "score") && (cli_flag(request, "b2b") || is_given(request, "combo")))
        return FAIL(error, PC_ERR_INPUT, "--b2b and --combo need --score");
    if (is_given(request, "undealt") && !is_given(request, "save"))
        return FAIL(error, PC_ERR_INPUT, "--undealt needs --save");
    return PC_OK;
}

static pc_status play_queues(pc_session *session, const pc_pattern *cut, pc_queue_list list,
                             pc_value *value, bool *evenly_weighted, pc_error *error)
{
    list.count = pc_pattern_count(cut);
    list.length = (size_t)cut->length;
    if (list.count > MAX_PLAYED_QUEUES)
        return FAIL(error, PC_ERR_LIMIT, "--see and --score take at most %d queues, not %zu",
                    MAX_PLAYED_QUEUES, list.count);
    byte_buffer queues = {0};
    for (pattern_walk walk = pattern_walk_start(cut); pattern_walk_next(&walk);) {
        buffer_append(&queues, walk.queue, list.length);
        *evenly_weighted &= walk.end->weight == cut->nodes[cut->root].weight / list.count;
    }
    list.queues = queues.data;
    pc_status status =
        queues.failed ? FAIL_MEMORY(error) : pc_best_over_queues(session, &list, value, error);
    buffer_free(&queues);
    return status;
}

/* --see and --score: the value of optimal play, which is more than a verdict on each queue. */
static pc_status ask_of_player(cli_request *request, const rates *asked, pc_error *error)
{
    int64_t see = 0, combo = 0;
    TRY(cli_integer(request, "see", 1, PC_MAX_TO_GO + 1, &see, error));
    TRY(cli_integer(request, "combo", 0, MAX_COMBO, &combo, error));
    pc_queue_list list = {.board = asked->question.board,
                          .see = (int32_t)see,
                          .avoid_hold = asked->question.avoid_hold,
                          .score = cli_flag(request, "score"),
                          .back_to_back = cli_flag(request, "b2b"),
                          .combo = (int32_t)combo};
    pc_pattern *cut;
    TRY(pattern_for_clear(asked->pattern, board_to_go(board_cells(list.board), list.board.lines),
                          !list.avoid_hold, &cut, error));
    pc_value value = {0};
    bool evenly_weighted = true;
    pc_status status = play_queues(asked->session, cut, list, &value, &evenly_weighted, error);
    pc_pattern_free(cut);
    TRY(status);
    int objective = list.score ? PC_OBJECTIVE_SCORE : PC_OBJECTIVE_CHANCE;
    value_to_json(cli_result(request), value, objective);
    if (evenly_weighted && !list.score)
        json_object_set_new(cli_result(request), "probability",
                            json_real((double)value.solved / (double)value.total));
    if (see)
        json_object_set_new(cli_result(request), "see", json_integer(see));
    FILE *out = cli_text(request);
    if (!out)
        return PC_OK;
    fprintf(out, "%s: %s\n", list.score ? "Score" : "Perfect clear",
            value_phrase(value, objective).text);
    print_game(out, request, !list.avoid_hold);
    if (see)
        fprintf(out, ", best play at see %" PRId64 "\n", see);
    else
        fprintf(out, ", whole queue known\n");
    return PC_OK;
}

static void report_saves(cli_request *request, const rates *asked)
{
    const pc_percent_answer *answer = &asked->answer;
    FILE *out = cli_text(request);
    int count = pc_saves_count(asked->saves);
    tally_to_json(cli_result(request), "saved", answer, answer->saved);
    if (out)
        fprintf(out, "\nWith a wanted save: %s\n",
                rate_phrase(answer, answer->saved, answer->total).text);
    json_t *rows = json_array();
    for (int i = 0; i < count; i++) {
        const char *label = pc_saves_label(asked->saves, i);
        json_t *row = json_pack("{s:o}", "save", json_text(label));
        tally_to_json(row, "possible", answer, answer->saves[i]);
        tally_to_json(row, "best", answer, answer->best_saves[i]);
        json_array_append_new(rows, row);
        if (out && count > 1)
            fprintf(out, "  %s  possible in %s; the best in %s\n", label,
                    rate_phrase(answer, answer->saves[i], answer->total).text,
                    rate_phrase(answer, answer->best_saves[i], answer->total).text);
    }
    json_object_set_new(cli_result(request), "saves", rows);
}

static pc_status ask(cli_request *request, rates *asked, breakdown *detail, pc_error *error)
{
    bool plays = is_given(request, "see") || cli_flag(request, "score");
    TRY(refuse_contradictions(request, plays, error));
    TRY(rates_read(request, asked, error));
    if (plays)
        return ask_of_player(request, asked, error);
    int64_t depth = DEFAULT_DEPTH, failing = DEFAULT_FAILING;
    TRY(cli_integer(request, "depth", 0, MAX_DEPTH, &depth, error));
    if (is_given(request, "failing") && strcasecmp(cli_value(request, "failing"), "all") == 0)
        failing = MAX_SHOWN_QUEUES;
    else
        TRY(cli_integer(request, "failing", 0, MAX_SHOWN_QUEUES, &failing, error));
    TRY(cli_saves(request, &asked->saves, error));
    *detail = (breakdown){.depth = (int)depth, .most_shown = (size_t)failing};
    asked->question.saves = asked->saves;
    /* With no queue to be told of, a table's count may be the whole answer. */
    asked->question.each_queue =
        cli_wants_detail(request) && (depth || failing) ? breakdown_add : NULL;
    asked->question.context = detail;
    TRY(pc_percent(asked->session, &asked->question, &asked->answer, error));
    rates_report(request, asked);
    if (asked->saves)
        report_saves(request, asked);
    return breakdown_report(request, detail, asked, error);
}

static pc_status run(cli_request *request, pc_error *error)
{
    rates asked = {0};
    breakdown detail = {0};
    pc_status status = ask(request, &asked, &detail, error);
    breakdown_free(&detail);
    rates_free(&asked);
    return status;
}

static const cli_option options[] = {
    {"depth", "N", "give the rates by up to N first pieces (default 1)", 0, false},
    {"failing", "N|all", "list up to N failing queues (default 100)", 0, false},
    CLI_SAVE_OPTION,
    RATES_UNDEALT_OPTION,
    {"see", "N", "the best rate for a player who knows only N pieces at a time", 0, false},
    {"score", NULL, "the best mean Blitz score in place of the rate", 0, false},
    {"b2b", NULL, "for --score: start with back-to-back", 0, false},
    {"combo", "N", "for --score: the last N placements all cleared lines", 0, false},
    {0},
};

const cli_verb percent_verb = {
    .name = "percent",
    .summary = "How many queues of a pattern can clear a board",
    .example = "pcbase percent --field XXXX____XX/XXXX___XXX/XXXX__XXXX/XXXX___XXX --pattern '*p4'",
    .shared = RATES_SHARED_OPTIONS,
    .options = options,
    .columns = (const char *const[]){"solved", "total", "probability", "saved", "points", NULL},
    .run = run,
};
