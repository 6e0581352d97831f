/* A solver on the installed library:
 *
 *     cc solver.c $(pkg-config --cflags --libs pcbase) -o solver
 *     ./solver XXXX____XX/XXXX___XXX/XXXX__XXXX/XXXX___XXX TIJL
 */
#include <pcbase/notation.h>
#include <pcbase/potential.h>
#include <pcbase/solve.h>
#include <stdio.h>

static void print_move(pc_move move)
{
    pc_cell cells[4];
    pc_move_cells(move, cells);
    printf("%s%c", move.hold ? "hold, " : "", "IJLOSTZ"[move.piece]);
    for (int i = 0; i < 4; i++)
        printf(" [%d, %d]", cells[i].x, cells[i].y);
    putchar('\n');
}

static bool answer(pc_session *session, const char *field, const char *pieces, pc_error *error)
{
    pc_piece queue[PC_MAX_TO_GO + 1];
    pc_solve_question question = {.held = PC_NO_PIECE, .queue = queue};
    if (pc_parse_board(field, 0, &question.board, error) != PC_OK ||
        pc_parse_queue(pieces, queue, sizeof queue, &question.queue_length, error) != PC_OK)
        return false;

    pc_state state = {question.board, PC_FULL_BAG, PC_NO_PIECE};
    pc_chance chance;
    pc_solution solution;
    if (pc_potential(session, &state, &chance, error) != PC_OK ||
        pc_solve(session, &question, &solution, error) != PC_OK)
        return false;

    printf("from a fresh bag: %llu/%llu\n", (unsigned long long)chance.solved,
           (unsigned long long)chance.total);
    printf("with %s: %s\n", pieces, solution.solved ? "solved" : "no perfect clear");
    for (int i = 0; i < solution.move_count; i++)
        print_move(solution.moves[i]);
    return true;
}

int main(int count, char **arguments)
{
    if (count != 3) {
        fputs("usage: solver FIELD QUEUE\n", stderr);
        return 2;
    }
    pc_base *base = NULL;
    pc_session *session = NULL;
    pc_error error;
    bool answered = pc_base_open("tetrio", NULL, &base, &error) == PC_OK &&
                    pc_session_open(base, NULL, &session, &error) == PC_OK &&
                    answer(session, arguments[1], arguments[2], &error);
    if (!answered)
        fprintf(stderr, "solver: %s\n", error.message);
    pc_session_close(session);
    pc_base_close(base);
    return !answered;
}
