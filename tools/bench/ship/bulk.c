/* bench-bulk RULES STATES: nanoseconds for each lookup of a file of pc_state, from C.
 * measure.py sets these beside the Python package's. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "game/support/job.h"
#include "pcbase/potential.h"

enum { ROUNDS = 3 };

typedef struct {
    pc_session *session;
    const pc_state *states;
    size_t count;
    void *answers;
} trial;

static pc_status ask(const trial *work, bool counts, bool singly, pc_error *error)
{
    bool *flags = work->answers;
    pc_chance *chances = work->answers;
    if (!singly)
        return counts ? pc_potential_many(work->session, work->states, work->count, chances, error)
                      : pc_reachable_many(work->session, work->states, work->count, flags, error);
    for (size_t i = 0; i < work->count; i++)
        TRY(counts ? pc_potential(work->session, &work->states[i], &chances[i], error)
                   : pc_reachable(work->session, &work->states[i], &flags[i], error));
    return PC_OK;
}

static pc_status print_time(const trial *work, const char *name, bool counts, bool singly,
                            pc_error *error)
{
    double best = 1e9;
    for (int round = 0; round < ROUNDS; round++) {
        double start = job_clock();
        TRY(ask(work, counts, singly, error));
        double seconds = job_clock() - start;
        best = seconds < best ? seconds : best;
    }
    printf("[\"%s\", %.1f]\n", name, best * 1e9 / (double)work->count);
    return PC_OK;
}

static pc_status print_times(const trial *work, pc_error *error)
{
    TRY(print_time(work, "reachable_many", false, false, error));
    TRY(print_time(work, "potential_many", true, false, error));
    TRY(print_time(work, "reachable", false, true, error));
    TRY(print_time(work, "potential", true, true, error));
    TRY(pc_preload(work->session, error));
    TRY(print_time(work, "preloaded reachable_many", false, false, error));
    return print_time(work, "preloaded reachable", false, true, error);
}

int main(int count, char **arguments)
{
    struct stat about;
    int file = count == 3 ? open(arguments[2], O_RDONLY) : -1;
    if (file < 0 || fstat(file, &about) != 0) {
        fputs("usage: bench-bulk RULES STATES\n", stderr);
        return 2;
    }
    trial work = {.states = mmap(NULL, (size_t)about.st_size, PROT_READ, MAP_PRIVATE, file, 0),
                  .count = (size_t)about.st_size / sizeof(pc_state)};
    work.answers = calloc(work.count, sizeof(pc_chance));
    pc_base *base = NULL;
    pc_error error = {.message = "out of memory"};
    bool done = work.states != MAP_FAILED && work.answers &&
                pc_base_open(arguments[1], NULL, &base, &error) == PC_OK &&
                pc_session_open(base, NULL, &work.session, &error) == PC_OK &&
                print_times(&work, &error) == PC_OK;
    if (!done)
        fprintf(stderr, "bench-bulk: %s\n", error.message);
    pc_session_close(work.session);
    pc_base_close(base);
    free(work.answers);
    return !done;
}
