/* Computing an opener's figures. */
#ifndef QUERY_OPENERS_FIGURES_H
#define QUERY_OPENERS_FIGURES_H

#include "query/openers/line_graph.h"

pc_status figures_compute(pc_session *session, const opener *entry, bool mirrored,
                          pc_book_figures *figures, pc_error *error);

/* Every queue of `deal` through the requested steps; `points` may be NULL. Any thread. */
pc_status figures_of_line(const line_request *request, const line_movers *movers,
                          const pc_pattern *deal, const scoring *points, score_state chain,
                          job *work, line_outcome *outcome, pc_error *error);

#endif
