#include "query/blitz/replay.h"

#include "query/session.h"

typedef struct {
    const blitz_model *model;
    route_finder *finder;
    game_state state;
    queue_view view; /* with no pieces if the queue is not known */
} replay;

static const char *const spin_words[SPINS] = {"no spin", "a mini spin", "a full spin"};

static pc_status too_late(pc_error *error)
{
    return FAIL(error, PC_ERR_INPUT, "it locks after the game has ended");
}

static pc_status check_input(const pc_blitz_input *input, bool has_queue, pc_error *error)
{
    if (input->key_count > PC_BLITZ_MAX_KEYS)
        return FAIL(error, PC_ERR_LIMIT, "a move has at most %d keys", PC_BLITZ_MAX_KEYS);
    if (!input->key_count && !input->has_pose)
        return FAIL(error, PC_ERR_INPUT, "it has neither keys nor a placement");
    if ((input->has_pose || !has_queue) && input->move.piece >= PC_PIECES)
        return FAIL(error, PC_ERR_INPUT, "it names no piece");
    if ((input->has_pose && input->move.facing >= FACINGS) ||
        (input->has_spin && input->move.spin >= SPINS))
        return FAIL(error, PC_ERR_INPUT, "its facing or spin is not valid");
    return PC_OK;
}

static pc_status bring_piece(const replay *game, const pc_blitz_input *input, bool hold,
                             falling_piece *piece, pc_error *error)
{
    pc_piece due = input->move.piece;
    if (game->view.count) {
        due = model_piece(&game->state, &game->view, hold);
        if (due == PC_NO_PIECE)
            return FAIL(error, PC_ERR_INPUT, "the queue has run out");
        if (input->move.piece < PC_PIECES && input->move.piece != due)
            return FAIL(
                error, PC_ERR_INPUT, "it plays %c, but %s is %c", piece_letter(input->move.piece),
                hold ? "the piece that hold brings" : "the current piece", piece_letter(due));
    }
    if (model_tops_out(game->model, &game->state, &game->view) ||
        !model_spawn(&game->state, due, piece))
        return FAIL(error, PC_ERR_INPUT, "the game has topped out");
    return PC_OK;
}

static pc_status check_claims(const pc_blitz_input *input, const action *done, pc_error *error)
{
    pc_cell at[4];
    pc_move_cells(done->move, at);
    if (input->has_pose && !pose_same_cells(input->move, done->move))
        return FAIL(error, PC_ERR_INPUT, "its keys lead to other cells: %d,%d %d,%d %d,%d %d,%d",
                    at[0].x, at[0].y, at[1].x, at[1].y, at[2].x, at[2].y, at[3].x, at[3].y);
    if (input->has_hold && input->move.hold != done->move.hold)
        return FAIL(error, PC_ERR_INPUT, "its keys and its hold disagree");
    if (input->has_spin && input->move.spin != done->move.spin)
        return FAIL(error, PC_ERR_INPUT, "its keys give %s, not %s", spin_words[done->move.spin],
                    spin_words[input->move.spin]);
    if (input->has_drops && (input->soft != done->soft || input->hard != done->hard))
        return FAIL(error, PC_ERR_INPUT, "its keys drop %d rows soft and %d hard, not %d and %d",
                    done->soft, done->hard, input->soft, input->hard);
    return PC_OK;
}

static pc_status play_keys(const replay *game, const pc_blitz_input *input, action *done,
                           route *keys, pc_error *error)
{
    bool hold = input->keys[0] == KEY_HOLD;
    int last = input->key_count - 1;
    falling_piece piece;
    TRY(bring_piece(game, input, hold, &piece, error));
    if (input->keys[last] != KEY_HARD_DROP)
        return FAIL(error, PC_ERR_INPUT, "its last key is not a hard drop");
    if (last - hold > MAX_ROUTE_KEYS)
        return FAIL(error, PC_ERR_LIMIT, "a move has at most %d keys between hold and hard drop",
                    MAX_ROUTE_KEYS);
    handling controls = model_handling(game->model, game->state.scored.level);
    controls.single_steps = true;
    for (int i = hold; i < last; i++) {
        if (input->keys[i] >= KEY_HARD_DROP)
            return FAIL(error, PC_ERR_INPUT,
                        "key %d is out of place: hold comes first, and the hard drop last", i + 1);
        game_key pressed = (game_key)input->keys[i];
        falling_wait(&controls, &game->state.field, &piece, controls.ticks[pressed]);
        if (!falling_press(&controls, &game->state.field, &piece, pressed))
            return FAIL(error, PC_ERR_INPUT, "key %d (%s) cannot move the %c from %d,%d", i + 1,
                        key_name(pressed), piece_letter(piece.pose.piece), piece.pose.x,
                        piece.pose.y);
    }
    if (!model_drop(game->model, &controls, &game->state, hold, piece, done))
        return too_late(error);
    keys->count = input->key_count - hold;
    memcpy(keys->keys, input->keys + hold, (size_t)keys->count);
    return check_claims(input, done, error);
}

