/* Play with a limited preview, straight from its definition: every deal is written out, every move
 * is tried, and nothing is remembered. */
#ifndef TESTS_QUERY_PREVIEW_ORACLE_H
#define TESTS_QUERY_PREVIEW_ORACLE_H

#include "game/mover.h"
#include "game/play/scoring.h"
#include "pcbase/best.h"

typedef struct {
    pc_piece pieces[2 * PC_MAX_SEE + 2]; /* from the current one on, then PC_NO_PIECE */
    pc_bag bag;                          /* after them */
} oracle_deal;

typedef struct {
    const mover *moves;
    scoring points;
    int objective;
    bool two_line, avoid_hold;
    const pc_weights *weights;
    oracle_deal *deals; /* in order of their pieces */
    size_t count;
} oracle_game;

typedef struct {
    bitboard board;
    pc_piece held;
    int taken, seen;   /* pieces of the deal */
    size_t first, end; /* the deals that fit what is seen */
    bool hold_spent;
    score_state chain;
} oracle_state;

/* The deals live until the test ends. */
oracle_game oracle_game_of(pc_session *session, const pc_position *position, oracle_state *start);

pc_value oracle_value(const oracle_game *game, oracle_state at);

/* Reveals one more piece, and sums over what it may be. */
pc_value oracle_reveal(const oracle_game *game, oracle_state at);

/* Makes a move, which must be legal, up to the reveal that follows. Returns its points. */
int32_t oracle_play(const oracle_game *game, oracle_state *at, pc_move move);
bool oracle_is_won(const oracle_game *game, const oracle_state *at);

/* The value of the game ending here, won or not. */
pc_value oracle_end(const oracle_game *game, const oracle_state *at);

/* The value of making a move and then playing optimally. */
pc_value oracle_move_value(const oracle_game *game, oracle_state at, pc_move move);

pc_value value_sum(pc_value a, pc_value b);

#endif
