#include "game/notation/field/fumen.h"
#include "tools/cli/solve/rates.h"
#include "tools/render/terminal.h"

enum { MAX_QUEUE = 1000 };

static void report_moves(cli_request *request, const pc_solution *solution, const pc_keys *keys)
{
    FILE *out = cli_text(request);
    json_t *moves = json_array();
    for (int i = 0; i < solution->move_count; i++) {
        json_t *move = cli_move_json(solution->moves[i]), *names = json_array();
        if (out)
            fprintf(out, "%2d. %-42s", i + 1, move_phrase(solution->moves[i]).text);
        for (int k = 0; k < keys[i].count; k++) {
            json_array_append_new(names, json_string(keys[i].names[k]));
            if (out)
                fprintf(out, " %s", keys[i].names[k]);
        }
        if (out)
            fprintf(out, "%s\n", keys[i].count ? "" : " (no keys lead there from the spawn)");
        json_object_set_new(move, "keys", names);
        json_array_append_new(moves, move);
    }
    json_object_set_new(cli_result(request), "moves", moves);
}

static pc_status report_solution(cli_request *request, pc_session *session,
                                 const pc_solve_question *question, const pc_solution *solution,
                                 pc_error *error)
{
    json_t *result = cli_result(request);
    size_t count = (size_t)solution->move_count;
    picture start = picture_of_board(board_cells(question->board));
    picture image = picture_of_solution(&start, solution->moves, count);
    pc_keys keys[PC_MAX_TO_GO];
    bool detailed = cli_wants_detail(request);
    if (detailed)
        TRY(pc_solution_keys(session, question->board, solution, keys, error));
    byte_buffer code = {0};
    pc_status status = fumen_encode_moves(&start, solution->moves, count, NULL, &code, error);
    if (status == PC_OK)
        json_object_set_new(result, "fumen", json_string(buffer_text(&code)));
    buffer_free(&code);
    if (status != PC_OK || !detailed)
        return status;
    char rows[PICTURE_TEXT_BYTES];
    picture_text(&image, rows);
    json_object_set_new(result, "picture", json_string(rows));
    FILE *out = cli_text(request);
    if (out) {
        fprintf(out, "Solved (");
        print_game(out, request, !question->avoid_hold);
        fprintf(out, ")\n\n");
        render_terminal(out, grid_of_picture(&image, question->board.lines));
        fprintf(out, "\n");
    }
    report_moves(request, solution, keys);
    if (out)
        fprintf(out, "\n" FUMEN_VIEWER "%s\n", json_string_value(json_object_get(result, "fumen")));
    return PC_OK;
}

static pc_status report_none(cli_request *request, pc_session *session,
                             const pc_solve_question *question, pc_error *error)
{
    int shorter;
    TRY(pc_solve_shorter(session, question, &shorter, error));
    json_object_set_new(cli_result(request), "moves", json_array());
    if (shorter)
        json_object_set_new(cli_result(request), "shorter", json_integer(shorter));
    FILE *out = cli_text(request);
    if (!out)
        return PC_OK;
    fprintf(out, "none: this queue has no perfect clear (");
    print_game(out, request, !question->avoid_hold);
    fprintf(out, ")\n");
    if (shorter)
        fprintf(out, "It has a shorter, %d-line one: add --lines %d\n", shorter, shorter);
    return PC_OK;
}

static pc_status run(cli_request *request, pc_error *error)
{
    pc_session *session;
    pc_piece queue[MAX_QUEUE];
    pc_solve_question question = {.queue = queue};
    bool use_hold;
    TRY(cli_session(request, &session, error));
    TRY(cli_board(request, &question.board, error));
    TRY(cli_held(request, &question.held, error));
    TRY(cli_hold(request, &use_hold, error));
    TRY(cli_queue(request, queue, MAX_QUEUE, &question.queue_length, error));
    question.avoid_hold = !use_hold;
    if (question.avoid_hold && question.held != PC_NO_PIECE)
        return FAIL(error, PC_ERR_INPUT, "--held contradicts --hold avoid");
    pc_solution solution;
    TRY(pc_solve(session, &question, &solution, error));
    json_object_set_new(cli_result(request), "solved", json_boolean(solution.solved));
    return solution.solved ? report_solution(request, session, &question, &solution, error)
                           : report_none(request, session, &question, error);
}

const cli_verb solve_verb = {
    .name = "solve",
    .summary = "One perfect clear for a known queue, with its key presses",
    .example = "pcbase solve --field XXXX____XX/XXXX___XXX/XXXX__XXXX/XXXX___XXX --queue OJZS",
    .shared = CLI_RULES | CLI_LIMITS | CLI_FIELD | CLI_HELD | CLI_QUEUE | CLI_HOLD | CLI_BATCH,
    .columns = (const char *const[]){"solved", "shorter", "fumen", NULL},
    .run = run,
};
