#include "builder/cover/kernel.h"

#include "game/support/bytes.h"

static size_t count_new(const uint64_t *set, const uint64_t *covered, size_t words)
{
    size_t count = 0;
    for (size_t i = 0; i < words; i++)
        count += (size_t)__builtin_popcountll(set[i] & ~covered[i]);
    return count;
}

typedef struct {
    uint64_t *covered;
    size_t *gains; /* at least what each listed set would add: a gain only ever falls */
} greedy_state;

/* Moves the set that adds most to `numbers[first]`, and returns what it adds. */
static size_t bring_best_forward(const set_family *family, greedy_state *state, uint32_t *numbers,
                                 size_t first, size_t count)
{
    size_t best = first, best_gain = 0;
    for (size_t i = first; i < count; i++) {
        if (state->gains[i] <= best_gain)
            continue;
        const uint64_t *set = family->sets + numbers[i] * family->words;
        state->gains[i] = count_new(set, state->covered, family->words);
        if (state->gains[i] > best_gain) {
            best = i;
            best_gain = state->gains[i];
        }
    }
    uint32_t number = numbers[best];
    numbers[best] = numbers[first];
    state->gains[best] = state->gains[first];
    numbers[first] = number;
    bitset_unite(state->covered, family->sets + number * family->words, family->words);
    return best_gain;
}

/* Sorts the listed sets so that each adds the most, and cuts the list where they stop adding. */
static pc_status sort_greedily(const set_family *family, uint32_t *numbers, size_t *count,
                               job *work, pc_error *error)
{
    greedy_state state = {job_alloc(work, family->words, sizeof *state.covered, error),
                          job_alloc(work, *count, sizeof *state.gains, error)};
    pc_status status = state.covered && state.gains ? PC_OK : PC_ERR_MEMORY;
    for (size_t i = 0; i < *count && status == PC_OK; i++)
        state.gains[i] = SIZE_MAX;
    size_t taken = 0;
    while (status == PC_OK && taken < *count &&
           bring_best_forward(family, &state, numbers, taken, *count)) {
        taken++;
        status = job_check(work, error);
    }
    *count = taken;
    job_free(state.covered);
    job_free(state.gains);
    return status;
}

static bool set_is_spare(const cover_kernel *kernel, size_t set, const uint32_t *times_covered)
{
    FOR_EACH_BIT (element, matrix_row(&kernel->sets, set), kernel->sets.words)
        if (times_covered[element] == 1)
            return false;
    return true;
}

/* Takes the listed sets, less those that the others make needless. */
static void take_needed(const cover_kernel *kernel, const uint32_t *numbers, size_t count,
                        uint32_t *times_covered, bool *taken)
{
    for (size_t i = 0; i < count; i++)
        FOR_EACH_BIT (element, matrix_row(&kernel->sets, numbers[i]), kernel->sets.words)
            times_covered[element]++;
    for (size_t i = count; i-- > 0;) {
        taken[numbers[i]] = !set_is_spare(kernel, numbers[i], times_covered);
        if (!taken[numbers[i]])
            FOR_EACH_BIT (element, matrix_row(&kernel->sets, numbers[i]), kernel->sets.words)
                times_covered[element]--;
    }
}

static pc_status take_greedily(const cover_kernel *kernel, bool *taken, job *work, pc_error *error)
{
    size_t count = kernel->sets.rows;
    uint32_t *numbers = job_alloc(work, count + kernel->elements.rows, sizeof *numbers, error);
    if (!numbers)
        return PC_ERR_MEMORY;
    for (size_t i = 0; i < count; i++)
        numbers[i] = (uint32_t)i;
    set_family family = {kernel->sets.bits, count, kernel->sets.words};
    pc_status status = sort_greedily(&family, numbers, &count, work, error);
    if (status == PC_OK)
        take_needed(kernel, numbers, count, numbers + kernel->sets.rows, taken);
    job_free(numbers);
    return status;
}

/* Elements that share no set each need their own. Those in few sets are tried first. */
static pc_status count_disjoint(const cover_kernel *kernel, size_t *count, job *work,
                                pc_error *error)
{
    const bit_matrix *elements = &kernel->elements;
    uint64_t *used = job_alloc(work, elements->words, sizeof *used, error);
    if (!used)
        return PC_ERR_MEMORY;
    for (size_t most = 2; most < 2 * kernel->sets.rows; most += most / 2)
        for (size_t element = 0; element < elements->rows; element++) {
            const uint64_t *holders = matrix_row(elements, element);
            size_t size = bitset_count(holders, elements->words);
            if (size <= most && count_new(holders, used, elements->words) == size) {
                bitset_unite(used, holders, elements->words);
                ++*count;
            }
        }
    job_free(used);
    return PC_OK;
}

static pc_status solve_kernel(const cover_kernel *kernel, double seconds, bool *taken,
                              set_cover *cover, job *work, pc_error *error)
{
    cover->lower_bound = cover->count;
    TRY(count_disjoint(kernel, &cover->lower_bound, work, error));
    TRY(take_greedily(kernel, taken, work, error));
    size_t least = cover->lower_bound - cover->count;
    if (kernel_count_taken(kernel, taken) > least)
        TRY(kernel_search_locally(kernel, least, taken, work, error));
    cover->proof = COVER_TIMED_OUT;
    if (seconds > 0 && kernel_count_taken(kernel, taken) > least)
        TRY(kernel_run_cbc(kernel, seconds, taken, &cover->proof, work, error));
    for (size_t set = 0; set < kernel->sets.rows; set++)
        if (taken[set])
            cover->chosen[cover->count++] = kernel->numbers[set];
    return PC_OK;
}

pc_status set_cover_solve(const set_family *family, double seconds, job *work, set_cover *cover,
                          pc_error *error)
{
    *cover = (set_cover){.chosen = job_alloc(work, family->count, sizeof *cover->chosen, error)};
    bool *taken = job_alloc(work, family->count, sizeof *taken, error);
    cover_kernel kernel = {0};
    pc_status status = cover->chosen && taken ? PC_OK : PC_ERR_MEMORY;
    if (status == PC_OK)
        status = kernel_reduce(&kernel, family, cover, work, error);
    if (status == PC_OK)
        status = solve_kernel(&kernel, seconds, taken, cover, work, error);
    if (status == PC_OK)
        status = sort_greedily(family, cover->chosen, &cover->count, work, error);
    kernel_free(&kernel);
    job_free(taken);
    if (status != PC_OK) {
        job_free(cover->chosen);
        *cover = (set_cover){0};
    } else if (cover->proof == COVER_PROVED || cover->count == cover->lower_bound) {
        cover->proof = COVER_PROVED;
        cover->lower_bound = cover->count;
    }
    return status;
}
