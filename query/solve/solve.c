/* One queue: decide it, then read a solution off the search. */
#include "pcbase/solve.h"

#include <stdlib.h>

#include "query/session.h"
#include "query/solve/solver.h"

/* A session keeps its solver between calls, unless a search made it larger than this. */
enum { MOST_KEPT_BOARDS = 1 << 17 };

static pc_status create_solver(pc_session *session, const void *argument, void **state,
                               pc_error *error)
{
    (void)argument;
    solver *made = malloc(sizeof *made);
    if (!made)
        return FAIL_MEMORY(error);
    *made = (solver){.search = {.work = session_job(session), .progress.stage = "boards"}};
    *state = made;
    return PC_OK;
}

static void destroy_solver(void *state)
{
    solver_free(state);
    free(state);
}

static const attachment kept_solver = {create_solver, destroy_solver};

static pc_status read_queue(const pc_solve_question *question, int to_go, tail *queue,
                            pc_error *error)
{
    pc_piece pieces[PC_MAX_TO_GO + 1] = {question->held};
    int length = question->held != PC_NO_PIECE, usable = to_go + !question->avoid_hold;
    if (question->held > PC_NO_PIECE)
        return FAIL(error, PC_ERR_INPUT, "the held piece is out of range");
    if (length && question->avoid_hold)
        return FAIL(error, PC_ERR_INPUT, "a held piece contradicts playing without hold");
    for (size_t i = 0; i < question->queue_length && length < usable; i++) {
        if (question->queue[i] >= PC_PIECES)
            return FAIL(error, PC_ERR_INPUT, "piece %zu of the queue is out of range", i + 1);
        pieces[length++] = question->queue[i];
    }
    if (length < to_go)
        return FAIL(error, PC_ERR_INPUT,
                    "the queue is too short: the board needs %d pieces and %s %d", to_go,
                    question->held == PC_NO_PIECE ? "it has" : "with the held one it has", length);
    *queue = tail_of_queue(pieces, length, to_go, !question->avoid_hold);
    return PC_OK;
}

/* If some placement of `piece` keeps a solution in reach, makes it and sets `*played`. */
static pc_status try_piece(solver *state, bitboard *board, tail *queue, pc_piece piece,
                           pc_move *move, bool *played, pc_error *error)
{
    placement places[MAX_PLACEMENTS];
    int count = piece == PC_NO_PIECE
                    ? 0
                    : mover_placements(state->search.moves, *board, piece, true, places);
    for (int i = 0; i < count && !*played; i++) {
        bitboard next = board_settle(*board | places[i].cells);
        TRY(solver_goes_through(state, next, tail_after(*queue, piece), played, error));
        if (*played) {
            *move = placement_move(*board, piece, &places[i]);
            *board = next;
            *queue = tail_after(*queue, piece);
        }
    }
    return PC_OK;
}

static pc_status trace(solver *state, const pc_solve_question *question, bitboard board, tail queue,
                       pc_solution *solution, pc_error *error)
{
    /* While hold is empty, the tail's first piece is the one in play. */
    bool hold_is_empty = question->held == PC_NO_PIECE && !question->avoid_hold;
    for (int i = 0; i < solution->move_count; i++) {
        pc_piece in_play = hold_is_empty ? tail_held(queue) : tail_current(queue);
        pc_piece by_hold = hold_is_empty ? tail_current(queue) : tail_held(queue);
        pc_move *move = &solution->moves[i];
        bool played = false;
        TRY(try_piece(state, &board, &queue, in_play, move, &played, error));
        if (played)
            continue;
        TRY(try_piece(state, &board, &queue, by_hold, move, &played, error));
        move->hold = true;
        hold_is_empty = false;
    }
    return PC_OK;
}

static pc_status solve(pc_session *session, const pc_solve_question *question,
                       pc_solution *solution, pc_error *error)
{
    bitboard root;
    TRY(board_accept(question->board, &root, error));
    int to_go = board_to_go(root, question->board.lines);
    solver_queue queue = {0};
    TRY(read_queue(question, to_go, &queue.pieces, error));
    const mover *moves;
    void *kept;
    TRY(session_mover(session, question->board.lines, &moves, error));
    TRY(session_state(session, &kept_solver, NULL, &kept, error));
    solver *state = kept;
    if (state->search.moves != moves)
        solver_free(state);
    state->search.moves = moves;
    pc_status status = solver_decide(state, root, &queue, 1, error);
    pc_solution found = {.solved = queue.found, .move_count = queue.found ? to_go : 0};
    if (status == PC_OK)
        status = trace(state, question, root, queue.pieces, &found, error);
    if (status == PC_OK)
        *solution = found;
    if (beam_boards_held(&state->search) > MOST_KEPT_BOARDS)
        solver_free(state);
    return status;
}

pc_status pc_solve(pc_session *session, const pc_solve_question *question, pc_solution *solution,
                   pc_error *error)
{
    job_begin(session_job(session));
    return solve(session, question, solution, error);
}

pc_status pc_solve_shorter(pc_session *session, const pc_solve_question *question, int *lines,
                           pc_error *error)
{
    job_begin(session_job(session));
    bitboard root;
    tail queue;
    TRY(board_accept(question->board, &root, error));
    TRY(read_queue(question, board_to_go(root, question->board.lines), &queue, error));
    pc_solve_question shorter = *question;
    /* Two rows fewer keep the empty cells a multiple of four. */
    for (int height = question->board.lines - 2; height > 0 && root < board_full(height);
         height -= 2) {
        pc_solution solution;
        shorter.board = board_public(root, height);
        TRY(solve(session, &shorter, &solution, error));
        if (solution.solved) {
            *lines = height;
            return PC_OK;
        }
    }
    *lines = 0;
    return PC_OK;
}
