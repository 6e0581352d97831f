#include "query/preview/position.h"
#include "tools/cli/preview/tree_files.h"
#include "tools/cli/preview/wording.h"
#include "tools/cli/verb.h"
#include "tools/render/output.h"
#include "tools/render/terminal.h"

typedef struct {
    cli_request *request;
    pc_session *session;
    pc_position position;
    pc_weights weights;
} question;

static pc_status read_objective(question *asked, pc_error *error)
{
    const cli_request *request = asked->request;
    pc_position *position = &asked->position;
    const char *weights = cli_value(request, "weights");
    int objective = weights ? PC_OBJECTIVE_SAVES : PC_OBJECTIVE_CHANCE;
    int64_t combo = 0;
    TRY(cli_choice(request, "objective", objective_names, &objective, error));
    TRY(cli_integer(request, "combo", 0, MAX_COMBO, &combo, error));
    position->objective = objective;
    position->combo = (int32_t)combo;
    position->back_to_back = cli_flag(request, "b2b");
    if (objective != PC_OBJECTIVE_SCORE && (combo || position->back_to_back))
        return FAIL(error, PC_ERR_INPUT, "--b2b and --combo need --objective score");
    if (!weights)
        return PC_OK;
    if (objective != PC_OBJECTIVE_SAVES)
        return FAIL(error, PC_ERR_INPUT, "--weights needs --objective saves");
    position->weights = &asked->weights;
    return pc_weights_read(weights, &asked->weights, error);
}

static pc_status read_question(question *asked, pc_error *error)
{
    cli_request *request = asked->request;
    pc_position *position = &asked->position;
    size_t length;
    TRY(cli_session(request, &asked->session, error));
    TRY(cli_board(request, &position->board, error));
    TRY(cli_held(request, &position->held, error));
    TRY(cli_queue(request, position->queue, PC_MAX_SEE, &length, error));
    TRY(cli_bag(request, &position->bag, error));
    position->queue_length = (uint8_t)length;
    position->two_line = cli_flag(request, "two-line");
    position->hold_spent = cli_flag(request, "hold-spent");
    return read_objective(asked, error);
}

static void choice_to_json(json_t *object, const pc_choice *chosen, int objective)
{
    value_to_json(object, chosen->value, objective);
    json_t *move = move_to_json(chosen->move);
    if (chosen->move.piece == PC_NO_PIECE && chosen->move.hold) {
        json_t *replies = json_object();
        for (pc_piece piece = 0; piece < (pc_piece)PC_PIECES; piece++)
            if (is_move(chosen->replies[piece]))
                json_object_set_new(replies, queue_phrase(&piece, 1).text,
                                    move_to_json(chosen->replies[piece]));
        json_object_set_new(move, "replies", replies);
    }
    json_object_set_new(object, "move", move);
}

static void print_best(FILE *out, const question *asked, const pc_choice *best)
{
    const pc_position *position = &asked->position;
    fprintf(out, "%s = %s\n%s, %d lines, see %d\nbest move: %s\n",
            objective_names[position->objective],
            value_phrase(best->value, position->objective).text,
            session_rules(asked->session)->name, position->board.lines,
            position->queue_length + (position->held != PC_NO_PIECE), move_phrase(best->move).text);
    for (int piece = 0; piece < PC_PIECES; piece++)
        if (is_move(best->replies[piece]))
            fprintf(out, "  if %c appears: %s\n", piece_letter(piece),
                    move_phrase(best->replies[piece]).text);
    if (best->move.piece == PC_NO_PIECE)
        return;
    int rows;
    picture image = standing_picture(position->board, &rows);
    picture_place(&image, best->move);
    render_terminal(out, grid_of_picture(&image, rows));
}

static pc_status answer_best(const question *asked, FILE *out, pc_error *error)
{
    pc_choice best;
    TRY(pc_best(asked->session, &asked->position, &best, error));
    choice_to_json(cli_result(asked->request), &best, asked->position.objective);
    if (out)
        print_best(out, asked, &best);
    return PC_OK;
}

