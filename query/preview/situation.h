/* A moment of play, and the queue that the player then has in view. */
#ifndef QUERY_PREVIEW_SITUATION_H
#define QUERY_PREVIEW_SITUATION_H

#include "query/preview/engine.h"

/* The queue that the player sees is the pieces that lead from `near` to `far`. */
typedef struct {
    bitboard board;
    uint32_t near, far; /* deal nodes */
    uint32_t first;     /* the first of near's deals that fit the visible queue */
    int32_t combo;
    pc_piece held;
    uint8_t to_go;
    bool hold_spent, back_to_back;
} situation;

/* A move that has been made, before the next piece is revealed. */
typedef struct {
    situation after;
    int32_t points; /* for each deal */
} outcome;

static inline uint32_t situation_tag(uint32_t deal, pc_piece held)
{
    return deal << 3 | held;
}

static inline pc_piece situation_current(const engine *game, const situation *at)
{
    return deal_first_piece(engine_deal(game, at->near), at->first);
}

/* Takes the current piece from the queue. */
static inline pc_piece situation_take(const engine *game, situation *at)
{
    const deal_node *near = engine_deal(game, at->near);
    pc_piece current = deal_first_piece(near, at->first);
    at->first -= near->first[current];
    at->near = near->next[current];
    return current;
}

/* The pieces that may be revealed next; PC_NO_PIECE alone once nothing more is. */
static inline unsigned situation_reveals(const engine *game, const situation *at)
{
    unsigned pieces = engine_deal(game, at->far)->pieces;
    return pieces ? pieces : 1u << PC_NO_PIECE;
}

/* `piece` is one of those. */
static inline situation situation_reveal(const engine *game, situation at, pc_piece piece)
{
    const deal_node *far = engine_deal(game, at.far);
    at.first += far->first[piece];
    at.far = far->pieces ? far->next[piece] : at.far;
    return at;
}

/* Whether the queue has fewer than `see` pieces in view, and there are more. */
static inline bool situation_sees_fewer(const engine *game, const situation *at, int see)
{
    int hidden = engine_deal(game, at->far)->left;
    return hidden && engine_deal(game, at->near)->left - hidden < see;
}

/* Reveals the next piece of near's deal `number`, which fits the queue. */
static inline situation situation_reveal_of_deal(const engine *game, situation at, uint32_t number)
{
    pc_piece piece = deal_first_piece(engine_deal(game, at.far), number - at.first);
    return situation_reveal(game, at, piece);
}

/* The start of near's deal `number` with just `see` pieces in view, of which the first goes into
 * the empty hold unless the engine avoids it. */
static inline situation situation_at_first_sight(const engine *game, situation at, uint32_t number,
                                                 int see)
{
    at.far = at.near;
    at.first = 0;
    while (situation_sees_fewer(game, &at, see))
        at = situation_reveal_of_deal(game, at, number);
    if (!game->avoid_hold)
        at.held = situation_take(game, &at);
    return at;
}

static inline bool situation_may_hold(const engine *game, const situation *at)
{
    return !game->avoid_hold && !at->hold_spent;
}

/* Holds into an empty hold. */
static inline outcome outcome_of_first_hold(const engine *game, const situation *at)
{
    outcome made = {.after = *at};
    made.after.held = situation_take(game, &made.after);
    made.after.hold_spent = true;
    return made;
}

static inline bool outcome_is_won(const engine *game, const outcome *made)
{
    return !made->after.hold_spent && engine_is_won(game, made->after.board, made->after.to_go);
}

#endif
