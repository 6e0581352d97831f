/* The Bellman recurrence for chance and saves: the best move's value, where a move's is the sum
 * over what is revealed.
 *
 * Each function takes a `floor`. A result above it is exact; any other is only an upper bound. Pass
 * EXACT for the exact value.
 */
#ifndef QUERY_PREVIEW_SEARCH_H
#define QUERY_PREVIEW_SEARCH_H

#include "query/preview/situation.h"

#define EXACT ((gain)-1)

gain search_situation(player *me, const situation *at, gain floor);
gain search_outcome(player *me, const outcome *made, gain floor);

#endif
