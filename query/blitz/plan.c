/* The public calls that plan one position. */
#include "query/blitz/exact.h"

static pc_status plan_from(pc_session *session, const pc_blitz_model *model,
                           const pc_blitz_start *start, const pc_blitz_options *options,
                           const pc_move *first, pc_blitz_game *game, pc_error *error)
{
    planner player;
    pc_status status = planner_open(&player, session, session_job(session), model, options, error);
    if (status == PC_OK)
        status = potential_prepare(
            session, options, (double)min_size(start->queue_count, model_length(&player.model)),
            error);
    if (status == PC_OK)
        status = planner_play(&player, start, first, game, error);
    planner_close(&player);
    return status;
}

pc_status pc_blitz_plan(pc_session *session, const pc_blitz_model *model,
                        const pc_blitz_start *start, const pc_blitz_options *options,
                        pc_blitz_game *game, pc_error *error)
{
    job_begin(session_job(session));
    return plan_from(session, model, start, options, NULL, game, error);
}

static pc_status find_value(planner *player, const pc_blitz_start *start, double *value,
                            pc_error *error)
{
    game_state state;
    queue_view whole;
    pc_bag *bags = NULL;
    TRY(planner_start(player, start, &state, &whole, &bags, error));
    queue_view view = planner_view(player, &state, &whole);
    double found = 0;
    pc_status status = exact_solve(player, &state, &view, &found, NULL, error);
    job_free(bags);
    if (status == PC_OK)
        *value = found;
    return status;
}

pc_status pc_blitz_value(pc_session *session, const pc_blitz_model *model,
                         const pc_blitz_start *start, const pc_blitz_options *options,
                         double *value, pc_error *error)
{
    job_begin(session_job(session));
    pc_blitz_options exact = pc_blitz_strategy(PC_STRATEGY_EXACT, options->see);
    exact.horizon = options->horizon;
    planner player;
    pc_status status = planner_open(&player, session, session_job(session), model, &exact, error);
    if (status == PC_OK)
        status = find_value(&player, start, value, error);
    planner_close(&player);
    return status;
}

static pc_status follow_family(pc_session *session, const pc_blitz_model *model,
                               const pc_blitz_start *start,
                               const pc_blitz_options compared[PC_BLITZ_FAMILIES], int own,
                               pc_blitz_family *family, pc_error *error)
{
    pc_blitz_game game;
    TRY(plan_from(session, model, start, &compared[own], NULL, &game, error));
    bool moved = game.totals.pieces > 0;
    int64_t future = game.totals.score - game.moves->score;
    *family =
        (pc_blitz_family){compared[own].strategy, *game.moves, game.moves->score, future, future};
    pc_blitz_game_free(&game);
    if (!moved)
        return FAIL(error, PC_ERR_INPUT, "no move can be made here, so there is none to explain");
    for (int other = 0; other < PC_BLITZ_FAMILIES; other++) {
        if (other == own)
            continue;
        TRY(plan_from(session, model, start, &compared[other], &family->move.move, &game, error));
        if (game.totals.score - family->reward > family->future)
            family->future = game.totals.score - family->reward;
        pc_blitz_game_free(&game);
    }
    return PC_OK;
}

pc_status pc_blitz_explain(pc_session *session, const pc_blitz_model *model,
                           const pc_blitz_start *start, const pc_blitz_options *best, int pieces,
                           pc_blitz_family families[PC_BLITZ_FAMILIES], pc_error *error)
{
    job_begin(session_job(session));
    if (pieces < 1)
        return FAIL(error, PC_ERR_INPUT, "a comparison needs at least one piece");
    pc_blitz_model shortened = *model;
    if (!model->pieces || pieces < model->pieces)
        shortened.pieces = pieces;
    const pc_blitz_options compared[PC_BLITZ_FAMILIES] = {
        pc_blitz_strategy(PC_STRATEGY_GREEDY, best->see),
        pc_blitz_strategy(PC_STRATEGY_QUAD, best->see), *best};
    pc_blitz_family found[PC_BLITZ_FAMILIES];
    for (int own = 0; own < PC_BLITZ_FAMILIES; own++)
        TRY(follow_family(session, &shortened, start, compared, own, &found[own], error));
    memcpy(families, found, sizeof found);
    return PC_OK;
}
