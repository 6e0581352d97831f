/* The fewest sets that cover all that any of them covers.
 *
 * Reductions, a greedy start and a local search come first. What they leave goes to the program
 * `cbc`, as a child process that is killed at the deadline.
 */
#ifndef BUILDER_COVER_SET_COVER_H
#define BUILDER_COVER_SET_COVER_H

#include "game/support/job.h"

/* Set i is the bitset at sets + i * words. */
typedef struct {
    const uint64_t *sets;
    size_t count, words;
} set_family;

typedef enum {
    COVER_PROVED,    /* no smaller cover exists */
    COVER_TIMED_OUT, /* the best found in the time given */
    COVER_NO_SOLVER, /* the best found without `cbc`, which is missing or failed */
} cover_proof;

typedef struct {
    uint32_t *chosen; /* each adds the most to those before it; release with job_free */
    size_t count;
    size_t lower_bound; /* no cover is smaller */
    cover_proof proof;
} set_cover;

/* `seconds` bounds the solver. With 0 it is not started, and the result is the same on every
 * machine, as a table needs. The job's own deadline and cancel flag give PC_ERR_STOPPED. */
pc_status set_cover_solve(const set_family *family, double seconds, job *work, set_cover *cover,
                          pc_error *error);

#endif
