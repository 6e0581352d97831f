/* What is left of a set cover problem once the easy decisions are made. */
#ifndef BUILDER_COVER_KERNEL_H
#define BUILDER_COVER_KERNEL_H

#include "builder/cover/set_cover.h"
#include "query/solve/paths/bit_matrix.h"

typedef struct {
    bit_matrix sets;     /* a row for each undecided set, a column for each element that matters */
    bit_matrix elements; /* the transpose */
    uint32_t *numbers;   /* of each row of `sets`, in the family */
} cover_kernel;

/* Appends to `cover->chosen`, which has room for every set, the sets that some smallest cover is
 * sure to hold. Free the kernel whether or not this succeeds. */
pc_status kernel_reduce(cover_kernel *kernel, const set_family *family, set_cover *cover, job *work,
                        pc_error *error);
void kernel_free(cover_kernel *kernel);

size_t kernel_count_taken(const cover_kernel *kernel, const bool *taken);

/* Replaces `taken`, a cover with a flag for each set, by the smallest that a bounded search finds.
 * It stops early at `least` sets. */
pc_status kernel_search_locally(const cover_kernel *kernel, size_t least, bool *taken, job *work,
                                pc_error *error);

/* Asks `cbc` for a smaller cover of the kernel than `taken`, which has a flag for each set, and
 * puts it there. */
pc_status kernel_run_cbc(const cover_kernel *kernel, double seconds, bool *taken,
                         cover_proof *proof, job *work, pc_error *error);

#endif
