/* The time that pc_solve takes from the empty board, over seeded 7-bag queues.
 *
 *   bench-solve RULES [QUEUES [LINES]]
 */
#include <stdio.h>
#include <stdlib.h>

#include "game/piece.h"
#include "game/support/job.h"
#include "game/support/random.h"
#include "pcbase/solve.h"

enum { WARM_UP = 100 };

/* The queue starts anywhere in a bag, as those of successive perfect clears do. */
static void deal(uint64_t *seed, pc_piece *queue, int length)
{
    pc_bag bag = PC_FULL_BAG;
    for (int at = -(int)random_below(seed, PC_PIECES); at < length;) {
        pc_piece piece = (pc_piece)random_below(seed, PC_PIECES);
        if (!bag_has(bag, piece))
            continue;
        bag = bag_deal(bag, piece);
        if (at >= 0)
            queue[at] = piece;
        at++;
    }
}

static int by_value(const void *a, const void *b)
{
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static pc_status measure(pc_session *session, int lines, double *times, long count, pc_error *error)
{
    pc_piece queue[PC_MAX_TO_GO + 1];
    pc_solve_question question = {.board.lines = lines,
                                  .held = PC_NO_PIECE,
                                  .queue = queue,
                                  .queue_length = (size_t)(lines * PC_WIDTH / 4 + 1)};
    uint64_t seed = 1;
    long solved = 0;
    double sum = 0;
    for (long i = -WARM_UP; i < count; i++) {
        deal(&seed, queue, (int)question.queue_length);
        pc_solution solution;
        double start = job_clock();
        TRY(pc_solve(session, &question, &solution, error));
        if (i >= 0) {
            sum += times[i] = (job_clock() - start) * 1e6;
            solved += solution.solved;
        }
    }
    qsort(times, (size_t)count, sizeof *times, by_value);
    printf("%ld of %ld solved; microseconds: mean %.1f, median %.1f, 99%% %.1f, worst %.1f\n",
           solved, count, sum / (double)count, times[count / 2], times[count * 99 / 100],
           times[count - 1]);
    return PC_OK;
}

int main(int argc, char **argv)
{
    long count = argc > 2 ? strtol(argv[2], NULL, 10) : 10000;
    long lines = argc > 3 ? strtol(argv[3], NULL, 10) : 4;
    if (argc < 2 || count < 1 || lines < 1 || lines > PC_MAX_LINES) {
        fprintf(stderr, "usage: bench-solve RULES [QUEUES [LINES]]\n");
        return 2;
    }
    pc_base *base = NULL;
    pc_session *session = NULL;
    pc_error error;
    double *times = calloc((size_t)count, sizeof *times);
    pc_status status = times ? pc_base_open(argv[1], NULL, &base, &error) : FAIL_MEMORY(&error);
    if (status == PC_OK)
        status = pc_session_open(base, &(pc_limits){.threads = 1}, &session, &error);
    if (status == PC_OK)
        status = measure(session, (int)lines, times, count, &error);
    if (status != PC_OK)
        fprintf(stderr, "%s\n", error.message);
    pc_session_close(session);
    pc_base_close(base);
    free(times);
    return status != PC_OK;
}
