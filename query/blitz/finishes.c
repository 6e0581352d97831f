#include "query/blitz/finishes.h"

#include <math.h>

enum { MOST_GRADE_BYTES = 1 << 28, MOST_STACKS = 1 << 23 };

static const size_t order_counts[FINISH_PIECES + 1] = {1, 7, 49, 343, FINISH_ORDERS};

double finish_unit(const finish_memo *memo)
{
    double most = 1;
    for (int spin = PC_SPIN_NONE; spin <= PC_SPIN_FULL; spin++)
        for (int lines = 0; lines <= MOST_LINES_AT_ONCE; lines++)
            most = fmax(most, memo->constants->clear[spin][lines]);
    return most / 64; /* room for four of the best clear; past that, grades saturate */
}

static uint8_t grade_of(double points, double unit)
{
    return (uint8_t)fmin(fmax(points / unit + 0.5, 0), UINT8_MAX - 1);
}

static void merge(uint8_t *restrict best, const uint8_t *restrict after, size_t count, uint8_t gain)
{
    uint8_t room = UINT8_MAX - gain;
    for (size_t i = 0; i < count; i++) {
        uint8_t total = after[i] ? (uint8_t)((after[i] < room ? after[i] : room) + gain) : 0;
        best[i] = total > best[i] ? total : best[i];
    }
}

static pc_status place_of(finish_memo *memo, low_stack stack, int air_inputs, uint32_t *place,
                          pc_error *error);

/* `grades` is [chain][order], and starts as 0. */
static pc_status solve(finish_memo *memo, low_stack stack, int air_inputs, uint8_t *grades,
                       bool *solvable, pc_error *error)
{
    size_t later = order_counts[low_to_go(stack) - 1];
    double unit = finish_unit(memo);
    const uint8_t cleared[2] = {1, (uint8_t)(1 + grade_of(memo->chain_worth, unit))};
    for (int piece = 0; piece < PC_PIECES; piece++) {
        pc_move moves[MAX_LANDINGS];
        int count =
            lander_list(memo->air, stack.cells, stack.rows, (pc_piece)piece, air_inputs, moves);
        for (int i = 0; i < count; i++) {
            low_stack next = low_lock(stack, moves[i]);
            uint32_t place = 0;
            if (next.rows && board_may_clear(next.cells, next.rows))
                TRY(place_of(memo, next, air_inputs, &place, error));
            if (next.rows && !place)
                continue;
            *solvable = true;
            const uint8_t *after = next.rows ? memo->grades + place : cleared;
            size_t orders = next.rows ? later : 1;
            for (int chain = 0; chain < 2; chain++) {
                score_state scored = {.back_to_back = chain};
                int32_t points = scoring_base(memo->constants, &scored, stack.rows - next.rows,
                                              moves[i].spin, false);
                merge(grades + (size_t)(chain * PC_PIECES + piece) * later,
                      after + (scored.back_to_back ? orders : 0), orders, grade_of(points, unit));
            }
        }
    }
    return PC_OK;
}

static pc_status place_of(finish_memo *memo, low_stack stack, int air_inputs, uint32_t *place,
                          pc_error *error)
{
    /* A mark above the cells gives the rows. */
    uint64_t name = (stack.cells | (low_rows(stack.rows) + 1)) << 3 | (uint64_t)air_inputs;
    uint32_t known = memo->stacks.count, number = 0;
    TRY(key_set_add(&memo->stacks, &name, sizeof name, &number, memo->work, error));
    if (number == known) {
        TRY(ARRAY_REACH(memo->places, memo->place_capacity, number, memo->work, error));
        uint8_t grades[2 * FINISH_ORDERS];
        size_t size = 2 * order_counts[low_to_go(stack)];
        memset(grades, 0, size);
        bool solvable = false;
        TRY(solve(memo, stack, air_inputs, grades, &solvable, error));
        memo->places[number] = 0;
        if (solvable) {
            size_t start = max_size(memo->grade_count, 1);
            TRY(ARRAY_REACH(memo->grades, memo->grade_capacity, start + size, memo->work, error));
            memcpy(memo->grades + start, grades, size);
            memo->places[number] = (uint32_t)start;
            memo->grade_count = start + size;
        }
    }
    *place = memo->places[number];
    return PC_OK;
}

static void forget(finish_memo *memo)
{
    key_set_clear(&memo->stacks, sizeof(uint64_t));
    memo->grade_count = 0;
}

pc_status finish_grades(finish_memo *memo, low_stack stack, int air_inputs, bool chain,
                        const uint8_t **grades, pc_error *error)
{
    if (memo->grade_count > MOST_GRADE_BYTES || memo->stacks.count > MOST_STACKS)
        forget(memo);
    uint32_t place = 0;
    pc_status status = place_of(memo, stack, air_inputs, &place, error);
    if (status != PC_OK)
        forget(memo); /* some stacks have a number but no place */
    *grades = place ? memo->grades + place + (chain ? order_counts[low_to_go(stack)] : 0) : NULL;
    return status;
}

void finish_memo_free(finish_memo *memo)
{
    key_set_free(&memo->stacks);
    job_free(memo->places);
    job_free(memo->grades);
}
