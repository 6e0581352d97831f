/* A computation under pc_limits: its threads, memory, deadline and progress. */
#ifndef GAME_SUPPORT_JOB_H
#define GAME_SUPPORT_JOB_H

#include <stdatomic.h>

#include "game/support/error.h"

enum { JOB_MAX_THREADS = 256 };

#define JOB_DEFAULT_MEMORY (UINT64_C(4) << 30)

typedef struct {
    pc_limits limits; /* defaults filled in */
    double deadline;  /* on job_clock; 0 for none */
    atomic_size_t memory_used;
} job;

double job_clock(void); /* monotonic seconds */

/* `limits` may be NULL. The job starts as {0}; memory already counted stays counted. */
void job_set_limits(job *work, const pc_limits *limits);

/* Starts the time limit afresh: once for each public call. */
static inline void job_begin(job *work)
{
    work->deadline = work->limits.seconds > 0 ? job_clock() + work->limits.seconds : 0;
}

/* PC_ERR_STOPPED once the deadline has passed or the caller has cancelled. Any thread. */
pc_status job_check(const job *work, pc_error *error);

/* From the calling thread (worker 0) only. */
void job_report(const job *work, const char *stage, uint64_t done, uint64_t total);

/* Zeroed memory, aligned to 64 bytes and counted against the cap; large blocks use huge pages.
 * NULL, with PC_ERR_MEMORY in `error`, on failure. Any thread. The job must outlive the block. */
void *job_alloc(job *work, size_t count, size_t size, pc_error *error);

/* Like realloc; added bytes are unset. On NULL the old block is still valid. */
void *job_resize(job *work, void *block, size_t count, size_t size, pc_error *error);
void job_free(void *block);
size_t job_memory_left(const job *work);

/* Does items first..end-1. `worker` is below the job's thread count, for scratch space. */
typedef pc_status job_task(void *context, int worker, size_t first, size_t end, pc_error *error);

/* Runs `task` over `count` items, `grain` at a time, on the job's threads. Checks the limits
 * between grains, reports progress unless `stage` is NULL, and returns the first failure. */
pc_status job_for(job *work, const char *stage, size_t count, size_t grain, job_task *task,
                  void *context, pc_error *error);

#endif
