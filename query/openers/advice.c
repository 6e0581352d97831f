/* What to build now. The first known piece is taken to be in hold, which allows the same play. */
#include <stdio.h>

#include "query/openers/advice_table.h"
#include "query/openers/deals.h"
#include "query/openers/dpc_table.h"
#include "query/openers/opener_tables.h"
#include "query/openers/opening_score.h"
#include "query/openers/setup_search.h"

enum { LINES = 4, GAME_PIECES = 11, MOST_KNOWN = PC_MAX_OPENER_QUEUE + 2 };

typedef struct {
    pc_session *session;
    int count;
    pc_piece pieces[MOST_KNOWN];
    pc_bag bags[MOST_KNOWN]; /* what is left after each */
} known_pieces;

static pc_status read_known(const pc_opener_query *query, known_pieces *known, pc_error *error)
{
    if (query->held > PC_NO_PIECE || query->bag > PC_FULL_BAG || !query->queue_length ||
        query->queue_length > PC_MAX_OPENER_QUEUE)
        return FAIL(error, PC_ERR_INPUT,
                    "give a held piece or none, a bag, and 1 to %d queued pieces",
                    PC_MAX_OPENER_QUEUE);
    int first = query->held != PC_NO_PIECE;
    known->pieces[0] = query->held;
    known->count = first + query->queue_length;
    pc_bag bag = bag_or_fresh(query->bag);
    for (int i = known->count - 1; i >= 0; i--) {
        known->bags[i] = bag;
        if (i < first)
            break;
        known->pieces[i] = query->queue[i - first];
        bag = known->pieces[i] < PC_PIECES ? bag_before(bag, known->pieces[i]) : 0;
        if (!bag)
            return FAIL(error, PC_ERR_INPUT, "no run of bags deals this queue and leaves that bag");
    }
    pc_bag last = known->bags[known->count - 1];
    if (bag_size(last) == 1) {
        known->pieces[known->count] = (pc_piece)__builtin_ctz(last);
        known->bags[known->count++] = PC_FULL_BAG;
    }
    return PC_OK;
}

static bool has_leftover_and_bag(const known_pieces *known)
{
    return known->count >= DPC_PIECES && known->bags[0] == PC_FULL_BAG;
}

/* Without two pieces in sight after the setup, the first five decide. */
static opening_view view_of(const known_pieces *known)
{
    opening_view view = {.count = known->count < START_PIECES ? HAND_PIECES : START_PIECES};
    memcpy(view.pieces, known->pieces, view.count);
    view.bag = known->bags[view.count - 1];
    return view;
}

static pc_status rank_for_hand(pc_session *session, const opening_view *view, best_opening *best,
                               pc_error *error)
{
    pc_pattern *deal = NULL;
    TRY(deal_of_known(view->pieces, HAND_PIECES, view->bag, GAME_PIECES, &deal, error));
    pc_setup_query query = {deal, LINES, .pieces = OPENING_PIECES};
    pc_setup setup;
    pc_setup_ranking ranking;
    pc_status status = pc_setups_rank(session, &query, &setup, 1, &ranking, error);
    pc_pattern_free(deal);
    if (status != PC_OK || !ranking.count)
        return status;
    piece_counts kept = one_piece(view->pieces[OPENING_PIECES]);
    for (int i = 0; i < OPENING_PIECES; i++)
        kept += one_piece(view->pieces[i]) - one_piece(setup.moves[i].piece);
    *best = (best_opening){setup.board.low, (uint16_t)setup.clear.solved,
                           (pc_piece)(__builtin_ctzll(kept) / 8)};
    return PC_OK;
}

/* The score is set only if there is an `advice` table. */
static pc_status choose_opening(pc_session *session, const table *advice, const opening_view *view,
                                hand_advice *chosen, pc_error *error)
{
    table_reader *reader = session_reader(session);
    if (view->count == HAND_PIECES)
        return advice ? advice_read_hand(advice, reader, hand_number(view->pieces, view->bag),
                                         chosen, error)
                      : rank_for_hand(session, view, &chosen->best, error);
    const table *openers = NULL;
    game_start start = {view->pieces[0], .bag = view->bag};
    memcpy(start.queue, view->pieces + 1, START_QUEUE);
    double mean_score = 0;
    TRY(opener_table_need(session, OPENERS_KIND, OPENERS_REVISION, 0, &openers, error));
    TRY(openers_read_start(openers, reader, start_number(&start), &chosen->best, error));
    if (advice)
        TRY(advice_read_score(advice, reader, start_number(&start), &mean_score, error));
    chosen->mean_score = mean_score;
    return PC_OK;
}

static pc_status advise_clear(const known_pieces *known, bool scored, pc_opener_advice *advice,
                              pc_error *error)
{
    if (known->count < HAND_PIECES)
        return FAIL(error, PC_ERR_INPUT, "a setup takes %d known pieces, the held one included",
                    HAND_PIECES);
    opening_view view = view_of(known);
    const table *file = NULL;
    hand_advice chosen = {0};
    if (scored || view.count == HAND_PIECES)
        TRY(advice_table_find(known->session, &file, error));
    TRY(choose_opening(known->session, file, &view, &chosen, error));
    advice->pieces_used = view.count;
    advice->setup.clear =
        (pc_chance){chosen.best.solved, bag_deal_count(view.bag, GAME_PIECES - view.count)};
    if (!chosen.best.solved)
        return PC_OK;
    const mover *moves = NULL;
    advice->setup.move_count = OPENING_PIECES;
    advice->setup.mean_score = scored ? chosen.mean_score : 0;
    TRY(session_mover(known->session, LINES, &moves, error));
    TRY(setup_moves(moves, 0, chosen.best.board, opening_pieces(view.pieces, chosen.best.kept),
                    view.pieces, advice->setup.moves, error));
    if (!scored || file)
        return PC_OK;
    opening_scorer scorer;
    TRY(opening_scorer_start(&scorer, known->session, 0, LINES, error));
    return opening_score(&scorer, &view, chosen.best, &advice->setup.mean_score, error);
}

