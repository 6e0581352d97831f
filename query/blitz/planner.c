#include "query/blitz/planner.h"

#include <math.h>

#include "query/blitz/beam.h"
#include "query/blitz/clears.h"
#include "query/blitz/exact.h"

static pc_status check_options(const pc_blitz_options *options, pc_error *error)
{
    if (options->strategy < PC_STRATEGY_BEST || options->strategy > PC_STRATEGY_EXACT)
        return FAIL(error, PC_ERR_INPUT, "unknown strategy %d", options->strategy);
    if (options->see < 0 || options->see == 1)
        return FAIL(error, PC_ERR_INPUT, "a player sees at least 2 pieces, held and current");
    if (options->horizon < 1 || options->beam < 1)
        return FAIL(error, PC_ERR_INPUT, "the horizon and the beam's width must be at least 1");
    if (options->beam > PC_BLITZ_MAX_BEAM)
        return FAIL(error, PC_ERR_LIMIT, "the beam is at most %d states wide", PC_BLITZ_MAX_BEAM);
    double numbers[2 + sizeof options->weights / sizeof(double)] = {options->alpha,
                                                                    options->threshold};
    memcpy(numbers + 2, &options->weights, sizeof options->weights);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (!(fabs(numbers[i]) <= PC_BLITZ_MAX_WEIGHT))
            return FAIL(error, PC_ERR_INPUT,
                        "alpha, the threshold and each weight must be from -%d to %d",
                        PC_BLITZ_MAX_WEIGHT, PC_BLITZ_MAX_WEIGHT);
    return PC_OK;
}

pc_status planner_open(planner *player, pc_session *session, job *work, const pc_blitz_model *model,
                       const pc_blitz_options *options, pc_error *error)
{
    *player = (planner){.work = work, .options = *options};
    TRY(check_options(options, error));
    TRY(model_accept(model, session_rules(session), &player->model, error));
    if (options->weights.pc_potential != 0)
        TRY(potential_open(session, &player->potential, error));
    if (player->potential.reach && options->strategy != PC_STRATEGY_BEST)
        TRY(potential_add_book(session, &player->potential, error));
    player->finder = job_alloc(work, 1, sizeof *player->finder, error);
    player->actions = job_alloc(work, MAX_ACTIONS, sizeof *player->actions, error);
    player->decided.moves = job_alloc(work, PC_BLITZ_MAX_PIECES, sizeof(pc_move), error);
    if (!player->finder || !player->actions || !player->decided.moves)
        return PC_ERR_MEMORY;
    return options->strategy == PC_STRATEGY_BEST ? clears_open(player, &player->clears, error)
                                                 : PC_OK;
}

void planner_close(planner *player)
{
    clears_close(player->clears);
    potential_close(&player->potential);
    job_free(player->finder);
    job_free(player->actions);
    job_free(player->decided.moves);
}

/* Commits to the first third of a line that the horizon cut short. */
static pc_status decide_by_beam(planner *player, const pc_blitz_options *options,
                                const game_state *state, const queue_view *view, pc_error *error)
{
    int depth = view_placements(state, view);
    bool whole = !view->more && depth <= options->horizon;
    depth = depth > options->horizon ? options->horizon : depth > 1 ? depth : 1;
    whole |= depth >= model_pieces_left(&player->model, state, 1);
    TRY(beam_solve(player, options, state, view, depth, &player->decided, error));
    if (!whole)
        player->decided.count = (player->decided.count + 2) / 3;
    return PC_OK;
}

/* Where no perfect clear is in prospect: dig down to one, or stack if the cells allow none. */
static pc_status recover(planner *player, const game_state *state, const queue_view *view,
                         pc_error *error)
{
    pc_blitz_options options = pc_blitz_strategy(PC_STRATEGY_QUAD, player->options.see);
    int cells = 0;
    for (int y = 0; y < PC_FIELD_ROWS; y++)
        cells += __builtin_popcount(state->field.rows[y]);
    if (cells % 2 == 0) {
        options.weights.well = 0;
        options.weights.height *= 8;
    }
    TRY(decide_by_beam(player, &options, state, view, error));
    player->decided.count = player->decided.count > 0;
    return PC_OK;
}

pc_status planner_decide(planner *player, const game_state *state, const queue_view *view,
                         pc_error *error)
{
    double value = 0;
    if (player->options.strategy == PC_STRATEGY_EXACT)
        return exact_solve(player, state, view, &value, &player->decided, error);
    if (player->options.strategy != PC_STRATEGY_BEST)
        return decide_by_beam(player, &player->options, state, view, error);
    TRY(clears_decide(player->clears, state, view, &player->decided, error));
    return player->decided.count ? PC_OK : recover(player, state, view, error);
}

pc_status planner_start(const planner *player, const pc_blitz_start *start, game_state *state,
                        queue_view *whole, pc_bag **bags, pc_error *error)
{
    TRY(model_start(&player->model, start, state, error));
    size_t count = min_size(start->queue_count, MAX_DEALT);
    pc_bag *residues = *bags = job_alloc(player->work, count + 1, sizeof *residues, error);
    if (!residues)
        return PC_ERR_MEMORY;
    residues[0] = bag_or_fresh(start->bag);
    for (size_t i = 0; i < count; i++)
        residues[i + 1] = bag_after(residues[i], start->queue[i]);
    *whole = (queue_view){start->queue, residues, (int)count, false};
    return PC_OK;
}

queue_view planner_view(const planner *player, const game_state *state, const queue_view *whole)
{
    queue_view view = {whole->pieces + state->next, whole->bags + state->next,
                       whole->count - state->next, false};
    int visible = model_visible(player->options.see, (pc_piece)state->held);
    if (player->options.see && visible < view.count) {
        view.count = visible;
        view.more = true;
    }
    return view;
}

/* Plays decided moves up to the first that gravity or the clock rules out. */
static void play_decided(planner *player, game_state *state, const queue_view *whole,
                         pc_blitz_game *game)
{
    for (int i = 0; i < player->decided.count; i++) {
        action done;
        route keys;
        if (model_tops_out(&player->model, state, whole) ||
            !model_route(&player->model, player->finder, state, player->decided.moves[i], &done,
                         &keys))
            return;
        model_record(&player->model, state, whole, &done, &keys, game);
    }
}

static pc_status play_out(planner *player, game_state *state, const queue_view *whole,
                          const pc_move *first, pc_blitz_game *game, pc_error *error)
{
    if (first) {
        player->decided.moves[0] = *first;
        player->decided.count = 1;
        play_decided(player, state, whole, game);
    }
    for (int32_t before = -1; state->pieces > before;) {
        before = state->pieces;
        queue_view view = planner_view(player, state, whole);
        game_state seen = *state;
        seen.next = 0;
        TRY(planner_decide(player, &seen, &view, error));
        play_decided(player, state, whole, game);
    }
    game->totals.ending = model_ending(&player->model, state, whole);
    return PC_OK;
}

pc_status planner_play(planner *player, const pc_blitz_start *start, const pc_move *first,
                       pc_blitz_game *game, pc_error *error)
{
    game_state state;
    queue_view whole;
    pc_bag *bags = NULL;
    TRY(planner_start(player, start, &state, &whole, &bags, error));
    pc_blitz_game played = {
        .totals.level = start->level,
        .moves = job_alloc(player->work, (size_t)whole.count + 1, sizeof *played.moves, error)};
    pc_status status =
        played.moves ? play_out(player, &state, &whole, first, &played, error) : PC_ERR_MEMORY;
    job_free(bags);
    if (status == PC_OK)
        *game = played;
    else
        pc_blitz_game_free(&played);
    return status;
}
