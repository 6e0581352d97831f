#include <inttypes.h>
#include <stdlib.h>

#include "game/notation/field/fumen.h"
#include "query/session.h"
#include "tools/cli/blitz/game_page.h"
#include "tools/cli/blitz/game_report.h"
#include "tools/render/output.h"

enum { EXPLAINED_PIECES = 20 };

typedef struct {
    pc_session *session;
    pc_blitz_model model;
    pc_blitz_options options;
    blitz_position position;
} plan_question;

static pc_status add_fumen(cli_request *request, const pc_blitz_start *start,
                           const pc_blitz_game *game, pc_error *error)
{
    size_t count = (size_t)game->totals.pieces;
    pc_move *moves = calloc(count + 1, sizeof *moves);
    if (!moves)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        moves[i] = game->moves[i].move;
    picture image = picture_of_field(&start->field);
    byte_buffer text = {0};
    pc_status status = fumen_encode_moves(&image, moves, count, NULL, &text, error);
    if (status == PC_OK) {
        json_object_set_new(cli_result(request), "fumen", json_string(buffer_text(&text)));
        if (cli_text(request))
            fprintf(cli_text(request), "%s\n", buffer_text(&text));
    }
    buffer_free(&text);
    free(moves);
    return status;
}

static pc_status write_page(const char *path, const pc_blitz_start *start,
                            const pc_blitz_game *game, pc_error *error)
{
    byte_buffer page = {0};
    game_page(&page, start, game);
    pc_status status = output_write(path, &page, error);
    buffer_free(&page);
    return status;
}

static pc_status plan_game(cli_request *request, const plan_question *asked, pc_error *error)
{
    const pc_blitz_start *start = &asked->position.start;
    const char *page = cli_value(request, "html");
    bool as_fumen = cli_flag(request, "fumen");
    pc_blitz_game game;
    TRY(pc_blitz_plan(asked->session, &asked->model, start, &asked->options, &game, error));
    if (!page || !output_is_stdout(page))
        report_game(request, &asked->model, start, &game, !as_fumen && !page);
    pc_status status = page ? write_page(page, start, &game, error) : PC_OK;
    if (status == PC_OK && as_fumen)
        status = add_fumen(request, start, &game, error);
    pc_blitz_game_free(&game);
    return status;
}

static pc_status explain(cli_request *request, const plan_question *asked, pc_error *error)
{
    int pieces = asked->model.pieces ? asked->model.pieces : EXPLAINED_PIECES;
    pc_blitz_family families[PC_BLITZ_FAMILIES];
    TRY(pc_blitz_explain(asked->session, &asked->model, &asked->position.start, &asked->options,
                         pieces, families, error));
    FILE *out = cli_text(request);
    if (out)
        fprintf(out, "Over up to %d pieces, %s rules:\n%-8s %9s %9s %9s %9s  move\n", pieces,
                pc_base_rules(session_base(asked->session)), "family", "reward", "future", "total",
                "alone");
    json_t *rows = json_array();
    for (const pc_blitz_family *row = families; row < families + PC_BLITZ_FAMILIES; row++) {
        const char *name = strategy_names[row->strategy];
        int64_t total = row->reward + row->future, alone = row->reward + row->own_future;
        json_array_append_new(rows,
                              json_pack("{ss sI sI sI sI so}", "strategy", name, "reward",
                                        (json_int_t)row->reward, "future", (json_int_t)row->future,
                                        "total", (json_int_t)total, "alone", (json_int_t)alone,
                                        "move", report_move_json(&row->move)));
        if (!out)
            continue;
        fprintf(out, "%-8s %9" PRId64 " %9" PRId64 " %9" PRId64 " %9" PRId64 "  %c: ", name,
                row->reward, row->future, total, alone, piece_letter(row->move.move.piece));
        report_keys(out, &row->move);
        fputc('\n', out);
    }
    json_object_set_new(cli_result(request), "families", rows);
    return PC_OK;
}

static pc_status print_value(cli_request *request, const plan_question *asked, pc_error *error)
{
    pc_blitz_options exact = asked->options;
    if (!cli_value(request, "horizon"))
        exact.horizon = pc_blitz_strategy(PC_STRATEGY_EXACT, exact.see).horizon;
    double value = 0;
    TRY(pc_blitz_value(asked->session, &asked->model, &asked->position.start, &exact, &value,
                       error));
    json_object_set_new(cli_result(request), "value", json_real(value));
    if (cli_text(request))
        fprintf(cli_text(request), "value %.10g over %d pieces (%s rules)\n", value, exact.horizon,
                pc_base_rules(session_base(asked->session)));
    return PC_OK;
}

static pc_status run(cli_request *request, pc_error *error)
{
    plan_question asked = {.model = pc_blitz_profile(PC_PROFILE_BOT),
                           .position.start = pc_blitz_new_game()};
    bool explains = cli_flag(request, "explain"), values = cli_flag(request, "value");
    if (explains + values + (cli_flag(request, "fumen") || cli_value(request, "html")) > 1)
        return FAIL(error, PC_ERR_INPUT,
                    "give only one of --explain, --value, and --fumen or --html");
    const char *page = cli_value(request, "html");
    if (page && output_is_stdout(page) && (!cli_text(request) || cli_flag(request, "fumen")))
        return FAIL(error, PC_ERR_INPUT,
                    "--json, --batch and --fumen take standard output, so --html needs a file");
    TRY(output_check(page, error));
    TRY(blitz_model_options(request, &asked.model, error));
    TRY(blitz_planner_options(request, NULL, &asked.options, error));
    TRY(blitz_start_options(request, &asked.position, error));
    if (!asked.position.start.queue_count)
        return FAIL(error, PC_ERR_INPUT, "give the pieces with --queue, or deal them with --seed");
    TRY(cli_session(request, &asked.session, error));
    if (values)
        return print_value(request, &asked, error);
    return explains ? explain(request, &asked, error) : plan_game(request, &asked, error);
}

static const cli_option options[] = {
    START_OPTIONS,
    PLANNER_OPTIONS("best"),
    MODEL_OPTIONS,
    {.name = "explain", .help = "compare the first moves of the greedy, quad and best strategies"},
    {.name = "value", .help = "print the exact Bellman value over --horizon pieces (default 2)"},
    {.name = "fumen", .help = "give the moves as a fumen"},
    {.name = "html", .argument = "FILE", .help = "write an animated page with a score chart"},
    {0}};

const cli_verb plan_verb = {
    .name = "plan",
    .summary = "Plan a Blitz game: moves, keys, score and time",
    .example = "pcbase plan --seed 1 --see 7 --html game.html",
    .shared = CLI_RULES | CLI_LIMITS | CLI_FIELD | CLI_BAG | CLI_HELD | CLI_QUEUE | CLI_BATCH,
    .options = options,
    .columns =
        (const char *const[]){"score", "all_clears", "cleared", "ending", "value", "fumen", NULL},
    .run = run};
