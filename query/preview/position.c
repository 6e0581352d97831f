#include "query/preview/position.h"

#include "game/notation/field/field_text.h"
#include "query/preview/stored.h"

static pc_status refuse_queue(const pc_position *position, int place, pc_error *error)
{
    char queue[PC_MAX_SEE + 1] = "", bag[PC_PIECES + 1] = "";
    for (int i = 0; i < position->queue_length; i++)
        queue[i] = piece_letter(position->queue[i]);
    bag_text(bag_or_fresh(position->bag), bag);
    return FAIL(error, PC_ERR_INPUT,
                "the queue %s cannot leave the bag %s: piece %d of the queue (%c) would be in its "
                "bag twice",
                queue, bag, place + 1, queue[place]);
}

static pc_status check_pieces(const pc_position *position, pc_error *error)
{
    int see = position->queue_length + (position->held != PC_NO_PIECE);
    if (position->held > PC_NO_PIECE || position->bag > PC_FULL_BAG)
        return FAIL(error, PC_ERR_INPUT, "the held piece or the bag is out of range");
    /* A hold into the empty hold shows one more. */
    if (see < PC_MIN_SEE || see > PC_MAX_SEE + position->hold_spent)
        return FAIL(error, PC_ERR_INPUT,
                    "the held piece and the queue must be %d to %d pieces together, not %d",
                    PC_MIN_SEE, PC_MAX_SEE, see);
    if (position->queue_length > PC_MAX_SEE)
        return FAIL(error, PC_ERR_INPUT, "a queue has at most %d pieces", PC_MAX_SEE);
    if (position->hold_spent && position->held == PC_NO_PIECE)
        return FAIL(error, PC_ERR_INPUT, "hold cannot be spent while nothing is held");
    for (int i = 0; i < position->queue_length; i++)
        if (position->queue[i] >= PC_PIECES)
            return FAIL(error, PC_ERR_INPUT, "piece %d of the queue is out of range", i + 1);
    pc_bag bag = bag_or_fresh(position->bag);
    for (int i = position->queue_length - 1; i >= 0; i--) {
        bag = bag_before(bag, position->queue[i]);
        if (!bag)
            return refuse_queue(position, i, error);
    }
    return PC_OK;
}

static pc_status check_weights(const pc_weights *weights, pc_error *error)
{
    for (int bag = 1; bag <= PC_FULL_BAG; bag++)
        for (int piece = 0; piece < PC_PIECES; piece++)
            if (weights->cost[bag][piece] > PC_FAILURE_COST)
                return FAIL(error, PC_ERR_INPUT, "a leftover costs more than 2^32");
    return PC_OK;
}

pc_status position_check_combo(int32_t combo, pc_error *error)
{
    if (combo < 0 || combo > MAX_COMBO)
        return FAIL(error, PC_ERR_INPUT, "the combo must be 0 to %d, not %d", MAX_COMBO, combo);
    return PC_OK;
}

pc_status position_check(const pc_position *position, bitboard *board, pc_error *error)
{
    TRY(board_accept(position->board, board, error));
    TRY(check_pieces(position, error));
    TRY(position_check_combo(position->combo, error));
    if (position->objective < PC_OBJECTIVE_CHANCE || position->objective > PC_OBJECTIVE_SAVES)
        return FAIL(error, PC_ERR_INPUT, "there is no objective %d", position->objective);
    if (position->objective == PC_OBJECTIVE_SAVES && position->weights)
        return check_weights(position->weights, error);
    return PC_OK;
}

static pc_status deal_pieces(open_position *opened, const pc_position *position, pc_error *error)
{
    situation *root = &opened->root;
    deal_graph *deals = &opened->game.deals;
    int needed = root->to_go + (position->held == PC_NO_PIECE);
    int known = position->queue_length;
    pc_bag bag = bag_or_fresh(position->bag);
    /* Pieces that are seen but never played go back, as they belong to the leftover. */
    for (; known > needed; known--)
        bag = bag_before(bag, position->queue[known - 1]);
    TRY(deals_from_bag(deals, position->queue, known, bag, needed - known,
                       session_job(opened->game.session), error));
    opened->game.previews = position->queue_length - 1 - (position->held == PC_NO_PIECE);
    root->near = root->far = deals->root;
    for (int i = 0; i < known; i++)
        root->far = deals->nodes[root->far].next[position->queue[i]];
    return PC_OK;
}

static pc_status find_weights(open_position *opened, pc_error *error)
{
    engine *game = &opened->game;
    if (game->objective != PC_OBJECTIVE_SAVES || game->weights)
        return PC_OK;
    opened->table_weights = job_alloc(session_job(game->session), 1, sizeof(pc_weights), error);
    if (!opened->table_weights)
        return PC_ERR_MEMORY;
    game->weights = opened->table_weights;
    return stored_weights(game->session, opened->table_weights, error);
}

pc_status position_open(open_position *opened, pc_session *session, const pc_position *position,
                        bitboard board, pc_error *error)
{
    bool scoring_counts = position->objective == PC_OBJECTIVE_SCORE;
    *opened = (open_position){.game = {.session = session,
                                       .lines = position->board.lines,
                                       .objective = (pc_objective)position->objective,
                                       .two_line = position->two_line,
                                       .weights = position->weights},
                              .root = {.board = board,
                                       .combo = scoring_counts ? position->combo : 0,
                                       .held = position->held,
                                       .to_go = (uint8_t)board_to_go(board, position->board.lines),
                                       .hold_spent = position->hold_spent,
                                       .back_to_back = scoring_counts && position->back_to_back}};
    TRY(find_weights(opened, error));
    TRY(stored_values(session, position, board, &opened->game.values, error));
    TRY(deal_pieces(opened, position, error));
    TRY(engine_open(&opened->game, board, error));
    opened->moves = job_alloc(opened->game.work, 2, sizeof(choice_list), error);
    if (!opened->moves)
        return PC_ERR_MEMORY;
    opened->scratch = opened->moves + 1;
    choices_list(opened->game.players, &opened->root, opened->moves);
    return player_outcome(opened->game.players, error);
}

void position_close(open_position *opened)
{
    job_free(opened->moves);
    job_free(opened->table_weights);
    engine_close(&opened->game);
}
