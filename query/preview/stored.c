#include "query/preview/stored.h"

#include "query/preview/tables/see7.h"

static bool is_see7_start(const pc_position *position)
{
    return position->objective == PC_OBJECTIVE_CHANCE && position->held != PC_NO_PIECE &&
           position->queue_length == START_QUEUE && !position->two_line && !position->hold_spent;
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
    *move = answer.move;
    return PC_OK;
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
