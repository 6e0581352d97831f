/* Exact values for the score objective. */
#ifndef QUERY_PREVIEW_SCORE_SCORE_H
#define QUERY_PREVIEW_SCORE_SCORE_H

#include "query/preview/choices.h"

/* Gives a lock its points and the streak that follows. False if it is not allowed. */
bool score_lock(player *me, bitboard before, int spin, outcome *made);

/* Values every move of the list, on all of the engine's threads. */
pc_status score_choices(engine *game, const situation *at, choice_list *list, pc_error *error);

/* Adds the points of the deals that fit the queue of `start`, whose hold is empty. The player will
 * see `see` pieces, of which the first goes into hold unless the engine avoids it. */
pc_status score_all_deals(engine *game, const situation *start, int see, gain *points,
                          pc_error *error);

#endif
