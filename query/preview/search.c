#include "query/preview/search.h"

#include "query/preview/stored.h"
#include "query/preview/wins/bounds.h"

#define IS_EXACT ((gain)1 << 126)

typedef struct {
    gain bound;
    uint16_t which;
} candidate;

/* The moves of one situation. */
struct search_frame {
    successor boards[PC_MAX_CHOICES];
    win_bounds bounds[PC_MAX_CHOICES];
    candidate later[PC_MAX_CHOICES];
};

/* The search of one situation's moves. */
typedef struct {
    situation taken;
    search_frame *frame;
    gain floor, ceiling, best;
} contest;

static gain smaller(gain a, gain b)
{
    return a < b ? a : b;
}

static gain search_under(player *me, const situation *at, gain floor, gain ceiling);

/* Whether the player, once the next piece is revealed, knows the whole deal. */
static bool bound_is_exact(const engine *game, const situation *after)
{
    const deal_node *far = engine_deal(game, after->far);
    return far->left <= 1 || far->count == 1;
}

static gain gain_of_win(const engine *game, const situation *after)
{
    if (after->to_go || game->objective == PC_OBJECTIVE_CHANCE)
        return game->ideals[after->far];
    unsigned leftover =
        1u << (after->held == PC_NO_PIECE ? situation_current(game, after) : after->held);
    const deal_node *far = engine_deal(game, after->far);
    gain sum = far->pieces ? 0 : engine_best_reward(game, after->far, leftover);
    for (unsigned rest = far->pieces; rest; rest &= rest - 1)
        sum += engine_best_reward(game, far->next[__builtin_ctz(rest)], leftover);
    return sum;
}

/* Sums over the revealed piece, and stops once the floor is out of reach. `bounds` is NULL if the
 * winning deals are not known. */
static gain search_reveals(player *me, const situation *after, const win_bounds *bounds, gain floor)
{
    engine *game = me->game;
    if (game->values)
        return stored_gain(me, after);
    gain sum = bounds ? bounds->in_all : game->ideals[after->far];
    if (bounds && bound_is_exact(game, after))
        return sum;
    blame *blamed = &game->blames[blame_place(after->near, after->first)];
    for (unsigned rest = situation_reveals(game, after); rest && sum > floor;) {
        pc_piece piece = blame_worst(blamed, rest);
        rest ^= 1u << piece;
        situation next = situation_reveal(game, *after, piece);
        gain ideal = game->ideals[next.far], bound = bounds ? bounds->by_piece[piece] : ideal;
        gain value = bound ? search_under(me, &next, floor - (sum - bound), bound) : 0;
        sum += value - bound;
        blame_note(blamed, piece, (float)(ideal - value) / (float)ideal);
    }
    return sum;
}

gain search_outcome(player *me, const outcome *made, gain floor)
{
    const engine *game = me->game;
    const situation *after = &made->after;
    if (outcome_is_won(game, made))
        return gain_of_win(game, after);
    if (after->hold_spent || after->to_go > game->wins_to_go)
        return search_reveals(me, after, NULL, floor);
    win_bounds bounds = {0};
    win_bounds_find(me, after, &(successor){.board = after->board, .held = after->held}, 1,
                    &bounds);
    return search_reveals(me, after, &bounds, floor);
}

static situation situation_with(const contest *moves, const successor *next)
{
    situation after = moves->taken;
    after.board = next->board;
    after.held = next->held;
    after.to_go--;
    return after;
}

static void try_move(player *me, contest *moves, const successor *next, const win_bounds *bounds)
{
    situation after = situation_with(moves, next);
    gain value = engine_is_won(me->game, after.board, after.to_go)
                     ? gain_of_win(me->game, &after)
                     : search_reveals(me, &after, bounds, larger_gain(moves->floor, moves->best));
    moves->best = larger_gain(moves->best, value);
}

/* Tries the deferred moves, the highest bound first, while one could still be the best. */
static void try_later_moves(player *me, contest *moves, const successor *boards, size_t count)
{
    candidate *later = moves->frame->later;
    while (count) {
        size_t top = 0;
        for (size_t i = 1; i < count; i++)
            if (later[i].bound > later[top].bound)
                top = i;
        candidate next = later[top];
        if (next.bound <= larger_gain(moves->floor, moves->best)) {
            moves->best = larger_gain(moves->best, next.bound);
            return;
        }
        later[top] = later[--count];
        try_move(me, moves, &boards[next.which], &moves->frame->bounds[next.which]);
    }
}

