#include "query/lookup/live.h"

#include <stdlib.h>

#include "query/lookup/orders.h"
#include "query/lookup/witness.h"

typedef struct {
    bitboard board;
    int lines; /* 0 if there is no result yet */
} memo_key;

typedef struct {
    memo_key reach_of, orders_of;
    reach_record reach;
    uint64_t *orders;
} live_memo;

static pc_status create_memo(pc_session *session, const void *argument, void **state,
                             pc_error *error)
{
    (void)session, (void)argument;
    *state = calloc(1, sizeof(live_memo));
    return *state ? PC_OK : FAIL_MEMORY(error);
}

static void destroy_memo(void *state)
{
    job_free(((live_memo *)state)->orders);
    free(state);
}

static pc_status prepare(pc_session *session, int lines, live_memo **memo, const mover **moves,
                         pc_error *error)
{
    static const attachment key = {create_memo, destroy_memo};
    void *state;
    TRY(session_state(session, &key, NULL, &state, error));
    *memo = state;
    return session_mover(session, lines, moves, error);
}

static bool is_for(memo_key key, bitboard board, int lines)
{
    return key.board == board && key.lines == lines;
}

static pc_status solve_reach(const mover *moves, bitboard board, job *work, reach_record *record,
                             pc_error *error)
{
    board_graph graph;
    solved_layer layers[PC_MAX_TO_GO + 1] = {0};
    pc_status status = graph_list(&graph, moves, board, work, error);
    for (int to_go = 0; status == PC_OK && to_go <= graph.to_go; to_go++) {
        status = layer_solve(&graph, layers, to_go, reach_recurrence, true, work, error);
        if (to_go)
            solved_layer_free(&layers[to_go - 1]);
    }
    const record_pool *top = &layers[graph.to_go].records;
    if (status == PC_OK)
        *record = top->count ? reach_record_in(top, 0) : (reach_record){0};
    for (int to_go = 0; to_go <= graph.to_go; to_go++)
        solved_layer_free(&layers[to_go]);
    graph_free(&graph);
    return status;
}

pc_status live_reach(pc_session *session, bitboard board, int lines, reach_record *record,
                     pc_error *error)
{
    live_memo *memo;
    const mover *moves;
    TRY(prepare(session, lines, &memo, &moves, error));
    if (!is_for(memo->reach_of, board, lines)) {
        TRY(solve_reach(moves, board, session_job(session), &memo->reach, error));
        memo->reach_of = (memo_key){board, lines};
    }
    *record = memo->reach;
    return PC_OK;
}

pc_status live_reachable(pc_session *session, bitboard board, int lines, pc_bag bag, pc_piece held,
                         bool *reachable, pc_error *error)
{
    live_memo *memo;
    const mover *moves;
    TRY(prepare(session, lines, &memo, &moves, error));
    witness_verdict verdict = WITNESS_UNKNOWN;
    if (!is_for(memo->reach_of, board, lines))
        TRY(witness_find(moves, board, bag, held, session_job(session), &verdict, error));
    reach_record record = {0};
    if (verdict == WITNESS_UNKNOWN)
        TRY(live_reach(session, board, lines, &record, error));
    *reachable = verdict == WITNESS_FOUND || reach_record_has(&record, bag, held);
    return PC_OK;
}

static pc_status solve_orders(const mover *moves, bitboard board, job *work, uint64_t *orders,
                              pc_error *error)
{
    board_graph graph;
    order_sets *sets = NULL;
    pc_status status = graph_list(&graph, moves, board, work, error);
    if (status == PC_OK && graph.layers[graph.to_go].count)
        status = order_sets_solve(&graph, graph.to_go, work, &sets, error);
    if (sets) {
        job_report(work, "gathering orders", 0, 0);
        status = order_sets_add(sets, graph.to_go, 0, orders, error);
    }
    order_sets_free(sets);
    graph_free(&graph);
    return status;
}

pc_status live_orders(pc_session *session, bitboard board, int lines, const uint64_t **orders,
                      pc_error *error)
{
    live_memo *memo;
    const mover *moves;
    TRY(prepare(session, lines, &memo, &moves, error));
    if (!is_for(memo->orders_of, board, lines)) {
        job *work = session_job(session);
        memo->orders_of.lines = 0;
        job_free(memo->orders);
        memo->orders =
            job_alloc(work, orders_words(board_to_go(board, lines)), sizeof(uint64_t), error);
        if (!memo->orders)
            return PC_ERR_MEMORY;
        TRY(solve_orders(moves, board, work, memo->orders, error));
        memo->orders_of = (memo_key){board, lines};
    }
    *orders = memo->orders;
    return PC_OK;
}
