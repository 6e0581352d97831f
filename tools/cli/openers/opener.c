/* pcbase opener: what to build now, one book entry, a set to memorise, or the whole study sheet. */
#include "game/notation/field/field_text.h"
#include "pcbase/notation.h"
#include "query/session.h"
#include "tools/cli/openers/study.h"
#include "tools/cli/paths/figures.h"

enum { NO_GOAL = -1 };

typedef struct {
    cli_request *request;
    pc_session *session;
    pc_book *book;
    int goal;
    deck cards;
} opener_run;

/* A fresh bag follows the queue where it can. Otherwise, and for a DPC, the queue starts one. */
static pc_bag usual_bag(const pc_opener_query *query)
{
    bool dpc = query->goal == PC_GOAL_DPC;
    pc_bag before = PC_FULL_BAG, after = PC_FULL_BAG;
    for (int i = query->queue_length; before && i-- > 0;)
        before = bag_before(before, query->queue[i]);
    for (int i = dpc && query->held == PC_NO_PIECE; i < query->queue_length; i++)
        after = bag_deal(after, query->queue[i]);
    return before && !dpc ? PC_FULL_BAG : after;
}

static pc_status read_position(opener_run *run, pc_opener_query *query, pc_error *error)
{
    size_t length = 0;
    *query = (pc_opener_query){PC_NO_PIECE, .goal = run->goal == NO_GOAL ? PC_GOAL_PC : run->goal};
    TRY(cli_held(run->request, &query->held, error));
    TRY(cli_queue(run->request, query->queue, PC_MAX_OPENER_QUEUE, &length, error));
    query->queue_length = (uint8_t)length;
    query->bag = usual_bag(query);
    if (cli_value(run->request, "bag"))
        TRY(cli_bag(run->request, &query->bag, error));
    if (query->goal == PC_GOAL_SCORE)
        TRY(pc_book_open(cli_value(run->request, "book"), &run->book, error));
    query->book = run->book;
    return PC_OK;
}

static pc_status advise(opener_run *run, pc_error *error)
{
    pc_opener_query query;
    pc_opener_advice advice;
    TRY(read_position(run, &query, error));
    TRY(pc_opener(run->session, &query, &advice, error));
    char bag[PC_PIECES + 1], summary[160];
    bag_text(query.bag, bag);
    json_t *result = cli_result(run->request);
    json_object_set_new(result, "found", json_boolean(advice.setup.move_count));
    set_count(result, "pieces_used", (uint64_t)advice.pieces_used);
    (void)snprintf(summary, sizeof summary, "%s, from %d known pieces, with the bag %s to come%s",
                   session_rules(run->session)->name, advice.pieces_used, bag,
                   advice.mirrored ? ", mirrored" : "");
    deck_group(&run->cards, advice.setup.move_count ? "Build this" : "No setup", summary);
    if (!advice.setup.move_count)
        return PC_OK;
    card shown = card_of_opening(&advice.setup);
    shown.name = *advice.name ? advice.name : NULL;
    if (shown.name)
        json_object_set_new(result, "mirrored", json_boolean(advice.mirrored));
    return deck_add(&run->cards, &shown, error);
}

static pc_status show_entry(opener_run *run, pc_error *error)
{
    pc_piece leftover = PC_NO_PIECE;
    size_t entry = 0;
    bool mirrored = false;
    TRY(cli_held(run->request, &leftover, error));
    if (cli_value(run->request, "leftover"))
        TRY(pc_parse_piece(cli_value(run->request, "leftover"), &leftover, error));
    TRY(pc_book_open(cli_value(run->request, "book"), &run->book, error));
    TRY(pc_book_find(run->book, cli_value(run->request, "name"), leftover, &entry, &mirrored,
                     error));
    if (cli_flag(run->request, "mirror"))
        mirrored = !mirrored;
    json_object_set_new(cli_result(run->request), "mirrored", json_boolean(mirrored));
    deck_group(&run->cards, mirrored ? "Book, mirrored" : "Book",
               session_rules(run->session)->name);
    return study_entry(&run->cards, run->session, run->book, entry, mirrored, error);
}

static pc_status show_leftover(opener_run *run, pc_error *error)
{
    pc_piece leftover[PC_PIECES];
    size_t count = 0;
    int64_t top = 0;
    bool dpc = run->goal == PC_GOAL_DPC;
    TRY(pc_parse_queue(cli_value(run->request, "leftover"), leftover, PC_PIECES, &count, error));
    TRY(cli_integer(run->request, "top", 1, INT32_MAX, &top, error));
    if (run->goal == PC_GOAL_SCORE)
        return FAIL(error, PC_ERR_INPUT, "sets to memorise are for --goal pc or dpc");
    if (dpc && count != 1)
        return FAIL(error, PC_ERR_INPUT, "a DPC starts with one leftover piece");
    deck_list_under(&run->cards, "setups");
    if (top)
        return study_dpc_setups(&run->cards, run->session, leftover[0], (size_t)top, error);
    pc_opening_set set;
    TRY(study_set(&run->cards, run->session, dpc, leftover, count, &set, error));
    json_t *result = cli_result(run->request);
    set_count(result, "build", set.build.solved);
    set_count(result, "build_total", set.build.total);
    set_count(result, "solved", set.overall.solved);
    set_count(result, "total", set.overall.total);
    return PC_OK;
}

