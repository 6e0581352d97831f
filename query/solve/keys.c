#include <stdlib.h>

#include "game/play/route.h"
#include "pcbase/solve.h"
#include "query/session.h"

_Static_assert(PC_MAX_KEYS == MAX_ROUTE_KEYS + 2, "a route, its hard drop and a hold");

static bool is_on_field(const pc_field *field, pc_move move)
{
    return move.piece < PC_PIECES && move.facing < FACINGS && move.spin < SPINS &&
           playfield_fits(field, move);
}

pc_status pc_solution_keys(pc_session *session, pc_board board, const pc_solution *solution,
                           pc_keys keys[PC_MAX_TO_GO], pc_error *error)
{
    bitboard root;
    TRY(board_accept(board, &root, error));
    if (solution->move_count > PC_MAX_TO_GO)
        return FAIL(error, PC_ERR_INPUT, "a solution has at most %d moves", PC_MAX_TO_GO);
    route_finder *finder = malloc(sizeof *finder);
    if (!finder)
        return FAIL_MEMORY(error);
    pc_field field = playfield_from_board(root);
    int done = 0;
    for (; done < solution->move_count && is_on_field(&field, solution->moves[done]); done++) {
        pc_move move = solution->moves[done];
        pc_keys *pressed = &keys[done];
        route way;
        pressed->count = 0;
        if (route_untimed(finder, session_rules(session), &field, move, &way)) {
            if (move.hold)
                pressed->names[pressed->count++] = key_name(KEY_HOLD);
            for (int i = 0; i < way.count; i++)
                pressed->names[pressed->count++] = key_name(way.keys[i]);
        }
        playfield_lock(&field, move);
    }
    free(finder);
    if (done < solution->move_count)
        return FAIL(error, PC_ERR_INPUT, "move %d of the solution does not fit", done + 1);
    return PC_OK;
}
