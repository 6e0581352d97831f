#include "query/openers/opening_score.h"

#include <stdlib.h>

#include "game/notation/scoring/scoring_file.h"
#include "query/openers/deals.h"
#include "query/openers/setup_search.h"

pc_status opening_scorer_start(opening_scorer *scorer, pc_session *session, bitboard root,
                               int lines, pc_error *error)
{
    *scorer = (opening_scorer){root, lines, .work = session_job(session)};
    for (int height = 1; height <= lines; height++)
        TRY(session_mover(session, height, &scorer->movers.by_lines[height], error));
    TRY(session_mover(session, PC_BOOK_ROWS, &scorer->movers.by_lines[PC_BOOK_ROWS], error));
    scorer->moves = scorer->movers.by_lines[lines];
    return scoring_load(NULL, &scorer->points, error);
}

pc_status opening_shape(const opening_scorer *scorer, const pc_piece hand[HAND_PIECES],
                        best_opening best, tiling *shape, pc_error *error)
{
    pc_move moves[OPENING_PIECES];
    TRY(setup_moves(scorer->moves, scorer->root, best.board, opening_pieces(hand, best.kept), hand,
                    moves, error));
    TRY(tiling_of_moves(scorer->root, moves, OPENING_PIECES, shape, error));
    qsort(shape->tiles, OPENING_PIECES, sizeof(tile), compare_u64);
    return PC_OK;
}

pc_status opening_graph(const opening_scorer *scorer, const tiling *shape, line_graph *graph,
                        pc_error *error)
{
    tiling way = *shape;
    int cleared = board_cleared_rows(board_settle(tiling_cells(shape)));
    opener line = {.step_count = 2,
                   .steps = {{STEP_SHAPE, .pieces = OPENING_PIECES, .ways = {&way, 1, 1}},
                             {STEP_CLEAR, .lines = scorer->lines - cleared}}};
    return line_graph_make(graph,
                           &(line_request){&line, 2, AS_DRAWN, .start = stack_of(scorer->root)},
                           &scorer->movers, scorer->work, error);
}

pc_status opening_mean_score(const opening_scorer *scorer, const line_graph *graph,
                             const opening_view *view, double *mean_score, pc_error *error)
{
    pc_pattern *deal = NULL;
    line_outcome outcome = {0};
    TRY(deal_of_known(view->pieces, view->count, view->bag,
                      board_to_go(scorer->root, scorer->lines) + 1, &deal, error));
    pc_status status =
        line_walk(graph, deal, &scorer->points, (score_state){0}, scorer->work, &outcome, error);
    pc_pattern_free(deal);
    *mean_score = outcome.mean_score;
    return status;
}

pc_status opening_score(const opening_scorer *scorer, const opening_view *view, best_opening best,
                        double *mean_score, pc_error *error)
{
    tiling shape;
    line_graph graph;
    TRY(opening_shape(scorer, view->pieces, best, &shape, error));
    pc_status status = opening_graph(scorer, &shape, &graph, error);
    if (status == PC_OK)
        status = opening_mean_score(scorer, &graph, view, mean_score, error);
    line_graph_free(&graph);
    return status;
}

opening_view view_of_start(const game_start *start)
{
    opening_view view = {{start->held}, START_PIECES, start->bag};
    memcpy(view.pieces + 1, start->queue, START_QUEUE);
    return view;
}
