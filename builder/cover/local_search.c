/* Shrinks a cover by weighted local search: with one set too few, swap sets in and out, and raise
 * the weight of every element that stays uncovered until covering it pays. */
#include "builder/cover/kernel.h"
#include "game/support/random.h"

enum { STEPS_A_SET = 400, STEPS_A_CHECK = 1024 };

/* Counted in updates of a score, so that the result is the same on every machine. */
static const uint64_t MOST_EFFORT = 60000000;

/* Row r's columns are items[first[r] .. first[r + 1]). */
typedef struct {
    size_t *first;
    uint32_t *items;
} sparse_rows;

typedef struct {
    /* Taken: minus the weight that it alone covers. Not taken: the weight that it would add. */
    int64_t score;
    uint64_t moved_at;
    bool taken;
} set_state;

typedef struct {
    int64_t weight;
    uint32_t times_covered;
    uint32_t holders_xor; /* of the taken sets that hold it: the set itself, if there is one */
    uint32_t place;       /* in `uncovered` */
} element_state;

typedef struct {
    sparse_rows elements_of, holders_of;
    set_state *sets;
    element_state *elements;
    uint32_t *taken, *uncovered;
    size_t taken_count, uncovered_count;
    uint64_t step, effort, seed;
} search;

static pc_status make_sparse(const bit_matrix *matrix, sparse_rows *rows, job *work,
                             pc_error *error)
{
    size_t count = bitset_count(matrix->bits, matrix->rows * matrix->words);
    rows->first = job_alloc(work, matrix->rows + 1, sizeof *rows->first, error);
    rows->items = job_alloc(work, count, sizeof *rows->items, error);
    if (!rows->first || !rows->items)
        return PC_ERR_MEMORY;
    count = 0;
    for (size_t row = 0; row < matrix->rows; row++) {
        FOR_EACH_BIT (column, matrix_row(matrix, row), matrix->words)
            rows->items[count++] = (uint32_t)column;
        rows->first[row + 1] = count;
    }
    return PC_OK;
}

static void add_to_holders(search *state, uint32_t element, int64_t amount)
{
    const sparse_rows *holders = &state->holders_of;
    for (size_t i = holders->first[element]; i < holders->first[element + 1]; i++)
        state->sets[holders->items[i]].score += amount;
    state->effort += holders->first[element + 1] - holders->first[element];
}

static void mark_uncovered(search *state, uint32_t number)
{
    state->elements[number].place = (uint32_t)state->uncovered_count;
    state->uncovered[state->uncovered_count++] = number;
    add_to_holders(state, number, state->elements[number].weight);
}

static void mark_covered(search *state, uint32_t number)
{
    uint32_t last = state->uncovered[--state->uncovered_count];
    state->uncovered[state->elements[number].place] = last;
    state->elements[last].place = state->elements[number].place;
    add_to_holders(state, number, -state->elements[number].weight);
}

static void flip(search *state, uint32_t set)
{
    const sparse_rows *rows = &state->elements_of;
    bool taking = !state->sets[set].taken;
    int64_t score = state->sets[set].score;
    for (size_t i = rows->first[set]; i < rows->first[set + 1]; i++) {
        element_state *element = &state->elements[rows->items[i]];
        uint32_t others = taking ? element->times_covered++ : --element->times_covered;
        uint32_t other = taking ? element->holders_xor : element->holders_xor ^ set;
        element->holders_xor ^= set;
        if (others == 0)
            (taking ? mark_covered : mark_uncovered)(state, rows->items[i]);
        else if (others == 1)
            state->sets[other].score += taking ? element->weight : -element->weight;
    }
    state->effort += rows->first[set + 1] - rows->first[set];
    state->sets[set] = (set_state){-score, state->step, taking};
}

static void take(search *state, uint32_t set)
{
    state->taken[state->taken_count++] = set;
    flip(state, set);
}

/* The place of the best set. One that moved in this step or the last is a last resort. */
static size_t pick(search *state, const uint32_t *sets, size_t count)
{
    size_t best = 0;
    for (size_t i = 1; i < count; i++) {
        const set_state *a = &state->sets[sets[i]], *b = &state->sets[sets[best]];
        bool a_rested = a->moved_at + 1 < state->step, b_rested = b->moved_at + 1 < state->step;
        if (a_rested != b_rested
                ? a_rested
                : a->score > b->score || (a->score == b->score && a->moved_at < b->moved_at))
            best = i;
    }
    state->effort += count;
    return best;
}

static void drop_one(search *state)
{
    size_t place = pick(state, state->taken, state->taken_count);
    uint32_t set = state->taken[place];
    state->taken[place] = state->taken[--state->taken_count];
    flip(state, set);
}

static void swap_once(search *state)
{
    drop_one(state);
    uint32_t element = state->uncovered[random_below(&state->seed, state->uncovered_count)];
    const size_t *first = &state->holders_of.first[element];
    const uint32_t *holders = state->holders_of.items + first[0];
    take(state, holders[pick(state, holders, first[1] - first[0])]);
    for (size_t i = 0; i < state->uncovered_count; i++) {
        state->elements[state->uncovered[i]].weight++;
        add_to_holders(state, state->uncovered[i], 1);
    }
}

static pc_status run_search(search *state, const cover_kernel *kernel, size_t least, bool *taken,
                            job *work, pc_error *error)
{
    for (uint32_t element = 0; element < kernel->elements.rows; element++) {
        state->elements[element].weight = 1;
        mark_uncovered(state, element);
    }
    for (uint32_t set = 0; set < kernel->sets.rows; set++)
        if (taken[set])
            take(state, set);
    uint64_t steps = STEPS_A_SET * (uint64_t)kernel->sets.rows;
    for (state->step = 2; state->step < steps && state->effort < MOST_EFFORT; state->step++) {
        while (state->uncovered_count == 0) {
            for (size_t set = 0; set < kernel->sets.rows; set++)
                taken[set] = state->sets[set].taken;
            if (state->taken_count <= least || state->taken_count == 1)
                return PC_OK;
            drop_one(state);
        }
        if (state->step % STEPS_A_CHECK == 0)
            TRY(job_check(work, error));
        swap_once(state);
    }
    return PC_OK;
}

pc_status kernel_search_locally(const cover_kernel *kernel, size_t least, bool *taken, job *work,
                                pc_error *error)
{
    size_t sets = kernel->sets.rows, elements = kernel->elements.rows;
    search state = {.sets = job_alloc(work, sets, sizeof *state.sets, error),
                    .elements = job_alloc(work, elements, sizeof *state.elements, error),
                    .taken = job_alloc(work, sets, sizeof *state.taken, error),
                    .uncovered = job_alloc(work, elements, sizeof *state.uncovered, error)};
    pc_status status =
        state.sets && state.elements && state.taken && state.uncovered ? PC_OK : PC_ERR_MEMORY;
    if (status == PC_OK)
        status = make_sparse(&kernel->sets, &state.elements_of, work, error);
    if (status == PC_OK)
        status = make_sparse(&kernel->elements, &state.holders_of, work, error);
    if (status == PC_OK)
        status = run_search(&state, kernel, least, taken, work, error);
    void *blocks[] = {state.sets,
                      state.elements,
                      state.taken,
                      state.uncovered,
                      state.elements_of.first,
                      state.elements_of.items,
                      state.holders_of.first,
                      state.holders_of.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
        job_free(blocks[i]);
    return status;
}
