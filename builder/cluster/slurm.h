/* Submitting a shared build to Slurm, a round at a time: an array of shards, and a merge that
 * waits for it and submits the next round. */
#ifndef BUILDER_CLUSTER_SLURM_H
#define BUILDER_CLUSTER_SLURM_H

#include "builder/cluster/shards.h"

enum { SLURM_ATTEMPTS = 4, SLURM_ID_BYTES = 32 };

typedef struct {
    const char *const *command; /* the build, without its part in the sharing; NULL-ended */
    const char *name;           /* of the jobs: the same whenever the table and folder are */
    const char *log_folder;
    int threads;           /* for each job; 0: a whole node */
    uint64_t memory_bytes; /* 0: the node's with a whole node, and otherwise Slurm's default */
} slurm_build;

/* Job ids; "" for a job that was not needed. */
typedef struct {
    char opener[SLURM_ID_BYTES]; /* builds the parents, as far as one process can */
    char array[SLURM_ID_BYTES], merge[SLURM_ID_BYTES];
    char shards[5 * MAX_SHARDS]; /* those in the array, such as "1-3,7" */
} slurm_round;

/* Submits what `share` halted for. `attempt` counts the tries at that stage, from 1. */
pc_status slurm_submit(const slurm_build *build, const build_share *share, int attempt,
                       slurm_round *round, pc_error *error);

/* Whether any of the build's jobs is waiting or running. */
pc_status slurm_is_busy(const slurm_build *build, bool *busy, pc_error *error);

#endif
