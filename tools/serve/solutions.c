/* /api/solutions: the ways to finish a board, the most useful first. */
#include "game/support/bytes.h"
#include "pcbase/paths.h"
#include "pcbase/solve.h"
#include "tools/cli/verb.h"
#include "tools/serve/api.h"

enum { MOST_LISTED = 60, MOST_TO_GO_FOR_A_LIST = 6 };

static json_t *solution_json(const api_question *question, const pc_move *moves, int count,
                             uint64_t served)
{
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, cli_move_json(moves[i]));
    picture start = picture_of_board(board_cells(question->state.board));
    picture image = picture_of_solution(&start, moves, (size_t)count);
    return json_pack("{so so sI so}", "field", rows_json(&image), "fumen", fumen_json(&image),
                     "queues", (json_int_t)served, "moves", list);
}

static void set_answer(api_question *question, json_t *list, pc_chance queues, json_t *unique)
{
    json_object_update_new(
        question->answer, json_pack("{sI sI so so}", "solved", (json_int_t)queues.solved, "total",
                                    (json_int_t)queues.total, "unique", unique, "solutions", list));
}

static pc_status solve_queue(api_question *question, pc_error *error)
{
    pc_solve_question asked = {question->state.board, question->state.held, question->next,
                               question->next_count, false};
    pc_solution solution;
    TRY(pc_solve(question->seat.session, &asked, &solution, error));
    json_t *list = json_array();
    if (solution.solved)
        json_array_append_new(list,
                              solution_json(question, solution.moves, solution.move_count, 1));
    set_answer(question, list, (pc_chance){solution.solved, 1}, json_null());
    return PC_OK;
}

/* The held piece, the known ones, and then every deal, up to `length` pieces. */
static pc_status deals_pattern(const api_question *question, int length, pc_pattern **pattern,
                               pc_error *error)
{
    byte_buffer text = {0};
    if (question->state.held != PC_NO_PIECE)
        buffer_printf(&text, "%c", piece_letter(question->state.held));
    for (size_t i = 0; i < question->next_count; i++)
        buffer_printf(&text, "%c", piece_letter(question->next[i]));
    length -= (int)text.size;
    for (pc_bag bag = question->bag_after; length > 0; length -= bag_size(bag), bag = PC_FULL_BAG) {
        char letters[PC_PIECES + 1];
        bag_text(bag, letters);
        buffer_printf(&text, ",[%s]p%d", letters, length < bag_size(bag) ? length : bag_size(bag));
    }
    pc_status status = pc_pattern_parse(buffer_text(&text), NULL, pattern, error);
    buffer_free(&text);
    return status;
}

static pc_status list_paths(api_question *question, const pc_paths *paths, pc_error *error)
{
    pc_paths_counts counts;
    pc_paths_count(paths, &counts);
    json_t *list = json_array();
    set_answer(question, json_incref(list), (pc_chance){counts.solved, counts.total},
               json_integer((json_int_t)counts.unique));
    pc_status status = PC_OK;
    for (uint64_t i = 0; i < counts.unique && i < MOST_LISTED && status == PC_OK; i++) {
        pc_path path;
        pc_move moves[PC_MAX_TO_GO];
        pc_paths_solution(paths, i, &path);
        status = pc_paths_moves(paths, i, PC_ANY_QUEUE, moves, error);
        if (status == PC_OK)
            json_array_append_new(list, solution_json(question, moves, counts.to_go, path.served));
    }
    json_decref(list);
    return status;
}

pc_status api_solutions(api_question *question, pc_error *error)
{
    pc_board board = question->state.board;
    int to_go = board_to_go(board_cells(board), board.lines);
    int needed = to_go - (question->state.held != PC_NO_PIECE);
    if (to_go > MOST_TO_GO_FOR_A_LIST && (int)question->next_count < needed)
        return FAIL(error, PC_ERR_LIMIT,
                    "solutions are listed with at most %d pieces to go; give the next %d pieces to "
                    "get one for that queue",
                    MOST_TO_GO_FOR_A_LIST, needed + 1);
    TRY(ticket_for_search(&question->seat, error));
    if (to_go > MOST_TO_GO_FOR_A_LIST)
        return solve_queue(question, error);
    pc_pattern *pattern;
    pc_paths *paths = NULL;
    TRY(deals_pattern(question, to_go + 1, &pattern, error));
    pc_paths_question asked = {.board = board, .pattern = pattern};
    pc_status status = pc_find_paths(question->seat.session, &asked, &paths, error);
    if (status == PC_OK)
        status = list_paths(question, paths, error);
    pc_paths_free(paths);
    pc_pattern_free(pattern);
    return status;
}
