/* pcbase setups: ranks what some first pieces can build, or fills an outline. */
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

#include "pcbase/best.h"
#include "pcbase/notation.h"
#include "pcbase/setups.h"
#include "query/session.h"
#include "tools/cli/openers/cards.h"
#include "tools/cli/paths/outline_verb.h"
#include "tools/cli/solve/pattern_option.h"

enum { DEFAULT_PIECES = 4, DEFAULT_TOP = 10, DEFAULT_SHORTLIST = 50, DEFAULT_SEE = 7 };

static const char *const measure_names[PC_SETUP_MEASURES] = {"overall", "build", "pc",
                                                             "save",    "see",   "score"};
static const char *const ranking_options[] = {"bag",  "held", "use",   "sort",      "least",
                                              "save", "see",  "score", "shortlist", NULL};
static const char *const outline_options[] = {"page",      "fill",    "margin",  "free",
                                              "any-order", "exclude", "operate", NULL};

typedef struct {
    cli_request *request;
    pc_session *session;
    pc_pattern *pattern;
    pc_saves *saves;
    pc_setup_query query;
    size_t top;
    pc_setup *setups;
    deck cards;
} ranking_run;

static pc_status refuse_options(const cli_request *request, const char *const *names,
                                const char *reason, pc_error *error)
{
    for (; *names; names++)
        if (cli_value(request, *names))
            return FAIL(error, PC_ERR_INPUT, "--%s is %s", *names, reason);
    return PC_OK;
}

static pc_status read_deal(ranking_run *run, int lines, pc_error *error)
{
    const cli_request *request = run->request;
    if (cli_value(request, "pattern")) {
        TRY(refuse_options(request, (const char *const[]){"held", "bag", NULL},
                           "not for use with --pattern, which starts with the held piece", error));
        return cli_pattern(request, &run->pattern, error);
    }
    pc_piece held = PC_NO_PIECE;
    pc_bag bag = PC_FULL_BAG;
    TRY(cli_held(request, &held, error));
    TRY(cli_bag(request, &bag, error));
    run->cards.deal = (leftover_deal){held, bag_or_fresh(bag), board_to_go(0, lines) + 1};
    return pc_pattern_from_bag(held, bag, (held != PC_NO_PIECE) + bag_size(bag), &run->pattern,
                               error);
}

/* Reads the measure's name at the start of `*text`, and asks for it to be measured. */
static pc_status read_measure(ranking_run *run, const char **text, uint8_t *measure,
                              pc_error *error)
{
    *text += strspn(*text, ", ");
    size_t length = strcspn(*text, ",= ");
    for (*measure = 0; *measure < PC_SETUP_MEASURES; ++*measure)
        if (strlen(measure_names[*measure]) == length &&
            strncasecmp(*text, measure_names[*measure], length) == 0)
            break;
    if (*measure == PC_SETUP_MEASURES)
        return FAIL(error, PC_ERR_INPUT, "'%.*s' is not overall, build, pc, save, see or score",
                    (int)length, *text);
    if (*measure == PC_BY_SAVE && !run->saves)
        return FAIL(error, PC_ERR_INPUT, "'save' needs --save");
    if (*measure == PC_BY_SEE && !run->query.see)
        run->query.see = DEFAULT_SEE;
    run->query.score |= *measure == PC_BY_SCORE;
    *text += length;
    return PC_OK;
}

static pc_status read_least(ranking_run *run, const char *text, pc_error *error)
{
    while (text[strspn(text, ", ")]) {
        uint8_t measure = 0;
        TRY(read_measure(run, &text, &measure, error));
        char *end = NULL;
        double scale = measure == PC_BY_SCORE ? 1 : 100;
        double least = *text == '=' ? strtod(text + 1, &end) : -1;
        if (!end || !(least >= 0) || end == text + 1 || (least > scale && measure != PC_BY_SCORE))
            return FAIL(error, PC_ERR_INPUT,
                        "--least takes percentages, or points, such as 'pc=95,score=4000'");
        run->query.least[measure] = least / scale;
        text = end + (*end == '%');
    }
    return PC_OK;
}

static pc_status read_measures(ranking_run *run, pc_error *error)
{
    pc_setup_query *query = &run->query;
    int64_t see = 0, shortlist = DEFAULT_SHORTLIST;
    TRY(cli_saves(run->request, &run->saves, error));
    TRY(cli_integer(run->request, "see", PC_MIN_SEE, PC_MAX_SEE, &see, error));
    TRY(cli_integer(run->request, "shortlist", 1, PC_MAX_RANKED_SETUPS, &shortlist, error));
    query->saves = run->saves;
    query->see = (int32_t)see;
    query->score = cli_flag(run->request, "score");
    query->shortlist = (size_t)shortlist;
    for (const char *text = cli_value(run->request, "sort"); text && text[strspn(text, ", ")];) {
        if (query->order_count == PC_SETUP_MEASURES)
            return FAIL(error, PC_ERR_INPUT, "--sort takes at most %d measures", PC_SETUP_MEASURES);
        TRY(read_measure(run, &text, &query->order[query->order_count++], error));
    }
    for (size_t n = 0; cli_nth_value(run->request, "least", n); n++)
        TRY(read_least(run, cli_nth_value(run->request, "least", n), error));
    return PC_OK;
}

