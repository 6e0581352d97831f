#include "query/solve/beam.h"

#include <stdlib.h>

#include "query/solve/roughness.h"

enum { CHECK_EVERY = 4096, MOST_ITEMS = INT32_MAX };

/* Late boards have few placements and are often dead, so more of them are kept. */
enum { LATE_TO_GO = 6 };

#define REACH(search, array, capacity, index, error)                                               \
    ((index) > MOST_ITEMS                                                                          \
         ? FAIL(error, PC_ERR_MEMORY, "stopped before finishing: the search is too large")         \
         : ARRAY_REACH((search)->array, (search)->capacity, index, (search)->work, error))

static pc_status check_in(const beam *search, pc_error *error)
{
    beam_progress at = search->progress;
    if (at.stage && search->board_count > CHECK_EVERY)
        job_report(search->work, at.stage, at.total ? at.done : search->board_count, at.total);
    return job_check(search->work, error);
}

/* The step's edges come out in the order of their boards, and lead to numbers in `targets`. */
static pc_status gather_step(beam *search, uint32_t number, key_set *targets, pc_error *error)
{
    const stage_step *step = &search->plan->steps[number];
    offspring *next = &search->bench->next;
    uint16_t *by_parent = search->bench->by_parent;
    span boards = search->stage_boards[step->from];
    search->step_edges[number].first = (uint32_t)search->edge_count;
    for (uint32_t first = boards.first; first < boards.end; first += OFFSPRING_PARENTS) {
        int count = (int)min_size(OFFSPRING_PARENTS, boards.end - first);
        mover_offspring(search->moves, search->boards + first, count, step->piece, next);
        offspring_by_parent(next, count, by_parent);
        TRY(REACH(search, edges, edge_capacity, search->edge_count + next->count, error));
        board_edge *edges = search->edges + search->edge_count;
        for (size_t i = 0; i < next->count; i++) {
            edges[i].from = first + next->parents[by_parent[i]];
            TRY(key_set_add(targets, &next->boards[by_parent[i]], sizeof(bitboard), &edges[i].to,
                            search->work, error));
        }
        search->edge_count += next->count;
        if (first % CHECK_EVERY < OFFSPRING_PARENTS)
            TRY(check_in(search, error));
    }
    search->step_edges[number].end = (uint32_t)search->edge_count;
    return PC_OK;
}

/* Adds the `width` smoothest candidates to the boards. Each rank becomes the candidate's number
 * there, or NO_KEY. */
static void keep_smoothest(beam *search, uint32_t width)
{
    const bitboard *boards = key_set_key(&search->candidates, 0, sizeof(bitboard));
    uint32_t count = search->candidates.count, *ranks = search->ranks;
    uint32_t with_roughness[MAX_ROUGHNESS + 1] = {0}, limit = 0;
    roughness_of_boards(boards, count, mover_lines(search->moves), ranks);
    for (uint32_t i = 0; i < count; i++)
        with_roughness[ranks[i]]++;
    for (; with_roughness[limit] < width; limit++)
        width -= with_roughness[limit];
    for (uint32_t i = 0; i < count; i++) {
        bool tied = ranks[i] == limit && width, kept = ranks[i] < limit || tied;
        width -= tied;
        search->boards[search->board_count] = boards[i];
        ranks[i] = kept ? (uint32_t)search->board_count : NO_KEY;
        search->board_count += kept;
    }
}

static void drop_edges(beam *search, span steps)
{
    uint32_t kept = search->step_edges[steps.first].first;
    for (uint32_t step = steps.first; step < steps.end; step++) {
        span before = search->step_edges[step];
        search->step_edges[step].first = kept;
        for (uint32_t i = before.first; i < before.end; i++) {
            board_edge edge = {search->edges[i].from, search->ranks[search->edges[i].to]};
            search->edges[kept] = edge;
            kept += edge.to != NO_KEY;
        }
        search->step_edges[step].end = kept;
    }
    search->edge_count = kept;
}

