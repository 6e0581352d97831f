#include <math.h>
#include <stdlib.h>

#include "tools/cli/blitz/chart.h"
#include "tools/cli/blitz/game_report.h"
#include "tools/render/html.h"
#include "tools/render/output.h"

enum { MOST_PLAYERS = 12, MOST_GAMES = 100000, NAME_BYTES = 200 };

typedef struct {
    char name[NAME_BYTES];
    pc_blitz_options options;
    pc_blitz_result *results; /* by seed, and by score once reported */
} contender;

typedef struct {
    size_t games, count;
    int64_t first_seed;
    pc_blitz_model model;
    contender players[MOST_PLAYERS];
} contest;

/* A --compare is a strategy's name, settings, or a name and then settings. */
static pc_status add_player(const cli_request *request, const char *given, contest *match,
                            pc_error *error)
{
    if (match->count == MOST_PLAYERS || (given && strlen(given) >= NAME_BYTES))
        return FAIL(error, PC_ERR_LIMIT, "--compare takes at most %d players of %d bytes each",
                    MOST_PLAYERS, NAME_BYTES - 1);
    contender *player = &match->players[match->count++];
    char changes[2 * NAME_BYTES] = "";
    if (given)
        snprintf(changes, sizeof changes, "%s%s",
                 given[strcspn(given, "=,")] == '=' ? "" : "strategy=", given);
    TRY(blitz_planner_options(request, changes, &player->options, error));
    snprintf(player->name, NAME_BYTES, "%s",
             given ? given : strategy_names[player->options.strategy]);
    return PC_OK;
}

static int by_score(const void *a, const void *b)
{
    const pc_blitz_result *first = a, *second = b;
    return (first->totals.score > second->totals.score) -
           (first->totals.score < second->totals.score);
}

/* Of results in order of score, between neighbours where it falls between them. */
static double quantile(const pc_blitz_result *sorted, size_t count, double share)
{
    double place = share * (double)(count - 1);
    double below = (double)sorted[(size_t)floor(place)].totals.score;
    return below + ((double)sorted[(size_t)ceil(place)].totals.score - below) * fmod(place, 1);
}

static json_t *report_player(const contest *match, contender *player, FILE *out)
{
    size_t count = match->games;
    json_t *games = json_array();
    double mean = 0, clears = 0, seconds = 0, slowest = 0;
    int top_outs = 0;
    for (size_t i = 0; i < count; i++) {
        const pc_blitz_result *result = &player->results[i];
        json_t *game = json_pack("{sI sf}", "seed", (json_int_t)match->first_seed + (json_int_t)i,
                                 "cpu_seconds", result->seconds);
        report_totals(game, &result->totals);
        json_array_append_new(games, game);
        mean += (double)result->totals.score / (double)count;
        clears += result->totals.all_clears / (double)count;
        seconds += result->seconds / (double)count;
        slowest = fmax(slowest, result->seconds);
        top_outs += result->totals.ending == PC_ENDED_BY_TOP_OUT;
    }
    qsort(player->results, count, sizeof *player->results, by_score);
    double at[5];
    for (int i = 0; i < 5; i++)
        at[i] = quantile(player->results, count, i / 4.0);
    if (out)
        fprintf(out, "%9.0f %9.0f %9.0f %9.0f %9.0f %10.1f %8d %7.2f  %s\n", at[2], at[0], at[1],
                at[3], at[4], clears, top_outs, seconds, player->name);
    return json_pack("{so sf sf sf sf sf sf sf si sf sf so}", "name", json_text(player->name),
                     "median", at[2], "mean", mean, "min", at[0], "q1", at[1], "q3", at[3], "max",
                     at[4], "all_clears", clears, "top_outs", top_outs, "cpu_seconds", seconds,
                     "slowest_cpu_seconds", slowest, "games", games);
}

