/* The solutions that no other can stand in for. Long rows are folded into short outlines, a bit for
 * each run of queues, and only a row whose outline holds another's is compared with it. */
#include "query/solve/paths/paths.h"

enum { MOST_FOLDED_BITS = 4096, ROWS_A_TASK = 256 };

typedef struct {
    const pc_paths *paths;
    bit_matrix folded;
    size_t fold; /* words for each bit, or 0 to keep the bits as they are */
} folding;

static pc_status fold_rows(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    (void)worker, (void)error;
    const folding *task = context;
    for (size_t solution = first; solution < end; solution++) {
        uint64_t *folded = matrix_row(&task->folded, solution);
        for (int held = 0; held < HELD_STATES; held++) {
            served_part part = paths_part(task->paths, solution, held);
            if (!task->fold) {
                bitset_unite(folded + part.first_word, part.bits, part.words);
                continue;
            }
            for (size_t i = 0; i < part.words; i++) {
                size_t bit = (part.first_word + i) >> (task->fold - 1);
                folded[bit / 64] |= (uint64_t)(part.bits[i] != 0) << bit % 64;
            }
        }
    }
    return PC_OK;
}

static bool part_is_served(const pc_paths *paths, served_part part, size_t solution)
{
    for (int held = 0; held < HELD_STATES; held++) {
        served_part other = paths_part(paths, solution, held);
        if (other.words && other.first_word == part.first_word)
            return bitset_holds(other.bits, part.bits, part.words);
    }
    return bitset_next(part.bits, part.words, 0) == NO_BIT;
}

/* A later solution serves no more queues. */
static bool stands_in(const void *context, size_t outer, size_t inner)
{
    const pc_paths *paths = context;
    if (outer > inner)
        return false;
    for (int held = 0; held < HELD_STATES; held++) {
        served_part part = paths_part(paths, inner, held);
        if (part.words && !part_is_served(paths, part, outer))
            return false;
    }
    return true;
}

pc_status paths_mark_minimal(pc_paths *paths, pc_error *error)
{
    job *work = session_job(paths->session);
    size_t count = paths->counts.unique, bits = 64 * paths->flow.words;
    folding task = {.paths = paths};
    for (; bits > MOST_FOLDED_BITS; task.fold++)
        bits = (paths->flow.words >> task.fold) + 1;
    paths->minimal = job_alloc(work, count, sizeof *paths->minimal, error);
    if (!paths->minimal)
        return PC_ERR_MEMORY;
    TRY(matrix_new(&task.folded, count, bits, work, error));
    bit_matrix turned = {0};
    pc_status status = job_for(work, NULL, count, ROWS_A_TASK, fold_rows, &task, error);
    if (status == PC_OK)
        status = matrix_transpose(&task.folded, &turned, work, error);
    if (status == PC_OK)
        status = matrix_mark_unbeaten(&task.folded, &turned, stands_in, paths, paths->minimal, work,
                                      error);
    matrix_free(&task.folded);
    matrix_free(&turned);
    return status;
}