static pc_status list_stage(beam *search, uint32_t number, uint32_t width, pc_error *error)
{
    span steps = search->plan->stages[number].steps;
    int to_go = search->plan->stages[number].to_go;
    if (to_go <= LATE_TO_GO)
        width = beam_widen(width);
    size_t first_edge = search->edge_count, first = search->board_count;
    key_set_clear(&search->candidates, sizeof(bitboard));
    for (uint32_t step = steps.first; step < steps.end; step++)
        TRY(gather_step(search, step, &search->candidates, error));
    uint32_t count = search->candidates.count;
    search->offered[to_go] += count;
    search->kept[to_go] += min_size(count, width);
    TRY(REACH(search, boards, board_capacity, first + min_size(count, width), error));
    if (count > width) {
        TRY(REACH(search, ranks, rank_capacity, (size_t)count, error));
        keep_smoothest(search, width);
        drop_edges(search, steps);
    } else if (count) {
        memcpy(search->boards + first, search->candidates.keys, count * sizeof(bitboard));
        search->board_count += count;
        for (size_t i = first_edge; i < search->edge_count; i++)
            search->edges[i].to += (uint32_t)first;
    }
    search->stage_boards[number] = (span){(uint32_t)first, (uint32_t)search->board_count};
    return PC_OK;
}

/* The board's values, which are made if it has none yet. */
static pc_status values_of(beam *search, uint32_t board, const stage_step *step,
                           unplayed_set **values, pc_error *error)
{
    if (!search->value_at[board]) {
        size_t size = span_size(search->plan->stages[step->from].tails);
        TRY(REACH(search, values, value_capacity, search->value_count + size, error));
        memset(search->values + search->value_count, 0, size);
        search->value_at[board] = (uint32_t)search->value_count;
        search->value_count += size;
    }
    *values = search->values + search->value_at[board];
    return PC_OK;
}

/* Gives `board` what the tails after the step can leave, which is in `united`. */
static pc_status pass_back(beam *search, uint32_t board, const stage_step *step, pc_error *error)
{
    const tail_link *link = search->plan->links + step->links.first;
    const tail_link *end = search->plan->links + step->links.end;
    const unplayed_set *united = search->united;
    while (link < end && !united[link->to])
        link++;
    if (link == end)
        return PC_OK;
    unplayed_set *values;
    TRY(values_of(search, board, step, &values, error));
    for (; link < end; link++)
        values[link->from] |= united[link->to];
    return PC_OK;
}

/* A step into a last stage leads to boards whose winning orders are known. */
static pc_status finish_step(beam *search, const stage *target, const tail *tails, uint32_t number,
                             pc_error *error)
{
    const board_edge *edge = search->edges + search->step_edges[number].first;
    const board_edge *end = search->edges + search->step_edges[number].end;
    while (edge < end) {
        uint32_t from = edge->from;
        uint64_t orders = 0;
        for (; edge < end && edge->from == from; edge++)
            orders |= search->endings.orders[edge->to];
        if (!orders)
            continue;
        for (uint32_t i = 0; i < span_size(target->tails); i++)
            search->united[i] = tail_last_two(tails[i], orders);
        TRY(pass_back(search, from, &search->plan->steps[number], error));
    }
    return PC_OK;
}

static pc_status finish_stage(beam *search, const stage *target, pc_error *error)
{
    tail tails[1 << 3 * (LAST_STAGE_TO_GO + 1)];
    for (uint32_t i = 0; i < span_size(target->tails); i++)
        tails[i] = stages_tail(search->plan, target, i);
    for (uint32_t step = target->steps.first; step < target->steps.end; step++)
        TRY(finish_step(search, target, tails, step, error));
    return PC_OK;
}

static void unite(unplayed_set *restrict into, const unplayed_set *restrict other, size_t count)
{
    for (size_t i = 0; i < count; i++)
        into[i] |= other[i];
}

static pc_status retrace_step(beam *search, const stage *target, uint32_t number, pc_error *error)
{
    size_t size = span_size(target->tails);
    board_edge *edges = search->edges + search->step_edges[number].first;
    size_t live = 0;
    for (size_t i = 0, count = span_size(search->step_edges[number]); i < count; i++) {
        edges[live] = edges[i];
        live += search->value_at[edges[i].to] != 0;
    }
    for (size_t i = 0; i < live;) {
        uint32_t from = edges[i].from;
        memset(search->united, 0, size);
        for (; i < live && edges[i].from == from; i++)
            unite(search->united, search->values + search->value_at[edges[i].to], size);
        TRY(pass_back(search, from, &search->plan->steps[number], error));
    }
    return live > CHECK_EVERY ? check_in(search, error) : PC_OK;
}

static pc_status retrace_stage(beam *search, const stage *target, pc_error *error)
{
    TRY(REACH(search, united, united_capacity, (size_t)span_size(target->tails), error));
    if (target->to_go == LAST_STAGE_TO_GO)
        return finish_stage(search, target, error);
    for (uint32_t step = target->steps.first; step < target->steps.end; step++)
        TRY(retrace_step(search, target, step, error));
    return PC_OK;
}