static pc_status write_chart(const contest *match, const char *path, pc_error *error)
{
    double most = 0;
    for (size_t i = 0; i < match->count; i++)
        most = fmax(most, quantile(match->players[i].results, match->games, 1));
    byte_buffer page = {0};
    bool bare = path_ends_with(path, ".svg");
    if (!bare)
        html_begin(&page, "Scores of simulated Blitz games");
    chart plot = chart_begin(&page, 100, most, "percentile of games", (int)match->count);
    for (size_t i = 0; i < match->count; i++) {
        chart_line_begin(&plot, match->players[i].name);
        for (int percent = 0; percent <= 100; percent++)
            chart_point(&plot, percent,
                        quantile(match->players[i].results, match->games, percent / 100.0));
        chart_line_end(&plot);
    }
    chart_end(&plot);
    if (!bare)
        html_end(&page);
    pc_status status = output_write(path, &page, error);
    buffer_free(&page);
    return status;
}

static pc_status read_contest(const cli_request *request, contest *match, pc_error *error)
{
    int64_t games = 10;
    TRY(cli_integer(request, "games", 1, MOST_GAMES, &games, error));
    match->games = (size_t)games;
    TRY(cli_integer(request, "seed", INT64_MIN, INT64_MAX - MOST_GAMES, &match->first_seed, error));
    TRY(blitz_model_options(request, &match->model, error));
    const char *chart_path = cli_value(request, "chart");
    if (chart_path && !path_ends_with(chart_path, ".svg") && !path_ends_with(chart_path, ".html"))
        return FAIL(error, PC_ERR_INPUT, "--chart takes a file that ends with .svg or .html");
    TRY(output_check(chart_path, error));
    do
        TRY(add_player(request, cli_nth_value(request, "compare", match->count), match, error));
    while (cli_nth_value(request, "compare", match->count));
    return PC_OK;
}

static pc_status hold_contest(cli_request *request, contest *match, pc_error *error)
{
    pc_session *session = NULL;
    TRY(cli_session(request, &session, error));
    /* No games at first, so that a bad setting or a missing table shows before the long part. */
    for (contender *player = match->players; player < match->players + match->count; player++)
        TRY(pc_blitz_simulate(session, &match->model, &player->options, 1, 0, player->results,
                              error));
    json_t *result = cli_result(request), *rows = json_array();
    json_object_set_new(result, "players", rows);
    FILE *out = cli_text(request);
    if (out)
        fprintf(out,
                "%zu simulated games each, %s rules\n%9s %9s %9s %9s %9s %10s %8s %7s  player\n",
                match->games, json_string_value(json_object_get(result, "rules")), "median", "min",
                "q1", "q3", "max", "all clears", "top-outs", "CPU s");
    for (contender *player = match->players; player < match->players + match->count; player++) {
        TRY(pc_blitz_simulate(session, &match->model, &player->options, match->first_seed,
                              match->games, player->results, error));
        json_array_append_new(rows, report_player(match, player, out));
    }
    const char *chart_path = cli_value(request, "chart");
    return chart_path ? write_chart(match, chart_path, error) : PC_OK;
}

static pc_status run(cli_request *request, pc_error *error)
{
    contest match = {.first_seed = 1, .model = pc_blitz_profile(PC_PROFILE_BOT)};
    TRY(read_contest(request, &match, error));
    pc_blitz_result *results = calloc(match.count * match.games, sizeof *results);
    if (!results)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < match.count; i++)
        match.players[i].results = results + i * match.games;
    pc_status status = hold_contest(request, &match, error);
    free(results);
    return status;
}

static const cli_option options[] = {
    {.name = "games", .argument = "N", .help = "games for each player (default 10)"},
    {.name = "seed", .argument = "S", .help = "the first game's seed (default 1)"},
    {.name = "compare",
     .argument = "PLAYER",
     .help = "a strategy, settings or both, such as quad,beam=50,holes=-400",
     .repeats = true},
    {.name = "chart", .argument = "FILE", .help = "write the scores' spread as .svg or .html"},
    PLANNER_OPTIONS("best"),
    MODEL_OPTIONS,
    {0}};

const cli_verb simulate_verb = {
    .name = "simulate",
    .summary = "Compare Blitz strategies and settings over the same seeds",
    .example = "pcbase simulate --games 10 --compare best --compare see=7 --compare quad",
    .shared = CLI_RULES | CLI_LIMITS,
    .options = options,
    .run = run};
