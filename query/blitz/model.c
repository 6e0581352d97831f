#include "query/blitz/model.h"

#include <math.h>

#include "game/notation/scoring/scoring_file.h"
#include "game/support/bytes.h"

_Static_assert((int)PC_KEY_HOLD == KEY_HOLD && (int)PC_KEY_SOFT_DROP == KEY_SOFT_DROP &&
                   PC_BLITZ_MAX_KEYS == MAX_ROUTE_KEYS + 2,
               "the public keys are the route finder's");

enum { MOST_SECONDS = 3600, MOST_PPS = 600, LONGEST_CHAIN = 100000 };

pc_blitz_model pc_blitz_profile(int profile)
{
    if (profile == PC_PROFILE_HUMAN)
        return (pc_blitz_model){.pps = 5.06,
                                .base_ticks = 30,
                                .move_ticks = 12,
                                .rotate_ticks = 18,
                                .hold_ticks = 24,
                                .soft_ticks = 18,
                                .tick = 1};
    return (pc_blitz_model){.pps = 6.24,
                            .base_ticks = 1,
                            .move_ticks = 1,
                            .rotate_ticks = 1,
                            .hold_ticks = 1,
                            .soft_ticks = 1,
                            .tick = 1};
}

pc_blitz_start pc_blitz_new_game(void)
{
    return (pc_blitz_start){.held = PC_NO_PIECE, .bag = PC_FULL_BAG, .level = 1};
}

const char *pc_key_name(int pressed)
{
    return pressed >= 0 && pressed < KEYS ? key_name((game_key)pressed) : NULL;
}

static pc_status accept_keys(const pc_blitz_model *settings, handling *controls, pc_error *error)
{
    const int32_t costs[KEYS] = {
        settings->move_ticks,   settings->move_ticks,   settings->rotate_ticks,
        settings->rotate_ticks, settings->rotate_ticks, settings->soft_ticks,
        settings->soft_ticks,   settings->base_ticks,   settings->hold_ticks};
    int32_t tick = settings->tick;
    for (int pressed = 0; pressed < KEYS; pressed++) {
        if (costs[pressed] < 1 || costs[pressed] > PC_BLITZ_MAX_KEY_TICKS || tick < 1 ||
            tick > PC_BLITZ_MAX_KEY_TICKS)
            return FAIL(error, PC_ERR_INPUT, "the tick and each key's time must be from 1 to %d",
                        PC_BLITZ_MAX_KEY_TICKS);
        controls->ticks[pressed] = (costs[pressed] + tick - 1) / tick * tick;
    }
    return PC_OK;
}

pc_status model_accept(const pc_blitz_model *settings, const rule_set *rules, blitz_model *model,
                       pc_error *error)
{
    if (!(settings->seconds >= 0 && settings->seconds <= MOST_SECONDS))
        return FAIL(error, PC_ERR_INPUT, "a game lasts from 0 to %d seconds", MOST_SECONDS);
    if (!(settings->pps == 0 || (settings->pps >= 0.01 && settings->pps <= MOST_PPS)))
        return FAIL(error, PC_ERR_INPUT, "the pace is 0, or 0.01 to %d pieces a second", MOST_PPS);
    if (settings->pieces < 0 || settings->pieces > PC_BLITZ_MAX_PIECES)
        return FAIL(error, PC_ERR_LIMIT, "a game has at most %d pieces", PC_BLITZ_MAX_PIECES);
    if (settings->gravity < PC_GRAVITY_LEVEL || settings->gravity > PC_GRAVITY_FULL)
        return FAIL(error, PC_ERR_INPUT, "unknown kind of gravity %d", settings->gravity);
    if (settings->top_out_penalty < 0 || settings->top_out_penalty > INT64_C(1) << 50)
        return FAIL(error, PC_ERR_INPUT, "the top-out penalty must be from 0 to 2^50");
    *model = (blitz_model){.controls = {.rules = rules},
                           .gravity = settings->gravity,
                           .most_pieces = settings->pieces ? settings->pieces : PC_BLITZ_MAX_PIECES,
                           .pps = settings->pps,
                           .top_out_penalty = settings->top_out_penalty};
    TRY(accept_keys(settings, &model->controls, error));
    TRY(scoring_load(settings->scoring, &model->table, error));
    double seconds = settings->seconds > 0 ? settings->seconds : model->table.seconds;
    model->duration = (int32_t)lround(seconds * TICKS_PER_SECOND);
    if (model->gravity != PC_GRAVITY_NONE)
        model->controls.ground_moves = model->table.ground_moves;
    return PC_OK;
}