static pc_status answer_all(const question *asked, FILE *out, pc_error *error)
{
    pc_choice choices[PC_MAX_CHOICES];
    size_t count;
    TRY(pc_best_choices(asked->session, &asked->position, choices, &count, error));
    int objective = asked->position.objective;
    json_t *moves = json_array();
    if (out)
        fprintf(out, "\n%zu moves, best first:\n", count);
    for (size_t i = 0; i < count; i++) {
        json_t *entry = json_object();
        choice_to_json(entry, &choices[i], objective);
        json_array_append_new(moves, entry);
        if (out)
            fprintf(out, "  %-22s  %s\n", value_phrase(choices[i].value, objective).text,
                    move_phrase(choices[i].move).text);
    }
    json_object_set_new(cli_result(asked->request), "moves", moves);
    return PC_OK;
}

static pc_status write_tree(const decision_tree *tree, const char *path, pc_error *error)
{
    byte_buffer contents = {0};
    bool is_page = path_ends_with(path, ".html") || path_ends_with(path, ".htm");
    (is_page ? tree_to_html : tree_to_json)(tree, &contents);
    pc_status status = output_write(path, &contents, error);
    buffer_free(&contents);
    return status;
}

static pc_status write_trees(const question *asked, pc_error *error)
{
    for (size_t i = 0; cli_nth_value(asked->request, "tree", i); i++)
        TRY(output_check(cli_nth_value(asked->request, "tree", i), error));
    pc_step *steps;
    decision_tree tree = {.rules = session_rules(asked->session)->name,
                          .objective = asked->position.objective};
    TRY(pc_best_tree(asked->session, &asked->position, &steps, &tree.count, error));
    tree.steps = steps;
    pc_status status = PC_OK;
    for (size_t i = 0; status == PC_OK && cli_nth_value(asked->request, "tree", i); i++)
        status = write_tree(&tree, cli_nth_value(asked->request, "tree", i), error);
    pc_best_tree_free(steps);
    return status;
}

static bool tree_goes_to_stdout(const cli_request *request)
{
    for (size_t i = 0; cli_nth_value(request, "tree", i); i++)
        if (strcmp(cli_nth_value(request, "tree", i), "-") == 0)
            return true;
    return false;
}

static pc_status run(cli_request *request, pc_error *error)
{
    question asked = {.request = request};
    TRY(read_question(&asked, error));
    if (cli_value(request, "tree"))
        TRY(write_trees(&asked, error));
    FILE *out = tree_goes_to_stdout(request) ? NULL : cli_text(request);
    TRY(answer_best(&asked, out, error));
    return cli_flag(request, "all") ? answer_all(&asked, out, error) : PC_OK;
}

static const cli_option options[] = {
    {.name = "objective", .argument = "GOAL", .help = "chance (default), score or saves"},
    {.name = "weights",
     .argument = "FILE",
     .help = "leftover costs for saves, as in Hydra's weights.txt (default: the leftovers table)"},
    {.name = "b2b", .help = "for score: the last clear was a quad or a spin"},
    {.name = "combo", .argument = "N", .help = "for score: clears in a row so far (default 0)"},
    {.name = "two-line", .help = "count a 2-line perfect clear as a success too"},
    {.name = "hold-spent", .help = "hold was just pressed, so the current piece must be placed"},
    {.name = "all", .help = "list every move with its value"},
    {.name = "tree",
     .argument = "FILE",
     .help = "write the decision tree: a page for FILE.html, else JSON (- is stdout)",
     .repeats = true},
    {0},
};

static const char *const columns[] = {"solved", "total", "points", "score", "cost", "move", NULL};

const cli_verb best_verb = {
    .name = "best",
    .summary = "Find the best move, and its exact value, for a player who sees part of the queue",
    .example = "pcbase best --rules jstris --held O --queue TJLISO --bag Z",
    .shared = CLI_RULES | CLI_LIMITS | CLI_FIELD | CLI_BAG | CLI_HELD | CLI_QUEUE | CLI_BATCH,
    .options = options,
    .columns = columns,
    .run = run,
};
