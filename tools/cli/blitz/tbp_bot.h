/* The game that a Tetris Bot Protocol frontend describes, and the move to make in it. */
#ifndef TOOLS_CLI_BLITZ_TBP_BOT_H
#define TOOLS_CLI_BLITZ_TBP_BOT_H

#include "query/blitz/planner.h"

enum { TBP_MAX_QUEUE = 1024 };

typedef struct {
    pc_session *session;
    planner player;
    int see;           /* the most pieces to look at; 0 for all */
    bool exact_clears; /* play for the best chance of a perfect clear where there is one */

    game_state state; /* `next` is 0 */
    pc_piece queue[TBP_MAX_QUEUE];
    pc_bag bags[TBP_MAX_QUEUE + 1];
    int count;
} tbp_bot;

pc_status tbp_bot_add_piece(tbp_bot *bot, pc_piece piece, pc_error *error);

/* Works out the bags from what is left after the queue. */
void tbp_bot_set_bag(tbp_bot *bot, pc_bag left);

/* Hold is implied by the piece. PC_ERR_INPUT, with no change, for a move that cannot be. */
pc_status tbp_bot_play(tbp_bot *bot, pc_move move, pc_error *error);

/* `move->piece` is PC_NO_PIECE if there is none. `*reason` names what chose it. */
pc_status tbp_bot_suggest(tbp_bot *bot, pc_move *move, const char **reason, pc_error *error);

#endif