static pc_status play_placement(const replay *game, const pc_blitz_input *input, action *done,
                                pc_error *error)
{
    const pc_field *field = &game->state.field;
    pc_move move = input->move;
    char letter = piece_letter(move.piece);
    if (!input->has_hold)
        move.hold = game->view.count && move.piece != model_piece(&game->state, &game->view, false);
    falling_piece piece;
    TRY(bring_piece(game, input, move.hold, &piece, error));
    if (game->state.pieces >= game->model->most_pieces)
        return too_late(error);
    if (!playfield_fits(field, move))
        return FAIL(error, PC_ERR_INPUT, "the %c overlaps the stack or a wall", letter);
    handling controls = handling_untimed(game->model->controls.rules);
    route_search(game->finder, &controls, field, piece);
    unsigned spins = route_spins(game->finder, move);
    if (!spins)
        return FAIL(error, PC_ERR_INPUT, "no keys lock the %c there", letter);
    if (!input->has_spin)
        move.spin = (uint8_t)(31 - __builtin_clz(spins));
    const route_lock *lock = route_find(game->finder, move);
    if (!lock)
        return FAIL(error, PC_ERR_INPUT, "the %c cannot lock there with %s", letter,
                    spin_words[move.spin]);
    piece = game->finder->steps[lock->step].piece;
    falling_press(&controls, field, &piece, KEY_HARD_DROP);
    *done = (action){move, input->has_drops ? input->soft : piece.soft,
                     input->has_drops ? input->hard : piece.hard, game->state.tick};
    return PC_OK;
}

static pc_status play_all(replay *game, job *work, const pc_blitz_input *moves, size_t count,
                          pc_blitz_game *played, pc_error *error)
{
    for (size_t i = 0; i < count; i++) {
        TRY(job_check(work, error));
        action done;
        route keys = {0};
        pc_status status = check_input(&moves[i], game->view.count > 0, error);
        if (status == PC_OK)
            status = moves[i].key_count ? play_keys(game, &moves[i], &done, &keys, error)
                                        : play_placement(game, &moves[i], &done, error);
        if (status != PC_OK) {
            error_prefix(error, "move %zu is illegal", i + 1);
            return status;
        }
        model_record(game->model, &game->state, &game->view, &done, &keys, played);
    }
    played->totals.ending = model_ending(game->model, &game->state, &game->view);
    return PC_OK;
}

pc_status replay_game(job *work, const blitz_model *model, const pc_blitz_start *start,
                      const pc_blitz_input *moves, size_t count, pc_blitz_game *game,
                      pc_error *error)
{
    if (count > PC_BLITZ_MAX_PIECES)
        return FAIL(error, PC_ERR_LIMIT, "a game has at most %d pieces", PC_BLITZ_MAX_PIECES);
    replay replaying = {.model = model, .view = {.pieces = start->queue}};
    replaying.view.count = (int)min_size(start->queue_count, MAX_DEALT);
    TRY(model_start(model, start, &replaying.state, error));
    pc_blitz_game played = {.totals.level = start->level,
                            .moves = job_alloc(work, count + 1, sizeof *played.moves, error)};
    replaying.finder = job_alloc(work, 1, sizeof *replaying.finder, error);
    pc_status status = played.moves && replaying.finder
                           ? play_all(&replaying, work, moves, count, &played, error)
                           : PC_ERR_MEMORY;
    job_free(replaying.finder);
    if (status == PC_OK)
        *game = played;
    else
        pc_blitz_game_free(&played);
    return status;
}

pc_blitz_input replay_input(const pc_blitz_move *played)
{
    pc_blitz_input input = {.move = played->move,
                            .key_count = played->key_count,
                            .soft = played->soft,
                            .hard = played->hard,
                            .has_pose = true,
                            .has_hold = true,
                            .has_spin = true,
                            .has_drops = true};
    memcpy(input.keys, played->keys, sizeof input.keys);
    return input;
}

pc_status pc_blitz_score(pc_session *session, const pc_blitz_model *model,
                         const pc_blitz_start *start, const pc_blitz_input *moves, size_t count,
                         pc_blitz_game *game, pc_error *error)
{
    job_begin(session_job(session));
    blitz_model accepted;
    TRY(model_accept(model, session_rules(session), &accepted, error));
    return replay_game(session_job(session), &accepted, start, moves, count, game, error);
}

void pc_blitz_game_free(pc_blitz_game *game)
{
    job_free(game->moves);
    game->moves = NULL;
}
