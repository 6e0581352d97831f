/* The Bellman recurrence for score, for every queue that may be in view at once.
 *
 * Locks score even where no perfect clear follows, so hardly any move can be refuted cheaply. In
 * place of cut-offs, a class's values for all windows are one vector, found once.
 */
#ifndef QUERY_PREVIEW_SCORE_LEDGER_H
#define QUERY_PREVIEW_SCORE_LEDGER_H

#include "query/preview/score/play_graph.h"
#include "query/preview/situation.h"

/* One thread's values for the deals that start with some known pieces. */
typedef struct ledger ledger;

/* For play that starts at this combo. NULL sets the player's status. */
ledger *ledger_new(player *me, const play_graph *graph, int32_t combo);
void ledger_free(ledger *values);

/* Forgets all values. The known pieces become those that `at` has in view. */
void ledger_turn_to(ledger *values, const situation *at);

/* The points still to come, summed over those deals. The board of `after` is of this class, and a
 * piece is yet to be revealed. Of its queue only the length counts. */
gain ledger_points(ledger *values, const situation *after, uint32_t class);

#endif