pc_status model_start(const blitz_model *model, const pc_blitz_start *start, game_state *state,
                      pc_error *error)
{
    for (int y = 0; y < PC_FIELD_ROWS; y++)
        if (start->field.rows[y] >= FULL_ROW)
            return FAIL(error, PC_ERR_INPUT, "row %d of the field is full, or too wide", y);
    if (start->held > PC_NO_PIECE || start->bag > PC_FULL_BAG)
        return FAIL(error, PC_ERR_INPUT, "the held piece or the bag is not valid");
    for (size_t i = 0; i < start->queue_count; i++)
        if (start->queue[i] >= PC_PIECES)
            return FAIL(error, PC_ERR_INPUT, "entry %zu of the queue is not a piece", i + 1);
    if (start->level < 1 || start->level > PC_BLITZ_MAX_LEVEL)
        return FAIL(error, PC_ERR_INPUT, "the level must be from 1 to %d", PC_BLITZ_MAX_LEVEL);
    int32_t lines = scoring_level_lines(&model->table, start->level);
    if (start->progress < 0 || start->progress >= lines)
        return FAIL(error, PC_ERR_INPUT, "level %d lasts %d lines, so its progress is from 0 to %d",
                    start->level, lines, lines - 1);
    if (start->combo < 0 || start->combo > LONGEST_CHAIN || start->back_to_back < 0 ||
        start->back_to_back > LONGEST_CHAIN)
        return FAIL(error, PC_ERR_INPUT, "combo and back-to-back must be from 0 to %d",
                    LONGEST_CHAIN);
    *state =
        (game_state){.field = start->field,
                     .scored = {start->level, start->progress, start->combo, start->back_to_back},
                     .held = start->held};
    return PC_OK;
}

handling model_handling(const blitz_model *model, int32_t level)
{
    handling controls = model->controls;
    if (model->gravity == PC_GRAVITY_LEVEL)
        controls.gravity = scoring_gravity(&model->table, level) / TICKS_PER_FRAME;
    else if (model->gravity == PC_GRAVITY_FULL)
        controls.gravity = PC_FIELD_ROWS;
    return controls;
}

/* Keeps a moment that is a whole tick from being rounded into the next. */
static const double ROUNDING = 1e-6;

static int64_t earliest_lock(const blitz_model *model, int32_t pieces)
{
    return model->pps > 0 ? (int64_t)ceil((double)pieces * TICKS_PER_SECOND / model->pps - ROUNDING)
                          : 0;
}

int model_pieces_left(const blitz_model *model, const game_state *state, int32_t ticks_each)
{
    int64_t left = (model->duration - state->tick) / ticks_each;
    if (model->pps > 0) {
        double slots = (model->duration + ROUNDING) * model->pps / TICKS_PER_SECOND;
        int64_t paced = (int64_t)slots + 1 - state->pieces;
        left = paced < left ? paced : left;
    }
    int allowed = model->most_pieces - state->pieces;
    return left < allowed ? (int)left : allowed;
}

pc_piece model_piece(const game_state *state, const queue_view *view, bool hold)
{
    int at = state->next + (hold && state->held == PC_NO_PIECE);
    if (hold && state->held != PC_NO_PIECE)
        return at < view->count || !view->more ? (pc_piece)state->held : PC_NO_PIECE;
    return at < view->count ? view->pieces[at] : PC_NO_PIECE;
}

bool model_spawn(const game_state *state, pc_piece piece, falling_piece *out)
{
    return falling_spawn(&state->field, piece, state->scored.combo > 0, out);
}

bool model_tops_out(const blitz_model *model, const game_state *state, const queue_view *view)
{
    pc_piece piece = model_piece(state, view, state->next >= view->count);
    falling_piece spawned;
    return piece != PC_NO_PIECE && !model_spawn(state, piece, &spawned) &&
           model_pieces_left(model, state, 1) > 0;
}

int model_ending(const blitz_model *model, const game_state *state, const queue_view *view)
{
    if (model_tops_out(model, state, view))
        return PC_ENDED_BY_TOP_OUT;
    bool has_piece = state->next < view->count || state->held != PC_NO_PIECE;
    return has_piece && state->pieces < model->most_pieces ? PC_ENDED_BY_TIME : PC_ENDED_BY_PIECES;
}

