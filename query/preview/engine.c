#include "query/preview/engine.h"

#include <stdlib.h>

#include "game/notation/scoring/scoring_file.h"

enum { STEPS_BETWEEN_CHECKS = 512 };

/* More than any deal scores, so that no move is ever cut off. */
#define UNREACHABLE_POINTS ((gain)1 << 60)

gain engine_reward(const engine *game, uint32_t end, pc_piece leftover)
{
    if (game->objective != PC_OBJECTIVE_SAVES)
        return game->objective == PC_OBJECTIVE_CHANCE;
    uint64_t cost = game->weights->cost[engine_deal(game, end)->bag][leftover];
    return (gain)(PC_FAILURE_COST - cost) << SOLVED_BITS | 1;
}

pc_value engine_value(const engine *game, const situation *at, gain gained)
{
    pc_value value = {.total = engine_deal(game, at->far)->count};
    if (game->objective == PC_OBJECTIVE_SCORE) {
        value.points = (uint64_t)gained;
        return value;
    }
    value.solved = (uint32_t)gained;
    value.cost = (uint64_t)((game->ideals[at->far] >> SOLVED_BITS) - (gained >> SOLVED_BITS));
    return value;
}

static gain ideal_at_end(const engine *game, uint32_t end)
{
    gain ideal = game->objective == PC_OBJECTIVE_SCORE ? UNREACHABLE_POINTS : 0;
    for (int leftover = 0; leftover < PC_PIECES; leftover++)
        if (engine_reward(game, end, leftover) > ideal)
            ideal = engine_reward(game, end, leftover);
    return ideal;
}

static pc_status find_ideals(engine *game, pc_error *error)
{
    game->ideals = job_alloc(game->work, game->deals.count, sizeof(gain), error);
    if (!game->ideals)
        return PC_ERR_MEMORY;
    for (uint32_t number = 1; number < game->deals.count; number++) {
        const deal_node *node = engine_deal(game, number);
        for (int piece = 0; piece < DEALT_KINDS; piece++)
            game->ideals[number] += game->ideals[node->next[piece]];
        if (node->pieces)
            continue;
        gain ideal = game->ideals[number] = ideal_at_end(game, number);
        if (!game->least_ideal || ideal < game->least_ideal)
            game->least_ideal = ideal;
        if (ideal > game->most_ideal)
            game->most_ideal = ideal;
    }
    return PC_OK;
}

static pc_status open_wins(engine *game, size_t key_words, pc_error *error)
{
    size_t most_deals[WINS_MAX_TO_GO + 1] = {0};
    for (uint32_t number = 1; number < game->deals.count; number++) {
        const deal_node *node = engine_deal(game, number);
        if (node->left <= WINS_MAX_TO_GO)
            most_deals[node->left] = max_size(most_deals[node->left], node->count);
    }
    for (int to_go = 1; to_go <= WINS_MAX_TO_GO; to_go++) {
        if (!most_deals[to_go] || most_deals[to_go] > WINS_MAX_DEALS)
            break;
        TRY(cache_open(&game->wins[to_go], game->work, key_words, (most_deals[to_go] + 63) / 64,
                       error));
        game->wins_to_go = to_go;
    }
    return PC_OK;
}

pc_status engine_open(engine *game, pc_error *error)
{
    game->work = session_job(game->session);
    game->unbeatable_move = SIZE_MAX;
    TRY(session_mover(game->session, game->lines, &game->moves, error));
    TRY(find_ideals(game, error));
    game->players = job_alloc(game->work, game->work->limits.threads, sizeof(player), error);
    if (!game->players)
        return PC_ERR_MEMORY;
    for (int i = 0; i < game->work->limits.threads; i++)
        game->players[i].game = game;
    TRY(cache_open(&game->situations, game->work, 3, 2, error));
    size_t key_words = game->lines > NARROW_LINES ? 2 : 1;
    if (game->objective != PC_OBJECTIVE_SCORE)
        return open_wins(game, key_words, error);
    TRY(scoring_load(NULL, &game->points, error));
    return cache_open(&game->finishable, game->work, key_words, 1, error);
}

void engine_close(engine *game)
{
    for (int i = 0; game->players && i < game->work->limits.threads; i++) {
        player *me = &game->players[i];
        free(me->expanded);
        for (size_t j = 0; j < COUNT_OF(me->wins); j++)
            free(me->wins[j]);
        for (size_t j = 0; j < COUNT_OF(me->frames); j++)
            free(me->frames[j]);
    }
    for (size_t i = 0; i < COUNT_OF(game->wins); i++)
        cache_close(&game->wins[i]);
    cache_close(&game->situations);
    cache_close(&game->finishable);
    job_free(game->players);
    job_free(game->ideals);
    deals_free(&game->deals);
}

/* Sized for the worst board and hardly ever touched, so it is neither zeroed nor charged. */
void *player_scratch(player *me, size_t bytes)
{
    void *scratch = malloc(bytes);
    if (!scratch)
        me->status = FAIL_MEMORY(&me->error);
    return scratch;
}

bool player_continues(player *me, uint32_t steps)
{
    if (me->status != PC_OK)
        return false;
    me->steps += steps;
    if (me->steps < STEPS_BETWEEN_CHECKS)
        return true;
    engine *game = me->game;
    if (atomic_load_explicit(&game->unbeatable_move, memory_order_relaxed) < me->move)
        me->status = PC_ERR_STOPPED;
    else
        me->status = job_check(game->work, &me->error);
    me->steps = 0;
    return me->status == PC_OK;
}

void player_remember(player *me, cache *map, const cache_key *key, const uint64_t *value)
{
    if (me->status == PC_OK)
        me->status = cache_put(map, key, value, &me->error);
}

pc_status player_outcome(const player *me, pc_error *error)
{
    return me->status == PC_OK ? PC_OK : FAIL(error, me->status, "%s", me->error.message);
}
