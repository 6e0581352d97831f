#include "query/openers/setup_measures.h"

#include "pcbase/best.h"
#include "pcbase/solve.h"
#include "query/openers/deals.h"

uint64_t setup_built_deals(const build_counter *family, const uint32_t *builds)
{
    uint64_t deals = 0;
    for (uint32_t i = 0; i < family->sequel_count; i++)
        deals += builds[i] * family->sequels[i].deals;
    return deals;
}

static pc_status queues_after(const built_setup *setup, const sequel *after, pc_pattern **rest,
                              pc_error *error)
{
    int to_go = board_to_go(board_cells(setup->board), setup->board.lines);
    return deal_after(&after->held, 1, setup->deal, after->node, to_go + 1, rest, error);
}

static pc_status solve_sequel(pc_session *session, const built_setup *setup, const sequel *after,
                              uint64_t *solved, pc_error *error)
{
    if (after->bag) {
        pc_chance chance;
        TRY(pc_potential(session, &(pc_state){setup->board, after->bag, after->held}, &chance,
                         error));
        *solved = chance.solved;
        return PC_OK;
    }
    pc_pattern *rest = NULL;
    pc_percent_answer answer = {0};
    TRY(queues_after(setup, after, &rest, error));
    pc_status status =
        pc_percent(session, &(pc_percent_question){setup->board, .pattern = rest}, &answer, error);
    pc_pattern_free(rest);
    *solved = answer.solved.queues;
    return status;
}

pc_status setup_solved_deals(pc_session *session, const built_setup *setup, uint64_t *solved,
                             pc_error *error)
{
    *solved = 0;
    for (uint32_t i = 0; i < setup->family->sequel_count; i++) {
        uint64_t each = 0;
        if (setup->builds[i])
            TRY(solve_sequel(session, setup, &setup->family->sequels[i], &each, error));
        *solved += setup->builds[i] * each;
    }
    return PC_OK;
}

/* Sums over the queues of `rest`. */
static pc_status play_queues(pc_session *session, const pc_setup_query *query, pc_board board,
                             const pc_pattern *rest, uint64_t sums[PC_SETUP_MEASURES],
                             pc_error *error)
{
    size_t count = pc_pattern_count(rest), length = (size_t)rest->length;
    if (count > MAX_LISTED_QUEUES)
        return FAIL(error, PC_ERR_LIMIT,
                    "sight and score are measured over at most %d queues, and "
                    "%zu can follow the setup",
                    MAX_LISTED_QUEUES, count);
    pc_piece *queues = job_alloc(session_job(session), count, length, error), *next = queues;
    if (!queues)
        return PC_ERR_MEMORY;
    for (pattern_walk walk = pattern_walk_start(rest); pattern_walk_next(&walk); next += length)
        memcpy(next, walk.queue, length);
    pc_queue_list list = {board, queues, count, length, .see = query->see};
    pc_value seen = {0}, scored = {0};
    pc_status status = query->see ? pc_best_over_queues(session, &list, &seen, error) : PC_OK;
    list.score = true;
    if (status == PC_OK && query->score)
        status = pc_best_over_queues(session, &list, &scored, error);
    job_free(queues);
    sums[PC_BY_SEE] = seen.solved;
    sums[PC_BY_SCORE] = scored.points;
    return status;
}

static pc_status measure_sequel(pc_session *session, const pc_setup_query *query, pc_board board,
                                const pc_pattern *rest, uint64_t sums[PC_SETUP_MEASURES],
                                pc_error *error)
{
    if (query->saves) {
        pc_percent_answer answer;
        TRY(pc_percent(session, &(pc_percent_question){board, rest, .saves = query->saves}, &answer,
                       error));
        sums[PC_BY_SAVE] = answer.saved.queues;
    }
    return query->see || query->score ? play_queues(session, query, board, rest, sums, error)
                                      : PC_OK;
}

pc_status setup_measure_fully(pc_session *session, const pc_setup_query *query,
                              const built_setup *setup, double measures[PC_SETUP_MEASURES],
                              pc_error *error)
{
    if (!query->saves && !query->see && !query->score)
        return PC_OK;
    for (uint32_t i = 0; i < setup->family->sequel_count; i++) {
        if (!setup->builds[i])
            continue;
        pc_pattern *rest = NULL;
        uint64_t sums[PC_SETUP_MEASURES] = {0};
        TRY(queues_after(setup, &setup->family->sequels[i], &rest, error));
        pc_status status = measure_sequel(session, query, setup->board, rest, sums, error);
        pc_pattern_free(rest);
        TRY(status);
        for (int measure = PC_BY_SAVE; measure < PC_SETUP_MEASURES; measure++)
            measures[measure] += (double)sums[measure] * setup->builds[i];
    }
    for (int measure = PC_BY_SAVE; measure < PC_SETUP_MEASURES; measure++)
        measures[measure] /= (double)setup_built_deals(setup->family, setup->builds);
    return PC_OK;
}