static pc_status advise_dpc(const known_pieces *known, pc_opener_advice *advice, pc_error *error)
{
    if (!has_leftover_and_bag(known))
        return FAIL(error, PC_ERR_INPUT,
                    "a DPC takes the leftover piece and then six or more pieces of a fresh bag");
    advice->pieces_used = DPC_PIECES;
    return dpc_best(known->session, known->pieces, &advice->setup, error);
}

static double share_of(pc_chance chance)
{
    return chance.total ? (double)chance.solved / (double)chance.total : 0;
}

typedef struct {
    pc_opener_advice *advice;
    double points; /* expected of it */
} best_advice;

static void consider(best_advice *best, const pc_opener_advice *other, double chance)
{
    if (other->setup.move_count && other->setup.mean_score * chance > best->points) {
        *best->advice = *other;
        best->points = other->setup.mean_score * chance;
    }
}

static pc_status follow_first_step(const known_pieces *known, const opener *entry, bool mirrored,
                                   pc_opening *setup, pc_error *error)
{
    line_movers movers;
    line_graph graph;
    TRY(line_movers_for(known->session, entry, &movers, error));
    line_request request = {entry, 1, mirrored ? MIRRORED : AS_DRAWN, .queue = known->pieces,
                            .queue_length = (size_t)known->count};
    pc_status status =
        line_graph_make(&graph, &request, &movers, session_job(known->session), error);
    if (status == PC_OK)
        setup->move_count = (int32_t)line_follow(&graph, 0, known->pieces[0], known->pieces + 1,
                                                 (size_t)known->count - 1, setup->moves);
    line_graph_free(&graph);
    return status;
}

static pc_status consider_entry(const known_pieces *known, const pc_book *book, size_t number,
                                bool mirrored, best_advice *best, pc_error *error)
{
    const opener *entry = &book->entries[number];
    pc_piece leftover = opener_leftover(entry, mirrored);
    bool applies = leftover == PC_NO_PIECE
                       ? known->bags[0] == bag_deal(PC_FULL_BAG, known->pieces[0])
                       : known->bags[0] == PC_FULL_BAG && known->pieces[0] == leftover;
    pc_opener_advice advice = {.pieces_used = known->count, .mirrored = mirrored};
    if (applies && !entry->pattern)
        TRY(follow_first_step(known, entry, mirrored, &advice.setup, error));
    if (!advice.setup.move_count)
        return PC_OK;
    pc_book_figures figures;
    TRY(pc_book_figures_of(known->session, book, number, mirrored, &figures, error));
    (void)snprintf(advice.name, sizeof advice.name, "%s", entry->name);
    advice.setup.build = figures.build;
    advice.setup.clear = figures.clear;
    advice.setup.mean_score = figures.mean_score;
    if (figures.build.solved)
        consider(best, &advice,
                 share_of(figures.through[entry->step_count - 1]) / share_of(figures.build));
    return PC_OK;
}

static pc_status advise_score(const known_pieces *known, const pc_book *book,
                              pc_opener_advice *advice, pc_error *error)
{
    TRY(advise_clear(known, true, advice, error));
    best_advice best = {advice, advice->setup.mean_score * share_of(advice->setup.clear)};
    if (has_leftover_and_bag(known)) {
        pc_opener_advice dpc = {0};
        TRY(advise_dpc(known, &dpc, error));
        consider(&best, &dpc, share_of(dpc.setup.clear));
    }
    for (size_t i = 0; book && i < 2 * book->count; i++)
        TRY(consider_entry(known, book, i / 2, i % 2, &best, error));
    return PC_OK;
}

/* Hold is pressed wherever a move's piece is not the current one. */
static void mark_holds(const known_pieces *known, bool holding, pc_opening *setup)
{
    for (int i = 0; i < setup->move_count; i++) {
        pc_move *move = &setup->moves[i];
        move->hold = i + holding >= known->count || move->piece != known->pieces[i + holding];
        holding |= move->hold;
    }
}

pc_status pc_opener(pc_session *session, const pc_opener_query *query, pc_opener_advice *advice,
                    pc_error *error)
{
    job_begin(session_job(session));
    known_pieces known = {.session = session};
    pc_opener_advice found = {0};
    TRY(read_known(query, &known, error));
    if (query->goal == PC_GOAL_PC)
        TRY(advise_clear(&known, false, &found, error));
    else if (query->goal == PC_GOAL_DPC)
        TRY(advise_dpc(&known, &found, error));
    else if (query->goal == PC_GOAL_SCORE)
        TRY(advise_score(&known, query->book, &found, error));
    else
        return FAIL(error, PC_ERR_INPUT, "%d is not a goal", query->goal);
    mark_holds(&known, query->held != PC_NO_PIECE, &found.setup);
    *advice = found;
    return PC_OK;
}