static pc_status read_query(ranking_run *run, pc_error *error)
{
    const cli_request *request = run->request;
    pc_piece used[PC_MAX_SETUP_PIECES];
    size_t use_count = 0;
    if (cli_value(request, "use"))
        TRY(pc_parse_queue(cli_value(request, "use"), used, COUNT_OF(used), &use_count, error));
    int64_t pieces = (int64_t)max_size(DEFAULT_PIECES, use_count), lines = 4, top = DEFAULT_TOP;
    bool use_hold = true;
    pc_conditions conditions = {0};
    TRY(cli_integer(request, "pieces", 1, PC_MAX_SETUP_PIECES, &pieces, error));
    TRY(cli_integer(request, "lines", 1, PC_MAX_LINES, &lines, error));
    TRY(cli_integer(request, "top", 1, PC_MAX_RANKED_SETUPS, &top, error));
    TRY(cli_hold(request, &use_hold, error));
    TRY(cli_drop(request, &conditions, error));
    if (!use_hold || conditions.drop > PC_DROP_HARD)
        return FAIL(error, PC_ERR_INPUT, "setups are ranked with hold, and with any or hard drops");
    TRY(read_deal(run, (int)lines, error));
    run->top = (size_t)top;
    run->query = (pc_setup_query){run->pattern, (int32_t)lines, (int32_t)pieces,
                                  .hard_drop = conditions.drop == PC_DROP_HARD};
    for (size_t i = 0; i < use_count; i++)
        run->query.use[used[i]]++;
    return read_measures(run, error);
}

static pc_status show_setup(ranking_run *run, const pc_setup *setup, pc_error *error)
{
    pc_opening opening = {run->query.pieces, .build = setup->build, .clear = setup->clear,
                          .mean_score = setup->measures[PC_BY_SCORE]};
    memcpy(opening.moves, setup->moves, sizeof setup->moves);
    card shown = card_of_opening(&opening);
    shown.overall = (pc_chance){setup->clear.solved, setup->deals};
    shown.saved = run->saves ? setup->measures[PC_BY_SAVE] : -1;
    shown.seen = run->query.see ? setup->measures[PC_BY_SEE] : -1;
    return deck_add(&run->cards, &shown, error);
}

static pc_status rank_and_show(ranking_run *run, pc_error *error)
{
    TRY(cli_session(run->request, &run->session, error));
    TRY(read_query(run, error));
    job *work = session_job(run->session);
    TRY(deck_start(&run->cards, EXPORT_NONE, "Setups", work, error));
    run->setups = job_alloc(work, run->top, sizeof *run->setups, error);
    if (!run->setups)
        return PC_ERR_MEMORY;
    pc_setup_ranking ranking;
    TRY(pc_setups_rank(run->session, &run->query, run->setups, run->top, &ranking, error));
    json_t *result = cli_result(run->request);
    set_count(result, "lines", (uint64_t)run->query.lines);
    set_count(result, "boards", ranking.boards);
    if (ranking.count) {
        set_count(result, "solved", run->setups->clear.solved);
        set_count(result, "total", run->setups->clear.total);
    }
    char summary[160];
    (void)snprintf(summary, sizeof summary,
                   "%s, %d lines; the best %zu of %" PRIu64 " boards of %d pieces",
                   session_rules(run->session)->name, run->query.lines, ranking.count,
                   ranking.boards, run->query.pieces);
    if (!ranking.count)
        (void)snprintf(summary, sizeof summary, "%s, %d lines; no setup of %d pieces passes",
                       session_rules(run->session)->name, run->query.lines, run->query.pieces);
    deck_list_under(&run->cards, "setups");
    deck_group(&run->cards, "Setups", summary);
    for (size_t i = 0; i < ranking.count; i++)
        TRY(show_setup(run, &run->setups[i], error));
    return deck_finish(&run->cards, error);
}

static pc_status run_setups(cli_request *request, pc_error *error)
{
    if (cli_has_outline(request)) {
        TRY(refuse_options(request, ranking_options, "for ranking, not for an outline", error));
        return cli_fill_outlines(request, error);
    }
    TRY(refuse_options(request, outline_options, "for an outline: give --field", error));
    ranking_run run = {request, .cards = {.request = request}};
    pc_status status = rank_and_show(&run, error);
    pc_pattern_free(run.pattern);
    pc_saves_free(run.saves);
    job_free(run.setups);
    deck_free(&run.cards);
    return status;
}

const cli_verb setups_verb = {
    .name = "setups",
    .summary = "Rank every setup that the first pieces can build, or fill an outline",
    .example = "pcbase setups --bag TILJ --pieces 4 --sort pc,build --least build=25",
    .shared = CLI_RULES | CLI_LIMITS | CLI_FIELD | CLI_BAG | CLI_HELD | CLI_PATTERN | CLI_HOLD |
              CLI_BATCH,
    .options =
        (const cli_option[]){
            {"pieces", "K", "pieces in a setup (default when ranking: 4)", 0, false},
            {"top", "N", "how many to list (default when ranking: 10)", 0, false},
            {"use", "PIECES", "pieces that every setup must hold", 0, false},
            {"sort", "MEASURES", "overall (the default), build, pc, save, see, score", 0, false},
            {"least", "MEASURE=N", "drop setups below a percentage or a score", 0, true},
            CLI_SAVE_OPTION,
            {"see", "N", "measure the chance with N pieces in sight", 0, false},
            {"score", NULL, "measure the mean score", 0, false},
            {"shortlist", "N", "setups measured for save, see and score (default: 50)", 0, false},
            OUTLINE_OPTIONS,
            {0}},
    .columns = (const char *const[]){OUTLINE_COLUMNS, "boards", "solved", "total", NULL},
    .run = run_setups,
};
