#include "query/preview/stored.h"

#include "query/preview/tables/see7.h"

static bool is_see7_start(const pc_position *position)
{
    return position->objective == PC_OBJECTIVE_CHANCE && position->held != PC_NO_PIECE &&
           position->queue_length == START_QUEUE && !position->two_line && !position->hold_spent;
}

static pc_status stored_move(pc_session *session, const pc_position *position, bitboard board,
                             see7_answer answer, pc_move *move, pc_error *error)
{
    const mover *moves;
    TRY(session_mover(session, position->board.lines, &moves, error));
    pc_piece piece = answer.hold ? position->held : position->queue[0];
    placement placed[MAX_PLACEMENTS];
    if (answer.placed >= mover_placements(moves, board, piece, true, placed))
        return FAIL(error, PC_ERR_CORRUPT, "the see7 table names a move that does not exist");
    *move = placement_move(board, piece, &placed[answer.placed]);
    move->hold = answer.hold;
    return PC_OK;
}

pc_status stored_start(pc_session *session, const pc_position *position, bitboard board,
                       bool *found, pc_value *value, pc_move *move, pc_error *error)
{
    *found = false;
    if (!is_see7_start(position))
        return PC_OK;
    game_start start = {.held = position->held, .bag = position->bag ? position->bag : PC_FULL_BAG};
    memcpy(start.queue, position->queue, sizeof start.queue);
    see7_answer answer;
    TRY(see7_find(session, board, position->board.lines, &start, found, &answer, error));
    if (!*found)
        return PC_OK;
    *value = (pc_value){.total = answer.total, .solved = answer.solved};
    *move = (pc_move){.piece = PC_NO_PIECE};
    return answer.solved ? stored_move(session, position, board, answer, move, error) : PC_OK;
}

pc_status stored_weights(pc_session *session, pc_weights *weights, pc_error *error)
{
    leftover_chances chances;
    TRY(leftovers_load(session, 0, 4, &chances, error));
    for (int bag = 1; bag <= PC_FULL_BAG; bag++) {
        uint64_t total = chances.total[bag];
        for (int piece = 0; piece < PC_PIECES; piece++) {
            uint64_t failed = total - chances.solved[piece][bag];
            weights->cost[bag][piece] = (failed * PC_FAILURE_COST + total / 2) / total;
        }
    }
    return PC_OK;
}
