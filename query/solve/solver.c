#include "query/solve/solver.h"

enum { UNPLAYED_SETS = 256, KNOWN = 256 };

/* Planning a pass for this many queues costs about as much as one unit of width. */
enum { QUEUES_PER_WIDTH = 4096 };

/* Below a shortfall of NEARLY_WHOLE, two more narrow passes would cost more than a whole one. The
 * more queues are open, the likelier it is that one has no solution and needs the whole pass
 * anyway, so then a larger one is risked: about ten narrow passes' work at LARGEST_RISK. */
enum { NEARLY_WHOLE = 50, RISK_PER_QUEUE = 16, LARGEST_RISK = 40000, SMALLEST_LEAP = 64 };

static bool is_worth_a_leap(uint32_t width, double shortfall, size_t open)
{
    return shortfall < NEARLY_WHOLE ||
           shortfall * width < (double)min_size(RISK_PER_QUEUE * open, LARGEST_RISK);
}

/* A width that is all but sure to drop no board. */
static uint32_t leap(uint32_t width, double shortfall)
{
    return (uint32_t)min_size(width * max_size((size_t)shortfall, SMALLEST_LEAP), UINT32_MAX);
}

static unplayed_set pieces_that_tell(const pc_saves *saves, unsigned found, uint8_t undealt)
{
    uint32_t met[UNPLAYED_SETS];
    unsigned telling = 0;
    for (unsigned set = found; set < UNPLAYED_SETS; set = (set + 1) | found) {
        met[set] = saves_met(saves, (unplayed_set)set, undealt);
        for (unsigned added = set & ~found; added; added &= added - 1)
            if (met[set] != met[set ^ (added & -added)])
                telling |= added & -added;
    }
    return (unplayed_set)telling;
}

static unplayed_set still_wanted(const solver *state, const solver_queue *queue, int to_go)
{
    if (!queue->found || !state->saves)
        return queue->found ? 0 : ANY_UNPLAYED;
    uint16_t *telling = &state->telling[queue->undealt * UNPLAYED_SETS + queue->found];
    if (!*telling)
        *telling = KNOWN + pieces_that_tell(state->saves, queue->found, queue->undealt);
    unplayed_set pieces = tail_pieces(queue->pieces, to_go);
    /* With no piece to spare, all the others must be played. */
    return pieces >> PC_NO_PIECE ? 0 : *telling & pieces;
}

static pc_status run_pass(solver *state, bitboard root, int to_go, solver_queue *queues,
                          size_t count, uint32_t *width, pc_error *error)
{
    job *work = state->search.work;
    wanted_tail *tails = stages_begin(&state->plan, count, work, error);
    if (!tails)
        return PC_ERR_MEMORY;
    for (size_t i = 0; i < count; i++) {
        const solver_queue *queue = &queues[state->open[i]];
        tails[i] = (wanted_tail){queue->pieces, still_wanted(state, queue, to_go)};
    }
    TRY(stages_plan(&state->plan, to_go, work, error));
    TRY(beam_list(&state->search, &state->plan, root, *width, error));
    double shortfall = beam_shortfall(&state->search);
    /* A narrow pass seldom settles a queue's saves, so then only its size is of use. */
    if (shortfall > 1 && count > 1 &&
        is_worth_a_leap(*width, shortfall, state->saves ? count : 0)) {
        *width = leap(*width, shortfall);
        TRY(beam_list(&state->search, &state->plan, root, *width, error));
    }
    TRY(beam_retrace(&state->search, error));
    for (size_t i = 0; i < count; i++)
        queues[state->open[i]].found |= beam_found(&state->search, i);
    return PC_OK;
}

static pc_status widen(solver *state, bitboard root, int to_go, solver_queue *queues, size_t count,
                       pc_error *error)
{
    TRY(ARRAY_REACH(state->open, state->open_capacity, count, state->search.work, error));
    for (size_t i = 0; i < count; i++)
        state->open[i] = (uint32_t)i;
    for (uint32_t width = 1 + (uint32_t)(count / QUEUES_PER_WIDTH); count;) {
        TRY(run_pass(state, root, to_go, queues, count, &width, error));
        double shortfall = beam_shortfall(&state->search);
        if (shortfall == 1)
            break;
        size_t open = 0;
        for (size_t i = 0; i < count; i++) {
            state->open[open] = state->open[i];
            open += still_wanted(state, &queues[state->open[i]], to_go) != 0;
        }
        count = open;
        width =
            is_worth_a_leap(width, shortfall, open) ? leap(width, shortfall) : beam_widen(width);
    }
    return PC_OK;
}

/* Fewer queues play fewer pieces, so parts may fit in memory where the whole did not. */
static pc_status decide_in_parts(solver *state, bitboard root, int to_go, solver_queue *queues,
                                 size_t count, pc_error *error)
{
    for (size_t part = count, done = 0; done < count;) {
        size_t taken = min_size(part, count - done);
        pc_status status = widen(state, root, to_go, queues + done, taken, error);
        if (status == PC_OK) {
            done += taken;
            continue;
        }
        beam_free(&state->search);
        stages_free(&state->plan);
        if (status != PC_ERR_MEMORY || taken == 1)
            return status;
        part = (taken + PC_PIECES - 1) / PC_PIECES;
    }
    return PC_OK;
}

static pc_status last_orders(solver *state, bitboard board, int to_go, uint64_t *orders,
                             pc_error *error)
{
    if (to_go == 1) {
        *orders = last_piece_orders(state->search.moves, board);
        return PC_OK;
    }
    pc_status status = beam_last_orders(&state->search, board, orders, error);
    if (status != PC_OK)
        beam_free(&state->search);
    return status;
}

pc_status solver_decide(solver *state, bitboard root, solver_queue *queues, size_t count,
                        pc_error *error)
{
    int to_go = board_to_go(root, mover_lines(state->search.moves));
    if (state->saves && !state->telling) {
        state->telling = job_alloc(state->search.work, (size_t)(PC_FULL_BAG + 1) * UNPLAYED_SETS,
                                   sizeof *state->telling, error);
        if (!state->telling)
            return PC_ERR_MEMORY;
    }
    if (to_go > LAST_STAGE_TO_GO)
        return decide_in_parts(state, root, to_go, queues, count, error);
    uint64_t orders;
    TRY(last_orders(state, root, to_go, &orders, error));
    for (size_t i = 0; i < count; i++)
        queues[i].found = tail_unplayed(queues[i].pieces, &orders, to_go);
    return PC_OK;
}

pc_status solver_goes_through(solver *state, bitboard board, tail rest, bool *goes, pc_error *error)
{
    int to_go = board_to_go(board, mover_lines(state->search.moves));
    if (to_go > LAST_STAGE_TO_GO) {
        *goes = beam_goes_through(&state->search, board, rest, to_go);
        return PC_OK;
    }
    uint64_t orders = 1;
    if (to_go)
        TRY(last_orders(state, board, to_go, &orders, error));
    *goes = tail_unplayed(rest, &orders, to_go) != 0;
    return PC_OK;
}

void solver_free(solver *state)
{
    beam_free(&state->search);
    stages_free(&state->plan);
    job_free(state->telling);
    job_free(state->open);
    *state = (solver){.search = state->search};
}
