/* Whole games from seeds, each checked by a replay of its keys. */
#include <time.h>

#include "query/blitz/planner.h"
#include "query/blitz/replay.h"

typedef struct {
    pc_session *session;
    const pc_blitz_model *model;
    const pc_blitz_options *options;
    int64_t first_seed;
    pc_blitz_result *results;
} simulation;

static double thread_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static pc_status check_by_replay(const planner *player, const pc_blitz_start *start,
                                 const pc_blitz_game *game, pc_error *error)
{
    size_t count = (size_t)game->totals.pieces;
    pc_blitz_input *inputs = job_alloc(player->work, count + 1, sizeof *inputs, error);
    if (!inputs)
        return PC_ERR_MEMORY;
    for (size_t i = 0; i < count; i++)
        inputs[i] = replay_input(&game->moves[i]);
    pc_blitz_game replayed = {0};
    pc_status status =
        replay_game(player->work, &player->model, start, inputs, count, &replayed, error);
    if (status == PC_OK && replayed.totals.score != game->totals.score)
        status = FAIL(error, PC_ERR_SYSTEM, "the keys of a planned game give another score");
    pc_blitz_game_free(&replayed);
    job_free(inputs);
    return status;
}

static pc_status play_seed(planner *player, int64_t seed, pc_blitz_result *result, pc_error *error)
{
    pc_piece queue[MAX_DEALT];
    pc_blitz_deal(seed, false, queue, MAX_DEALT);
    pc_blitz_start start = pc_blitz_new_game();
    start.queue = queue;
    start.queue_count = MAX_DEALT;
    double began = thread_seconds();
    pc_blitz_game game;
    TRY(planner_play(player, &start, NULL, &game, error));
    *result = (pc_blitz_result){game.totals, thread_seconds() - began};
    pc_status status = check_by_replay(player, &start, &game, error);
    pc_blitz_game_free(&game);
    return status;
}

/* A game has a session and a planner of its own, so its time is that of a first plan. */
static pc_status play_game(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    (void)worker, (void)end;
    const simulation *games = context;
    pc_session *own = NULL;
    TRY(pc_session_open(session_base(games->session), NULL, &own, error));
    planner player;
    pc_status status = planner_open(&player, own, session_job(games->session), games->model,
                                    games->options, error);
    player.one_thread = true;
    if (status == PC_OK)
        status = play_seed(&player, (int64_t)((uint64_t)games->first_seed + first),
                           &games->results[first], error);
    planner_close(&player);
    pc_session_close(own);
    return status;
}

pc_status pc_blitz_simulate(pc_session *session, const pc_blitz_model *model,
                            const pc_blitz_options *options, int64_t first_seed, size_t games,
                            pc_blitz_result *results, pc_error *error)
{
    job_begin(session_job(session));
    planner trial;
    pc_status status = planner_open(&trial, session, session_job(session), model, options, error);
    planner_close(&trial);
    TRY(status);
    TRY(potential_prepare(session, options, (double)games * (double)model_length(&trial.model),
                          error));
    simulation plan = {session, model, options, first_seed, results};
    return job_for(session_job(session), "games", games, 1, play_game, &plan, error);
}
