/* The default strategy: chains of perfect clears of up to six rows, chosen by their points. */
#ifndef QUERY_BLITZ_CLEARS_H
#define QUERY_BLITZ_CLEARS_H

#include "query/blitz/planner.h"

pc_status clears_open(planner *player, clear_search **search, pc_error *error);
void clears_close(clear_search *search);

/* No moves if no perfect clear is in prospect. */
pc_status clears_decide(clear_search *search, const game_state *state, const queue_view *view,
                        move_list *decided, pc_error *error);

#endif
