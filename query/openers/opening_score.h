/* The points that a four-piece setup and its perfect clear earn, given the first pieces. */
#ifndef QUERY_OPENERS_OPENING_SCORE_H
#define QUERY_OPENERS_OPENING_SCORE_H

#include "query/openers/line_graph.h"
#include "query/openers/openers_table.h"

/* Threads may share one. */
typedef struct {
    bitboard root; /* settled */
    int lines;
    const mover *moves; /* for `lines` */
    line_movers movers;
    scoring points;
    job *work;
} opening_scorer;

/* What a player knows, the held piece first, and the bag after it. */
typedef struct {
    pc_piece pieces[START_PIECES];
    uint8_t count; /* HAND_PIECES or START_PIECES */
    pc_bag bag;
} opening_view;

pc_status opening_scorer_start(opening_scorer *scorer, pc_session *session, bitboard root,
                               int lines, pc_error *error);

/* The tiles with which this hand builds the setup, sorted, so that equal shapes are equal bytes. */
pc_status opening_shape(const opening_scorer *scorer, const pc_piece hand[HAND_PIECES],
                        best_opening best, tiling *shape, pc_error *error);

/* Every way to lay those tiles and then clear. Free the graph whether or not this succeeds. */
pc_status opening_graph(const opening_scorer *scorer, const tiling *shape, line_graph *graph,
                        pc_error *error);

/* Of the best line of each deal that finishes. */
pc_status opening_mean_score(const opening_scorer *scorer, const line_graph *graph,
                             const opening_view *view, double *mean_score, pc_error *error);

/* The three steps above. */
pc_status opening_score(const opening_scorer *scorer, const opening_view *view, best_opening best,
                        double *mean_score, pc_error *error);

opening_view view_of_start(const game_start *start);

#endif
