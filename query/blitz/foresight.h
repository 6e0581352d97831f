/* The best first move of a clear_beam whose perfect clears need pieces that are still hidden.
 *
 * It is the Bellman backup over the beam's nodes and edges: exact for the lines that the beam kept,
 * with one more piece seen after each move.
 */
#ifndef QUERY_BLITZ_FORESIGHT_H
#define QUERY_BLITZ_FORESIGHT_H

#include "query/blitz/clear_beam.h"
#include "query/blitz/finishes.h"

/* `beam` has run with one_clear to `depth`, or died out sooner. The line has one move, or all up to
 * a perfect clear in view that no gamble beats, or none if every line dies. */
pc_status foresight_choose(const clear_beam *beam, finish_memo *finishes, int depth,
                           move_list *line, pc_error *error);

#endif