static pc_status make_bench(beam *search, pc_error *error)
{
    /* Not zeroed, so that a small search touches only the pages that it uses. */
    if (!search->bench && !(search->bench = malloc(sizeof *search->bench)))
        return FAIL_MEMORY(error);
    return PC_OK;
}

static pc_status start(beam *search, const stage_plan *plan, bitboard root, pc_error *error)
{
    TRY(make_bench(search, error));
    TRY(REACH(search, stage_boards, stage_capacity, (size_t)plan->stage_count, error));
    TRY(REACH(search, step_edges, step_capacity, (size_t)plan->step_count, error));
    TRY(REACH(search, boards, board_capacity, (size_t)0, error));
    TRY(REACH(search, edges, edge_capacity, (size_t)0, error));
    search->plan = plan;
    search->boards[0] = root;
    search->stage_boards[0] = (span){0, 1};
    search->board_count = search->value_count = 1;
    memset(search->offered, 0, sizeof search->offered);
    memset(search->kept, 0, sizeof search->kept);
    search->edge_count = 0;
    return PC_OK;
}

pc_status beam_list(beam *search, const stage_plan *plan, bitboard root, uint32_t width,
                    pc_error *error)
{
    TRY(start(search, plan, root, error));
    for (uint32_t i = 1; i < plan->stage_count && plan->stages[i].to_go > LAST_STAGE_TO_GO; i++)
        TRY(list_stage(search, i, width, error));
    return PC_OK;
}

pc_status beam_last_orders(beam *search, bitboard board, uint64_t *orders, pc_error *error)
{
    last_pairs *known = &search->endings;
    uint32_t number;
    TRY(make_bench(search, error));
    TRY(key_set_add(&known->boards, &board, sizeof board, &number, search->work, error));
    TRY(last_pairs_solve(known, search->moves, &search->bench->next, search->work, error));
    *orders = known->orders[number];
    return PC_OK;
}

/* All the last stages' boards are gathered first, so that the kernel gets them in full batches. */
static pc_status find_endings(beam *search, pc_error *error)
{
    const stage_plan *plan = search->plan;
    for (const stage *at = plan->stages; at < plan->stages + plan->stage_count; at++)
        for (uint32_t step = at->steps.first; at->to_go == LAST_STAGE_TO_GO && step < at->steps.end;
             step++)
            TRY(gather_step(search, step, &search->endings.boards, error));
    return last_pairs_solve(&search->endings, search->moves, &search->bench->next, search->work,
                            error);
}

pc_status beam_retrace(beam *search, pc_error *error)
{
    const stage_plan *plan = search->plan;
    TRY(find_endings(search, error));
    TRY(REACH(search, value_at, value_at_capacity, search->board_count, error));
    memset(search->value_at, 0, search->board_count * sizeof *search->value_at);
    for (uint32_t i = plan->stage_count - 1; i > 0; i--)
        TRY(retrace_stage(search, &plan->stages[i], error));
    return PC_OK;
}

double beam_shortfall(const beam *search)
{
    double shortfall = 1;
    for (size_t to_go = 0; to_go < COUNT_OF(search->kept); to_go++)
        if (search->kept[to_go])
            shortfall *= (double)search->offered[to_go] / (double)search->kept[to_go];
    return shortfall;
}

bool beam_goes_through(const beam *search, bitboard board, tail rest, int to_go)
{
    const stage_plan *plan = search->plan;
    for (uint32_t number = 0; number < plan->stage_count; number++) {
        const stage *at = &plan->stages[number];
        if (at->to_go != to_go || !span_size(at->tails) || stages_tail(plan, at, 0) != rest)
            continue;
        for (uint32_t i = search->stage_boards[number].first; i < search->stage_boards[number].end;
             i++)
            if (search->boards[i] == board)
                return search->value_at[i] != 0;
    }
    return false;
}

void beam_free(beam *search)
{
    last_pairs_free(&search->endings);
    free(search->bench);
    key_set_free(&search->candidates);
    void *blocks[] = {search->boards,       search->value_at,   search->ranks,  search->edges,
                      search->stage_boards, search->step_edges, search->values, search->united};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        job_free(blocks[i]);
    *search = (beam){.moves = search->moves, .work = search->work, .progress = search->progress};
}