static void try_bounded_moves(player *me, contest *moves, size_t count)
{
    const engine *game = me->game;
    search_frame *frame = moves->frame;
    const successor *boards = frame->boards;
    situation after = moves->taken;
    after.to_go--;
    bool costly = after.to_go == WINS_MAX_TO_GO, hopeful = costly && player_is_hopeful(me);
    if (costly)
        successors_sort_smoothest_first(frame->boards, count, game->lines);
    size_t deferred = 0, bounded = 0, i = 0;
    for (; i < count && moves->best < moves->ceiling; i++) {
        if (i == bounded) {
            bounded = hopeful ? min_size(count, 2 * i + FIRST_HOPEFUL_BOARDS) : count;
            win_bounds_find(me, &after, boards + i, bounded - i, frame->bounds + i);
            if (me->status != PC_OK)
                return;
        }
        gain bound = frame->bounds[i].in_all;
        if (bound <= larger_gain(moves->floor, moves->best) || bound_is_exact(game, &moves->taken))
            moves->best = larger_gain(moves->best, bound);
        else if (bound >= moves->ceiling)
            try_move(me, moves, &boards[i], &frame->bounds[i]);
        else
            frame->later[deferred++] = (candidate){bound, (uint16_t)i};
    }
    if (costly)
        me->let_downs = i < count / 2 ? 0 : me->let_downs + 1;
    if (moves->best < moves->ceiling)
        try_later_moves(me, moves, boards, deferred);
}

static void try_placements(player *me, contest *moves, pc_piece current, bool may_swap)
{
    if (!me->frames[me->depth])
        me->frames[me->depth] = player_scratch(me, sizeof(search_frame));
    search_frame *frame = moves->frame = me->frames[me->depth];
    if (!frame)
        return;
    const situation *taken = &moves->taken;
    int to_go = taken->to_go - 1;
    successor *boards = frame->boards;
    size_t count = successors_of_board(me, taken->board, current, taken->held, boards);
    if (may_swap)
        count += successors_of_board(me, taken->board, taken->held, current, boards + count);
    count = successors_sift(me->game, unpacked_map(me->game->unpacked, to_go), boards, count);
    me->depth++;
    if (to_go > 0 && to_go <= me->game->wins_to_go) {
        try_bounded_moves(me, moves, count);
    } else {
        successors_sort_smoothest_first(boards, count, me->game->lines);
        for (size_t i = 0; i < count && moves->best < moves->ceiling; i++)
            try_move(me, moves, &boards[i], NULL);
    }
    me->depth--;
}

static gain best_move(player *me, const situation *at, gain floor, gain ceiling)
{
    const engine *game = me->game;
    contest moves = {.taken = *at, .floor = floor, .ceiling = ceiling};
    moves.taken.hold_spent = false;
    pc_piece current = situation_take(game, &moves.taken);
    bool may_hold = situation_may_hold(game, at);
    bool may_swap = may_hold && at->held != PC_NO_PIECE && at->held != current;
    try_placements(me, &moves, current, may_swap);
    if (may_hold && at->held == PC_NO_PIECE && moves.best < ceiling) {
        outcome made = outcome_of_first_hold(game, at);
        moves.best =
            larger_gain(moves.best, search_outcome(me, &made, larger_gain(floor, moves.best)));
    }
    return smaller(moves.best, ceiling);
}

/* `ceiling` is an upper bound that the caller knows. */
static gain search_under(player *me, const situation *at, gain floor, gain ceiling)
{
    engine *game = me->game;
    if (me->status != PC_OK)
        return 0;
    cache_key key = cache_key_of(at->board, situation_tag(at->near, at->held),
                                 (uint64_t)at->hold_spent << 32 | at->first);
    uint64_t words[2];
    if (cache_get(&game->situations, &key, 0, 2, words)) {
        gain known = (gain)words[1] << 64 | words[0];
        if (known & IS_EXACT)
            return known & ~IS_EXACT;
        ceiling = smaller(ceiling, known);
    }
    if (ceiling <= floor)
        return ceiling;
    gain value = best_move(me, at, floor, ceiling);
    gain marked = value > floor || !value ? value | IS_EXACT : value;
    player_remember(me, &game->situations, &key,
                    (uint64_t[]){(uint64_t)marked, (uint64_t)(marked >> 64)});
    return value;
}

gain search_situation(player *me, const situation *at, gain floor)
{
    const engine *game = me->game;
    /* Bounding the situation itself pays only if that settles it. */
    if (engine_deal(game, at->far)->count == 1 && at->to_go <= game->wins_to_go &&
        !at->hold_spent && !game->two_line)
        return search_outcome(me, &(outcome){.after = *at}, floor);
    return search_under(me, at, floor, game->ideals[at->far]);
}