/* The whole sheet says which parts wait for a table; one part alone needs its table. */
static pc_status add_sets(opener_run *run, int goal, pc_error *error)
{
    if (run->goal != NO_GOAL && run->goal != goal)
        return PC_OK;
    pc_status status = study_sets(&run->cards, run->session, goal == PC_GOAL_DPC, error);
    if (status != PC_ERR_NO_TABLE || run->goal == goal)
        return status;
    const char *part = goal == PC_GOAL_DPC ? "DPC" : "1st to 7th PC";
    (void)fprintf(stderr, "pcbase: left out %s: %s\n", part, error->message);
    deck_group(&run->cards, part, error->message);
    return PC_OK;
}

static pc_status show_sheet(opener_run *run, pc_error *error)
{
    deck_list_under(&run->cards, "setups");
    run->cards.text = NULL; /* hundreds of headings are no summary */
    if (run->goal == NO_GOAL || run->goal == PC_GOAL_SCORE) {
        TRY(pc_book_open(cli_value(run->request, "book"), &run->book, error));
        TRY(study_book(&run->cards, run->session, run->book, error));
    }
    TRY(add_sets(run, PC_GOAL_DPC, error));
    return add_sets(run, PC_GOAL_PC, error);
}

static pc_status check_options(const opener_run *run, pc_error *error)
{
    const cli_request *request = run->request;
    bool queue = cli_value(request, "queue"), name = cli_value(request, "name");
    bool leftover = cli_value(request, "leftover") && !name;
    if (queue + name + leftover > 1 || !(queue || name || leftover || cli_flag(request, "sheet")))
        return FAIL(error, PC_ERR_INPUT, "give one of --queue, --name and --leftover, or --sheet");
    if (!queue && (cli_value(request, "bag") || (!name && cli_value(request, "held"))))
        return FAIL(error, PC_ERR_INPUT,
                    "--bag and --held go with --queue; a set takes --leftover");
    if (!name && cli_flag(request, "mirror"))
        return FAIL(error, PC_ERR_INPUT, "--mirror goes with --name");
    if (cli_value(request, "top") && !(leftover && run->goal == PC_GOAL_DPC))
        return FAIL(error, PC_ERR_INPUT, "--top goes with --leftover and --goal dpc");
    bool reads_book =
        name || (!leftover && (run->goal == PC_GOAL_SCORE || (!queue && run->goal == NO_GOAL)));
    if (cli_value(request, "book") && !reads_book)
        return FAIL(error, PC_ERR_INPUT, "--book goes with --name, --sheet or --goal score");
    return PC_OK;
}

static pc_status answer(opener_run *run, pc_error *error)
{
    static const char *const goals[] = {"pc", "score", "dpc", NULL};
    cli_request *request = run->request;
    TRY(cli_choice(request, "goal", goals, &run->goal, error));
    TRY(check_options(run, error));
    TRY(cli_session(request, &run->session, error));
    char title[RULES_NAME_BYTES + 16];
    (void)snprintf(title, sizeof title, "Openers (%s)", session_rules(run->session)->name);
    TRY(deck_start(&run->cards, cli_flag(request, "sheet") ? EXPORT_HTML : EXPORT_NONE, title,
                   session_job(run->session), error));
    if (cli_value(request, "queue"))
        TRY(advise(run, error));
    else if (cli_value(request, "name"))
        TRY(show_entry(run, error));
    else if (cli_value(request, "leftover"))
        TRY(show_leftover(run, error));
    else
        TRY(show_sheet(run, error));
    return deck_finish(&run->cards, error);
}

static pc_status run_opener(cli_request *request, pc_error *error)
{
    opener_run run = {request, .goal = NO_GOAL, .cards = {.request = request}};
    pc_status status = answer(&run, error);
    pc_book_close(run.book);
    deck_free(&run.cards);
    return status;
}

const cli_verb opener_verb = {
    .name = "opener",
    .summary = "Say what to build on the empty board, or show openers to learn",
    .example = "pcbase opener --held O --queue TILJSZ --goal dpc",
    .shared = CLI_RULES | CLI_LIMITS | CLI_BAG | CLI_HELD | CLI_QUEUE | CLI_BATCH,
    .options =
        (const cli_option[]){
            {"goal", "pc|score|dpc", "what the setup is for (default: pc)", 0, false},
            {"name", "NAME", "the figures of one book entry", 0, false},
            {"mirror", NULL, "its mirror image", 0, false},
            {"book", "FILE", "a book of your own (default: the shipped one)", 0, false},
            {"leftover", "PIECES", "the setups to memorise for these first pieces", 0, false},
            {"top", "N", "for a DPC, its best N setups instead", 0, false},
            {"sheet", NULL, "write a study sheet: HTML, or what --format says", 0, false},
            SPLIT_OPTION,
            EXPORT_OPTIONS("csv|html|fumens"),
            {0}},
    .columns = (const char *const[]){"build", "build_mirror", "solved", "total", "mean_score",
                                     "fumen", NULL},
    .run = run_opener,
};
