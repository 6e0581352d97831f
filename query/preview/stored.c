#include "query/preview/stored.h"

#include "query/preview/tables/see7.h"
#include "query/preview/tables/values.h"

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
    game_start start = {.held = position->held, .bag = bag_or_fresh(position->bag)};
    memcpy(start.queue, position->queue, sizeof start.queue);
    see7_answer answer;
    TRY(see7_find(session, board, position->board.lines, &start, found, &answer, error));
    if (!*found)
        return PC_OK;
    *value = (pc_value){.total = answer.total, .solved = answer.solved};
    *move = answer.move;
    return PC_OK;
}

pc_status stored_values(pc_session *session, const pc_position *position, bitboard board,
                        const table **file, pc_error *error)
{
    *file = NULL;
    if (position->queue_length > 1 || position->two_line ||
        position->objective == PC_OBJECTIVE_SAVES)
        return PC_OK;
    table_list tables;
    TRY(values_tables(session, &tables, error));
    values_question root = {.board = board, .lines = position->board.lines, .bag = PC_FULL_BAG};
    for (size_t i = 0; i < tables.count && !*file; i++) {
        bool found;
        pc_blind_value value;
        TRY(values_read(session, tables.files[i], &root, &found, &value, error));
        *file = found ? tables.files[i] : NULL;
    }
    return PC_OK;
}

gain stored_gain(player *me, const situation *after)
{
    const engine *game = me->game;
    values_question question = {.board = after->board,
                                .lines = game->lines,
                                .bag = engine_deal(game, after->far)->bag,
                                .held = after->held,
                                .combo = after->combo,
                                .back_to_back = after->back_to_back};
    bool found = false;
    pc_blind_value value;
    if (me->status == PC_OK)
        me->status =
            values_read(game->session, game->values, &question, &found, &value, &me->error);
    if (me->status != PC_OK || !found)
        return 0;
    return game->objective == PC_OBJECTIVE_SCORE ? value.points : value.solved;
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
