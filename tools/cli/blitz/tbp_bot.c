#include "tools/cli/blitz/tbp_bot.h"

#include "pcbase/best.h"

pc_status tbp_bot_add_piece(tbp_bot *bot, pc_piece piece, pc_error *error)
{
    if (piece == PC_NO_PIECE)
        return FAIL(error, PC_ERR_INPUT, "a piece is one of I, J, L, O, S, T and Z");
    if (bot->count == TBP_MAX_QUEUE)
        return FAIL(error, PC_ERR_INPUT, "the queue holds at most %d pieces", TBP_MAX_QUEUE);
    bot->bags[bot->count + 1] = bag_after(bot->bags[bot->count], piece);
    bot->queue[bot->count++] = piece;
    return PC_OK;
}

void tbp_bot_set_bag(tbp_bot *bot, pc_bag left)
{
    bot->bags[bot->count] = left;
    for (int i = bot->count - 1; i >= 0; i--) {
        pc_bag after = bot->bags[i + 1];
        bot->bags[i] = (pc_bag)((after == PC_FULL_BAG ? 0 : after) | 1 << bot->queue[i]);
    }
}

pc_status tbp_bot_play(tbp_bot *bot, pc_move move, pc_error *error)
{
    queue_view view = {bot->queue, bot->bags, bot->count, true};
    move.hold = move.piece != model_piece(&bot->state, &view, false);
    if (move.piece == PC_NO_PIECE || move.piece != model_piece(&bot->state, &view, move.hold))
        return FAIL(error, PC_ERR_INPUT, "that piece is neither current nor the one hold brings");
    if (!playfield_fits(&bot->state.field, move))
        return FAIL(error, PC_ERR_INPUT, "the move overlaps the stack or a wall");
    model_apply(&bot->player.model, &bot->state, &view, &(action){.move = move});
    int used = bot->state.next;
    bot->count -= used;
    memmove(bot->queue, bot->queue + used, (size_t)bot->count);
    memmove(bot->bags, bot->bags + used, (size_t)bot->count + 1);
    /* The protocol has neither a clock nor levels. */
    bot->state.next = bot->state.pieces = bot->state.scored.progress = 0;
    bot->state.scored.level = 1;
    return PC_OK;
}

/* An empty hold counts as holding the current piece, as a frontend reveals nothing in mid-move. */
static bool position_of(const tbp_bot *bot, const queue_view *view, pc_position *position)
{
    int first = bot->state.held == PC_NO_PIECE;
    int count = (int)min_size((size_t)view->count, (size_t)first + PC_MAX_SEE - 1);
    if (count <= first)
        return false;
    *position = (pc_position){.held = first ? view->pieces[0] : (pc_piece)bot->state.held,
                              .queue_length = (uint8_t)(count - first),
                              .bag = view->bags[count]};
    memcpy(position->queue, view->pieces + first, position->queue_length);
    return true;
}

/* The move with the best chance of a perfect clear, at the height that gives the best. */
static pc_status best_for_clear(tbp_bot *bot, const queue_view *view, pc_move *move,
                                pc_error *error)
{
    pc_position position;
    int height = playfield_height(&bot->state.field);
    if (!position_of(bot, view, &position))
        return PC_OK;
    bitboard cells = playfield_board(&bot->state.field);
    double best = 0;
    for (int lines = height ? height : 1; lines <= TABLE_ROWS && best < 1; lines++) {
        if ((lines * PC_WIDTH - board_count(cells)) % 4)
            continue;
        position.board = board_public(cells, lines);
        pc_choice choice;
        pc_status status = pc_best(bot->session, &position, &choice, error);
        /* Pieces that no 7-bag deals, and a search past its limits, are left to the planner. */
        if (status == PC_ERR_INPUT || status == PC_ERR_STOPPED || status == PC_ERR_MEMORY)
            return PC_OK;
        TRY(status);
        double chance = (double)choice.value.solved / (double)choice.value.total;
        if (chance > best) {
            best = chance;
            *move = choice.move;
        }
    }
    return PC_OK;
}

pc_status tbp_bot_suggest(tbp_bot *bot, pc_move *move, const char **reason, pc_error *error)
{
    planner *player = &bot->player;
    player->options.see = bot->see && bot->see <= bot->count ? bot->see : bot->count + 1;
    queue_view whole = {bot->queue, bot->bags, bot->count, true};
    queue_view view = planner_view(player, &bot->state, &whole);
    view.more = true;
    move->piece = PC_NO_PIECE;
    *reason = bot->count ? "best chance of a perfect clear" : "no piece";
    if (!bot->count)
        return PC_OK;
    if (bot->exact_clears)
        TRY(best_for_clear(bot, &view, move, error));
    if (move->piece != PC_NO_PIECE)
        return PC_OK;
    *reason = "planner";
    player->work->deadline = 0; /* a move is owed even after the exact search ran out of time */
    TRY(planner_decide(player, &bot->state, &view, error));
    if (player->decided.count)
        *move = player->decided.moves[0];
    return PC_OK;
}
