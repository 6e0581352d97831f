#include "query/preview/choices.h"

#include <pthread.h>
#include <stdlib.h>

#include "query/preview/score/score.h"
#include "query/preview/ties.h"

/* Most questions are done in fewer steps. On a busy machine, threads take as long to start and
 * join. */
enum { STEPS_ALONE = 3 << 16 };

enum { HOPE_GROWTH = 4 };

static void add_placements(player *me, const situation *taken, pc_piece piece, bool hold,
                           choice_list *list)
{
    if (piece == PC_NO_PIECE)
        return;
    placement placed[MAX_PLACEMENTS];
    int count = mover_placements(me->game->moves, taken->board, piece, true, placed);
    for (int i = 0; i < count; i++) {
        choice *item = &list->items[list->count];
        *item = (choice){.move = placement_move(taken->board, piece, &placed[i]),
                         .rank = tie_rank(taken->board, placed[i].cells, hold, me->game->lines)};
        item->move.hold = hold;
        situation *after = &item->made.after;
        *after = *taken;
        after->board = board_settle(taken->board | placed[i].cells);
        after->to_go--;
        after->hold_spent = false;
        list->count += me->game->objective != PC_OBJECTIVE_SCORE ||
                       score_lock(me, taken->board, item->move.spin, &item->made);
    }
}

static void add_first_hold(player *me, const situation *at, choice_list *list)
{
    outcome made = outcome_of_first_hold(me->game, at);
    if (engine_deal(me->game, at->far)->pieces) {
        list->items[list->count++] = (choice){
            .made = made, .move = {.piece = PC_NO_PIECE, .hold = true}, .rank = ~(bitboard)0};
        return;
    }
    /* Nothing that matters is revealed, so the placement can be named now. */
    pc_piece next = situation_take(me->game, &made.after);
    add_placements(me, &made.after, next, true, list);
}

static int by_rank(const void *left, const void *right)
{
    const choice *a = left, *b = right;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

void choices_list(player *me, const situation *at, choice_list *list)
{
    list->count = 0;
    situation taken = *at;
    pc_piece current = situation_take(me->game, &taken);
    add_placements(me, &taken, current, false, list);
    if (situation_may_hold(me->game, at) && at->held == PC_NO_PIECE) {
        add_first_hold(me, at, list);
    } else if (situation_may_hold(me->game, at) && at->held != current) {
        taken.held = current;
        add_placements(me, &taken, at->held, true, list);
    }
    qsort(list->items, list->count, sizeof list->items[0], by_rank);
}

typedef struct {
    engine *game;
    choice_list *list;
    bool all_exactly;
    gain ideal, first_hope;
    pthread_mutex_t lock; /* over the two below */
    gain best;
    const choice *leader;
} weighing;

/* An earlier move takes the lead with an equal value. */
static gain floor_for(const weighing *shared, const choice *item)
{
    return shared->best - (shared->leader && item < shared->leader);
}

static pc_status weigh_move(weighing *shared, player *me, size_t number, pc_error *error)
{
    engine *game = shared->game;
    choice *item = &shared->list->items[number];
    pthread_mutex_lock(&shared->lock);
    gain floor = shared->all_exactly ? EXACT : floor_for(shared, item);
    pthread_mutex_unlock(&shared->lock);
    me->move = number;
    item->value = number < game->unbeatable_move ? search_outcome(me, &item->made, floor) : 0;
    me->move = 0;
    if (me->status == PC_ERR_STOPPED && game->unbeatable_move < number) {
        me->status = PC_OK;
        return PC_OK;
    }
    TRY(player_outcome(me, error));
    pthread_mutex_lock(&shared->lock);
    if (item->value > floor && item->value > floor_for(shared, item)) {
        shared->best = item->value;
        shared->leader = item;
        if (item->value == shared->ideal && !shared->all_exactly)
            game->unbeatable_move = number;
    }
    pthread_mutex_unlock(&shared->lock);
    return PC_OK;
}

static pc_status weigh_moves(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    weighing *shared = context;
    for (size_t number = first; number < end; number++)
        TRY(weigh_move(shared, &shared->game->players[worker], number, error));
    return PC_OK;
}

static pc_status weigh_above(weighing *shared, gain floor, size_t grain, pc_error *error)
{
    engine *game = shared->game;
    shared->best = floor;
    shared->leader = NULL;
    pc_status status =
        job_for(game->work, "moves", shared->list->count, grain, weigh_moves, shared, error);
    game->unbeatable_move = SIZE_MAX;
    return status;
}

/* The higher the floor, the sooner a move is refuted, and the best often loses next to nothing. So
 * the search first hopes to lose less than one deal's worth, then a few, and so on. */
static pc_status weigh_all(weighing *shared, size_t grain, pc_error *error)
{
    for (gain lost = shared->first_hope; lost < shared->ideal; lost *= HOPE_GROWTH) {
        TRY(weigh_above(shared, shared->ideal - lost, grain, error));
        if (shared->leader)
            return PC_OK;
    }
    return weigh_above(shared, 0, grain, error);
}

/* Any allowed move is of use, even one that scores nothing. */
static pc_status weigh_for_score(engine *game, const situation *at, choice_list *list,
                                 const choice **best, pc_error *error)
{
    *best = NULL;
    TRY(score_choices(game, at, list, error));
    for (const choice *item = list->items; item < list->items + list->count; item++)
        if (!*best || item->value > (*best)->value)
            *best = item;
    return PC_OK;
}

pc_status choices_weigh(engine *game, const situation *at, choice_list *list, bool all_exactly,
                        const choice **best, pc_error *error)
{
    if (game->objective == PC_OBJECTIVE_SCORE)
        return weigh_for_score(game, at, list, best, error);
    weighing shared = {.game = game,
                       .list = list,
                       .all_exactly = all_exactly,
                       .ideal = game->ideals[at->far],
                       .lock = PTHREAD_MUTEX_INITIALIZER};
    bool has_cut_offs = !all_exactly && !game->values;
    shared.first_hope = shared.ideal / (has_cut_offs ? engine_deal(game, at->far)->count : 1);
    player *first = game->players;
    if (game->work->limits.threads > 1 && !game->values)
        first->last_step = first->all_steps + STEPS_ALONE;
    pc_status status = weigh_all(&shared, PC_MAX_CHOICES, error);
    bool needs_help = status == PC_ERR_STOPPED && player_is_past_last_step(first);
    first->last_step = 0;
    if (needs_help) {
        /* The caches keep what it has found. */
        first->status = PC_OK;
        status = weigh_all(&shared, 1, error);
    }
    pthread_mutex_destroy(&shared.lock);
    *best = shared.leader;
    return status;
}

static choice searched_best(player *me, const situation *at, choice_list *list)
{
    gain value = search_situation(me, at, EXACT);
    list->count = 0;
    if (value > 0)
        choices_list(me, at, list);
    for (size_t i = 0; i < list->count; i++) {
        list->items[i].value = search_outcome(me, &list->items[i].made, value - 1);
        if (list->items[i].value == value)
            return list->items[i];
    }
    return (choice){.move = NO_MOVE};
}

pc_status choices_best(engine *game, const situation *at, choice_list *list, choice *best,
                       pc_error *error)
{
    if (game->objective != PC_OBJECTIVE_SCORE) {
        *best = searched_best(game->players, at, list);
        return player_outcome(game->players, error);
    }
    const choice *chosen;
    choices_list(game->players, at, list);
    TRY(weigh_for_score(game, at, list, &chosen, error));
    *best = chosen ? *chosen : (choice){.move = NO_MOVE};
    return PC_OK;
}