bool model_drop(const blitz_model *model, const handling *controls, const game_state *state,
                bool hold, falling_piece piece, action *out)
{
    int32_t ready = state->tick + (hold ? controls->ticks[KEY_HOLD] : 0) + piece.ticks;
    int64_t lock = earliest_lock(model, state->pieces);
    if (lock < ready + controls->ticks[KEY_HARD_DROP])
        lock = ready + controls->ticks[KEY_HARD_DROP];
    if (lock > model->duration || state->pieces >= model->most_pieces)
        return false;
    falling_wait(controls, &state->field, &piece, (int32_t)(lock - ready));
    falling_press(controls, &state->field, &piece, KEY_HARD_DROP);
    piece.pose.hold = hold;
    *out = (action){piece.pose, piece.soft, piece.hard, (int32_t)lock};
    return true;
}

int model_actions(const blitz_model *model, route_finder *finder, const game_state *state,
                  const queue_view *view, action out[MAX_ACTIONS])
{
    if (model_pieces_left(model, state, 1) <= 0 || model_tops_out(model, state, view))
        return 0;
    handling controls = model_handling(model, state->scored.level);
    int count = 0;
    for (int hold = 0; hold < 2; hold++) {
        pc_piece piece = model_piece(state, view, hold);
        falling_piece start;
        if (piece == PC_NO_PIECE || !model_spawn(state, piece, &start))
            continue;
        route_search(finder, &controls, &state->field, start);
        for (int i = 0; i < finder->lock_count; i++)
            count += model_drop(model, &controls, state, hold,
                                finder->steps[finder->locks[i].step].piece, &out[count]);
    }
    return count;
}

bool model_route(const blitz_model *model, route_finder *finder, const game_state *state,
                 pc_move move, action *out, route *keys)
{
    falling_piece start;
    if (!model_spawn(state, move.piece, &start))
        return false;
    handling controls = model_handling(model, state->scored.level);
    const route_lock *lock = route_search_for(finder, &controls, &state->field, start, move);
    if (!lock)
        return false;
    *keys = route_keys(finder, lock);
    return model_drop(model, &controls, state, move.hold, finder->steps[lock->step].piece, out);
}

reward model_apply(const blitz_model *model, game_state *state, const queue_view *view,
                   const action *done)
{
    pc_piece current = model_piece(state, view, false);
    if (current != PC_NO_PIECE)
        state->next += done->move.hold && state->held == PC_NO_PIECE ? 2 : 1;
    if (done->move.hold)
        state->held = current;
    reward earned = {.lines = playfield_lock(&state->field, done->move)};
    earned.all_clear = earned.lines && playfield_height(&state->field) == 0;
    earned.points = scoring_drops(&model->table, done->soft, done->hard) +
                    scoring_lock(&model->table, &state->scored, earned.lines, done->move.spin,
                                 earned.all_clear);
    state->tick = done->tick;
    state->pieces++;
    return earned;
}

void model_record(const blitz_model *model, game_state *state, const queue_view *view,
                  const action *done, const route *keys, pc_blitz_game *game)
{
    reward earned = model_apply(model, state, view, done);
    pc_blitz_totals *totals = &game->totals;
    totals->score += earned.points;
    totals->lines += earned.lines;
    totals->all_clears += earned.all_clear;
    totals->quads += earned.lines == MOST_LINES_AT_ONCE;
    totals->spins += done->move.spin != PC_SPIN_NONE;
    totals->level = state->scored.level;
    totals->dealt = state->next;
    pc_blitz_move *move = &game->moves[totals->pieces++];
    *move = (pc_blitz_move){.move = done->move,
                            .soft = done->soft,
                            .hard = done->hard,
                            .lines = (uint8_t)earned.lines,
                            .all_clear = earned.all_clear,
                            .tick = done->tick,
                            .level = state->scored.level,
                            .combo = state->scored.combo,
                            .back_to_back = state->scored.back_to_back,
                            .score = totals->score};
    if (done->move.hold && keys->count)
        move->keys[move->key_count++] = KEY_HOLD;
    memcpy(move->keys + move->key_count, keys->keys, (size_t)keys->count);
    move->key_count = (uint8_t)(move->key_count + keys->count);
}
