/* The Blitz model: states, actions, their time and their reward. */
#ifndef QUERY_BLITZ_MODEL_H
#define QUERY_BLITZ_MODEL_H

#include "game/play/route.h"
#include "game/play/scoring.h"
#include "game/support/error.h"
#include "pcbase/blitz.h"

typedef struct {
    scoring table;
    handling controls; /* without gravity; see model_handling */
    int gravity;
    int32_t duration; /* ticks */
    int32_t most_pieces;
    double pps;
    int64_t top_out_penalty;
} blitz_model;

/* It has no padding, so it serves as a key. The current piece is queue[next]. */
typedef struct {
    pc_field field;
    score_state scored;
    int32_t tick; /* of the last lock */
    int32_t pieces, next;
    uint32_t held;
} game_state;

/* What a planner may know of the queue. */
typedef struct {
    const pc_piece *pieces;
    const pc_bag *bags; /* bags[i] is the residue before pieces[i], up to bags[count] */
    int count;
    bool more; /* hidden pieces follow */
} queue_view;

typedef struct {
    pc_move move;
    uint8_t soft, hard;
    int32_t tick; /* of the lock */
} action;

enum {
    MAX_ACTIONS = 2 * ROUTE_POSES,
    MAX_DEALT = PC_BLITZ_MAX_PIECES + 2, /* no game gets further into its queue */
};

typedef struct {
    int64_t points;
    int lines;
    bool all_clear;
} reward;

/* Checks the caller's settings and position. */
pc_status model_accept(const pc_blitz_model *settings, const rule_set *rules, blitz_model *model,
                       pc_error *error);
pc_status model_start(const blitz_model *model, const pc_blitz_start *start, game_state *state,
                      pc_error *error);

handling model_handling(const blitz_model *model, int32_t level);

/* The pieces that fit into the game at its pace, if each takes `ticks_each`. */
int model_pieces_left(const blitz_model *model, const game_state *state, int32_t ticks_each);

/* The most pieces that a game can have. */
static inline size_t model_length(const blitz_model *model)
{
    return (size_t)model_pieces_left(model, &(game_state){0}, model->controls.ticks[KEY_HARD_DROP]);
}

/* How many pieces of the queue a player who sees `see` knows. */
static inline int model_visible(int see, pc_piece held)
{
    return see == 2 && held == PC_NO_PIECE ? 2 : see - 1;
}

/* The piece played with or without hold, or PC_NO_PIECE. After the last piece of a queue, the held
 * one can still be played. */
pc_piece model_piece(const game_state *state, const queue_view *view, bool hold);

/* False if the piece has no room to appear. */
bool model_spawn(const game_state *state, pc_piece piece, falling_piece *out);

/* Whether a piece is due, in time, that has no room to appear. */
bool model_tops_out(const blitz_model *model, const game_state *state, const queue_view *view);

/* Why a game that stops here has ended: PC_ENDED_BY_TIME... */
int model_ending(const blitz_model *model, const game_state *state, const queue_view *view);

/* Hard-drops a piece when the pace allows, letting it fall meanwhile. False if that is too late. */
bool model_drop(const blitz_model *model, const handling *controls, const game_state *state,
                bool hold, falling_piece piece, action *out);

/* Every legal action, each by its cheapest route. */
int model_actions(const blitz_model *model, route_finder *finder, const game_state *state,
                  const queue_view *view, action out[MAX_ACTIONS]);

/* The action and keys that make `move`, hold included. False if it cannot be made. */
bool model_route(const blitz_model *model, route_finder *finder, const game_state *state,
                 pc_move move, action *out, route *keys);

reward model_apply(const blitz_model *model, game_state *state, const queue_view *view,
                   const action *done);

/* Applies an action and appends it to a game that has room. `keys` leaves out the hold. */
void model_record(const blitz_model *model, game_state *state, const queue_view *view,
                  const action *done, const route *keys, pc_blitz_game *game);

#endif
