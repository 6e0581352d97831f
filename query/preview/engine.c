#include "query/preview/engine.h"

#include <stdlib.h>

#include "game/notation/scoring/scoring_file.h"
#include "query/preview/merging/events.h"

enum { STEPS_BETWEEN_CHECKS = 512, LEAST_SLICE_DEPTH = 3, WINS_MAX_WORDS = 1024 };

pc_value engine_value(const engine *game, uint32_t deal, gain gained)
{
    pc_value value = {.total = engine_deal(game, deal)->count};
    if (game->objective == PC_OBJECTIVE_SCORE) {
        value.points = (uint64_t)gained;
        return value;
    }
    value.solved = (uint32_t)gained;
    value.cost = (uint64_t)((game->ideals[deal] >> SOLVED_BITS) - (gained >> SOLVED_BITS));
    return value;
}

static void find_rewards(engine *game, const deal_node *end)
{
    gain *rewards = game->rewards + (end->end_number << PC_PIECES);
    for (unsigned leftovers = 1; leftovers <= PC_FULL_BAG; leftovers++) {
        uint64_t cost = game->weights->cost[end->bag][__builtin_ctz(leftovers)];
        gain reward = (gain)(PC_FAILURE_COST - cost) << SOLVED_BITS | 1;
        rewards[leftovers] = larger_gain(reward, rewards[leftovers & (leftovers - 1)]);
    }
}

static gain ideal_at_end(engine *game, uint32_t end)
{
    if (game->objective != PC_OBJECTIVE_SAVES)
        return 1;
    find_rewards(game, engine_deal(game, end));
    return engine_best_reward(game, end, PC_FULL_BAG);
}

static pc_status find_ideals(engine *game, pc_error *error)
{
    size_t rewards = game->objective == PC_OBJECTIVE_SAVES ? game->deals.ends << PC_PIECES : 0;
    game->ideals = job_alloc(game->work, game->deals.count + rewards, sizeof(gain), error);
    if (!game->ideals)
        return PC_ERR_MEMORY;
    game->rewards = game->ideals + game->deals.count;
    for (uint32_t number = 1; number < game->deals.count; number++) {
        const deal_node *node = engine_deal(game, number);
        gain ideal = node->pieces ? 0 : ideal_at_end(game, number);
        for (int piece = 0; piece < DEALT_KINDS; piece++)
            ideal += game->ideals[node->next[piece]];
        game->ideals[number] = ideal;
    }
    return PC_OK;
}

/* A refutation meets few of the deals, so slices are as narrow as the queue in view allows. But
 * stored orders give a bit for each deal of four pieces as cheaply as of three, and serve more. */
static void choose_slices(engine *game)
{
    int hidden = WINS_MAX_TO_GO - game->previews;
    game->slice_depth = hidden > LEAST_SLICE_DEPTH ? hidden : LEAST_SLICE_DEPTH;
    bool may_widen = game->unpacked && game->objective == PC_OBJECTIVE_CHANCE &&
                     game->slice_depth < UNPACKED_ORDERS_TO_GO;
    game->depth_with_orders = may_widen ? UNPACKED_ORDERS_TO_GO : game->slice_depth;
}

static pc_status open_wins(engine *game, size_t key_words, pc_error *error)
{
    choose_slices(game);
    game->deal_bits = game->objective == PC_OBJECTIVE_SAVES ? DEALT_KINDS : 1;
    size_t most_words[WINS_MAX_TO_GO + 1] = {0};
    for (uint32_t number = 1; number < game->deals.count; number++) {
        const deal_node *node = engine_deal(game, number);
        if (node->left <= WINS_MAX_TO_GO)
            most_words[node->left] =
                max_size(most_words[node->left], engine_words(game, node->count));
    }
    for (int to_go = 1; to_go <= WINS_MAX_TO_GO && most_words[to_go]; to_go++) {
        size_t words = most_words[min_size(to_go, game->slice_depth)];
        if (words > WINS_MAX_WORDS)
            break;
        TRY(win_memo_open(&game->wins[to_go], game->work, key_words, words, error));
        if (to_go > game->slice_depth && game->depth_with_orders > game->slice_depth)
            TRY(win_memo_open(&game->wide_wins[to_go], game->work, key_words,
                              most_words[game->depth_with_orders], error));
        game->wins_to_go = to_go;
    }
    return PC_OK;
}

pc_status engine_open(engine *game, bitboard root, pc_error *error)
{
    game->work = session_job(game->session);
    game->unbeatable_move = SIZE_MAX;
    game->instruction_set = simd_choose();
    TRY(session_mover(game->session, game->lines, &game->moves, error));
    TRY(unpacked_holding(game->session, root, game->lines, &game->unpacked, error));
    TRY(find_ideals(game, error));
    game->players = job_alloc(game->work, game->work->limits.threads, sizeof(player), error);
    if (!game->players)
        return PC_ERR_MEMORY;
    for (int i = 0; i < game->work->limits.threads; i++)
        game->players[i].game = game;
    TRY(cache_open(&game->situations, game->work, 3, 2, error));
    size_t key_words = game->lines > NARROW_LINES ? 2 : 1;
    if (game->objective != PC_OBJECTIVE_SCORE)
        return game->values ? PC_OK : open_wins(game, key_words, error);
    TRY(scoring_load(NULL, &game->points, error));
    game->point_unit = events_point_unit(&game->points);
    return cache_open(&game->finishable, game->work, key_words, 1, error);
}

void engine_close(engine *game)
{
    for (int i = 0; game->players && i < game->work->limits.threads; i++) {
        player *me = &game->players[i];
        table_reader_free(me->reader);
        free(me->expanded);
        free(me->listed);
        for (size_t j = 0; j < COUNT_OF(me->wins); j++)
            free(me->wins[j]);
        for (size_t j = 0; j < COUNT_OF(me->frames); j++)
            free(me->frames[j]);
    }
    for (size_t i = 0; i < COUNT_OF(game->wins); i++) {
        win_memo_close(&game->wins[i]);
        win_memo_close(&game->wide_wins[i]);
    }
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
    me->all_steps += me->steps;
    if (player_is_past_last_step(me) ||
        atomic_load_explicit(&game->unbeatable_move, memory_order_relaxed) < me->move)
        me->status = PC_ERR_STOPPED;
    else
        me->status = job_check(game->work, &me->error);
    if (me->status == PC_OK && game->unpacked)
        me->status =
            unpacked_note_work(game->unpacked, me->steps, me->all_steps, &me->reader, &me->error);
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
