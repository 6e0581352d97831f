#include "builder/cover/kernel.h"

#include "game/support/bytes.h"

static void keep_sets(cover_kernel *kernel, const bool *kept)
{
    size_t count = 0;
    for (size_t set = 0; set < kernel->sets.rows; set++)
        if (kept[set])
            kernel->numbers[count++] = kernel->numbers[set];
    matrix_keep_rows(&kernel->sets, kept);
}

/* A set inside another is never needed. */
static pc_status reduce_sets(cover_kernel *kernel, bool *kept, job *work, pc_error *error)
{
    TRY(matrix_mark_largest(&kernel->sets, &kernel->elements, kept, work, error));
    keep_sets(kernel, kept);
    return matrix_transpose(&kernel->sets, &kernel->elements, work, error);
}

/* An element is covered for free if it is in every set that holds some other. An element in just
 * one set decides that set. */
static pc_status reduce_elements(cover_kernel *kernel, bool *kept, set_cover *cover, job *work,
                                 pc_error *error)
{
    bit_matrix *elements = &kernel->elements;
    TRY(matrix_mark_smallest(elements, &kernel->sets, kept, work, error));
    for (size_t element = 0; element < elements->rows; element++) {
        const uint64_t *holders = matrix_row(elements, element);
        if (kept[element] && bitset_count(holders, elements->words) == 1) {
            cover->chosen[cover->count++] =
                kernel->numbers[bitset_next(holders, elements->words, 0)];
            kept[element] = false;
        }
    }
    matrix_keep_rows(elements, kept);
    return matrix_transpose(elements, &kernel->sets, work, error);
}

static pc_status reduce_fully(cover_kernel *kernel, bool *kept, set_cover *cover, job *work,
                              pc_error *error)
{
    TRY(matrix_transpose(&kernel->sets, &kernel->elements, work, error));
    for (size_t before = SIZE_MAX; kernel->sets.rows + kernel->elements.rows < before;) {
        before = kernel->sets.rows + kernel->elements.rows;
        TRY(reduce_elements(kernel, kept, cover, work, error));
        TRY(reduce_sets(kernel, kept, work, error));
    }
    return PC_OK;
}

pc_status kernel_reduce(cover_kernel *kernel, const set_family *family, set_cover *cover, job *work,
                        pc_error *error)
{
    *kernel = (cover_kernel){0};
    TRY(matrix_new(&kernel->sets, family->count, 64 * family->words, work, error));
    kernel->numbers = job_alloc(work, family->count, sizeof *kernel->numbers, error);
    if (!kernel->numbers)
        return PC_ERR_MEMORY;
    for (size_t set = 0; set < family->count; set++) {
        kernel->numbers[set] = (uint32_t)set;
        bitset_unite(matrix_row(&kernel->sets, set), family->sets + set * family->words,
                     family->words);
    }
    bool *kept = job_alloc(work, max_size(family->count, 64 * family->words), 1, error);
    if (!kept)
        return PC_ERR_MEMORY;
    pc_status status = reduce_fully(kernel, kept, cover, work, error);
    job_free(kept);
    return status;
}

void kernel_free(cover_kernel *kernel)
{
    matrix_free(&kernel->sets);
    matrix_free(&kernel->elements);
    job_free(kernel->numbers);
}

size_t kernel_count_taken(const cover_kernel *kernel, const bool *taken)
{
    size_t count = 0;
    for (size_t set = 0; set < kernel->sets.rows; set++)
        count += taken[set];
    return count;
}
