#include "game/support/job.h"

#include <pthread.h>
#include <sched.h>
#include <time.h>

#include "game/support/bytes.h"

double job_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static int usable_cores(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void job_set_limits(job *work, const pc_limits *limits)
{
    work->limits = limits ? *limits : (pc_limits){0};
    if (work->limits.threads <= 0)
        work->limits.threads = usable_cores();
    if (work->limits.threads > JOB_MAX_THREADS)
        work->limits.threads = JOB_MAX_THREADS;
    if (!work->limits.memory_bytes)
        work->limits.memory_bytes = JOB_DEFAULT_MEMORY;
    job_begin(work);
}

pc_status job_check(const job *work, pc_error *error)
{
    if (work->limits.cancel && __atomic_load_n(work->limits.cancel, __ATOMIC_RELAXED))
        return FAIL(error, PC_ERR_STOPPED, "stopped before finishing: cancelled");
    if (work->deadline > 0 && job_clock() > work->deadline)
        return FAIL(error, PC_ERR_STOPPED,
                    "stopped before finishing: the time limit of %g s passed",
                    work->limits.seconds);
    return PC_OK;
}

void job_report(const job *work, const char *stage, uint64_t done, uint64_t total)
{
    if (stage && work->limits.progress)
        work->limits.progress(work->limits.progress_context, stage, done, total);
}

typedef struct {
    job *work;
    const char *stage;
    size_t count, grain;
    job_task *task;
    void *context;
    atomic_size_t next;
    atomic_int workers;
    atomic_bool failed;
    pc_error failure;
} shared_loop;

static void run_grains(shared_loop *loop, int worker)
{
    while (!atomic_load_explicit(&loop->failed, memory_order_relaxed)) {
        size_t first = atomic_fetch_add(&loop->next, loop->grain);
        if (first >= loop->count)
            return;
        if (worker == 0)
            job_report(loop->work, loop->stage, first, loop->count);
        pc_error error;
        error.message[0] = '\0';
        pc_status status = job_check(loop->work, &error);
        if (status == PC_OK)
            status = loop->task(loop->context, worker, first,
                                min_size(first + loop->grain, loop->count), &error);
        if (status != PC_OK && !atomic_exchange(&loop->failed, true))
            error_set(&loop->failure, status, "%s", error.message);
    }
}

static void *run_worker(void *argument)
{
    shared_loop *loop = argument;
    run_grains(loop, atomic_fetch_add(&loop->workers, 1) + 1);
    return NULL;
}

pc_status job_for(job *work, const char *stage, size_t count, size_t grain, job_task *task,
                  void *context, pc_error *error)
{
    shared_loop loop = {.work = work,
                        .stage = stage,
                        .count = count,
                        .grain = max_size(grain, 1),
                        .task = task,
                        .context = context};
    size_t wanted = min_size((size_t)work->limits.threads, (count + loop.grain - 1) / loop.grain);
    pthread_t threads[JOB_MAX_THREADS];
    size_t started = 0;
    /* A thread that cannot start only leaves more for the others. */
    while (started + 1 < wanted && pthread_create(&threads[started], NULL, run_worker, &loop) == 0)
        started++;
    run_grains(&loop, 0);
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    if (loop.failed)
        return FAIL(error, loop.failure.status, "%s", loop.failure.message);
    return PC_OK;
}
