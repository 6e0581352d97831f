/* What to build now. The first known piece is taken to be in hold, which allows the same play. */
#include <stdio.h>

#include "game/notation/scoring/scoring_file.h"
#include "query/openers/deals.h"
#include "query/openers/dpc_table.h"
#include "query/openers/figures.h"
#include "query/openers/openers_table.h"
#include "query/openers/setup_search.h"

enum {
    LINES = 4,
    GAME_PIECES = 11,
    START_PIECES = 1 + START_QUEUE,
    MOST_KNOWN = PC_MAX_OPENER_QUEUE + 2
};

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

static pc_status deal_from(const known_pieces *known, int count, pc_pattern **deal, pc_error *error)
{
    return deal_of_known(known->pieces, count, known->bags[count - 1], GAME_PIECES, deal, error);
}

/* Without two pieces in sight after the setup, the first five decide. */
static pc_status rank_for_hand(const known_pieces *known, pc_opening *best, pc_error *error)
{
    pc_pattern *deal = NULL;
    TRY(deal_from(known, HAND_PIECES, &deal, error));
    pc_setup_query query = {deal, LINES, .pieces = OPENING_PIECES};
    pc_setup setup;
    pc_setup_ranking ranking;
    pc_status status = pc_setups_rank(known->session, &query, &setup, 1, &ranking, error);
    pc_pattern_free(deal);
    if (status != PC_OK || !ranking.count)
        return status;
    piece_counts pieces = 0;
    for (int i = 0; i < OPENING_PIECES; i++)
        pieces += one_piece(setup.moves[i].piece);
    const mover *moves = NULL;
    TRY(session_mover(known->session, LINES, &moves, error));
    *best = (pc_opening){OPENING_PIECES, .clear = setup.clear};
    return setup_moves(moves, setup.board.low, pieces, known->pieces, best->moves, error);
}

static pc_status advise_clear(const known_pieces *known, pc_opener_advice *advice, pc_error *error)
{
    if (known->count < HAND_PIECES)
        return FAIL(error, PC_ERR_INPUT, "a setup takes %d known pieces, the held one included",
                    HAND_PIECES);
    advice->pieces_used = known->count < START_PIECES ? HAND_PIECES : START_PIECES;
    if (known->count < START_PIECES)
        return rank_for_hand(known, &advice->setup, error);
    game_start start = {known->pieces[0], .bag = known->bags[START_QUEUE]};
    memcpy(start.queue, known->pieces + 1, START_QUEUE);
    return openers_best(known->session, &start, &advice->setup, error);
}

static pc_status advise_dpc(const known_pieces *known, pc_opener_advice *advice, pc_error *error)
{
    if (!has_leftover_and_bag(known))
        return FAIL(error, PC_ERR_INPUT,
                    "a DPC takes the leftover piece and then six or more pieces of a fresh bag");
    advice->pieces_used = DPC_PIECES;
    return dpc_best(known->session, known->pieces, &advice->setup, error);
}

/* Follows the deals through the setup and its clear. */
static pc_status score_clear(const known_pieces *known, pc_opener_advice *advice, pc_error *error)
{
    tiling shape;
    TRY(tiling_of_moves(0, advice->setup.moves, OPENING_PIECES, &shape, error));
    int cleared = board_cleared_rows(board_settle(tiling_cells(&shape)));
    opener line = {.step_count = 2,
                   .steps = {{STEP_SHAPE, .pieces = OPENING_PIECES, .ways = {&shape, 1, 1}},
                             {STEP_CLEAR, .lines = LINES - cleared}}};
    line_movers movers;
    scoring points;
    pc_pattern *deal = NULL;
    line_outcome outcome = {0};
    TRY(line_movers_for(known->session, &line, &movers, error));
    TRY(scoring_load(NULL, &points, error));
    TRY(deal_from(known, advice->pieces_used, &deal, error));
    pc_status status =
        figures_of_line(&(line_request){&line, 2, .sides = AS_DRAWN}, &movers, deal, &points,
                        (score_state){0}, session_job(known->session), &outcome, error);
    pc_pattern_free(deal);
    advice->setup.mean_score = outcome.mean_score;
    return status;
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
    line_request request = {entry, 1, .sides = mirrored ? MIRRORED : AS_DRAWN};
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
    TRY(advise_clear(known, advice, error));
    if (advice->setup.move_count)
        TRY(score_clear(known, advice, error));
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
        TRY(advise_clear(&known, &found, error));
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
