/* The full-size checks and figures of docs/performance.md. Exits with 1 if a check fails.
 *
 *     bench-construct small | random | figures | exact
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "game/support/random.h"
#include "tests/query/construct/referee.h"

typedef struct {
    long built, refused, proved, pieces, cleared, rows, cells;
    double seconds; /* of CPU */
} tally;

static void give_up(const pc_configuration *target, const char *why)
{
    fprintf(stderr, "width %d: %s; the rows from the floor up are", target->width, why);
    for (int y = 0; y < target->height; y++)
        fprintf(stderr, " %#llx", (unsigned long long)target->rows[y]);
    fputc('\n', stderr);
    exit(1);
}

static int construct(pc_session *session, const pc_configuration *target,
                     pc_construct_method method, tally *sum)
{
    pc_construction built;
    pc_error error;
    clock_t start = clock();
    if (pc_construct(session, target, method, &built, &error) != PC_OK)
        give_up(target, error.message);
    sum->seconds += (double)(clock() - start) / CLOCKS_PER_SEC;
    if (built.verdict != theorem_verdict(target))
        give_up(target, "the verdict is wrong");
    bool done = built.verdict == PC_CONSTRUCTED;
    const char *objection = done ? referee_objection(target, &built) : NULL;
    if (objection)
        give_up(target, objection);
    sum->built += done;
    sum->refused += !done;
    sum->proved += done && built.least_pieces == built.pieces;
    sum->pieces += built.pieces;
    sum->cleared += built.cleared;
    sum->rows += target->height;
    sum->cells += (long)target->width * target->height;
    int pieces = built.pieces;
    pc_construction_free(&built);
    return pieces;
}

static void construct_both(pc_session *session, const pc_configuration *target, tally sums[2])
{
    int thin = construct(session, target, PC_CONSTRUCT_THIN, &sums[0]);
    if (thin > construct(session, target, PC_CONSTRUCT_PAPER, &sums[1]))
        give_up(target, "the paper's method is shorter");
}

static void all_small(pc_session *session)
{
    for (int width = 4; width <= 6; width++) {
        tally sums[2] = {0};
        for (uint64_t cells = 0; cells >> (3 * width) == 0; cells++) {
            uint64_t mask = (1u << width) - 1;
            uint64_t rows[3] = {cells & mask, cells >> width & mask, cells >> (2 * width)};
            construct_both(session, &(pc_configuration){width, 3, rows}, sums);
        }
        printf("width %d, up to 3 rows: %ld built by both methods, %ld refused\n", width,
               sums[0].built, sums[0].refused);
    }
}

/* One in ten has a full or an empty row. */
static void many_random(pc_session *session)
{
    static const int percents[] = {2, 10, 30, 50, 70, 90, 98};
    uint64_t seed = 2027, rows[20];
    tally sums[2] = {0};
    for (int i = 0; i < 10000; i++) {
        int width = 4 + i % 61, height = 1 + (int)random_below(&seed, 20);
        pc_configuration target = random_rows(&seed, width, height, percents[i % 7], rows);
        if (i % 10 == 0)
            rows[random_below(&seed, (uint64_t)height)] = i % 20 ? 0 : UINT64_MAX >> (64 - width);
        construct_both(session, &target, sums);
    }
    printf("10000 random: %ld built by both methods, %ld refused\n", sums[0].built,
           sums[0].refused);
}

static void figures(pc_session *session)
{
    static const struct {
        int width, height, percent, trials;
    } sizes[] = {{13, 7, 0, 1000},  {10, 20, 50, 1000}, {20, 20, 50, 500}, {64, 1000, 50, 5},
                 {10, 20, 10, 200}, {64, 1000, 10, 2},  {10, 20, 90, 200}, {64, 1000, 90, 2}};
    uint64_t seed = 1993, rows[PC_CONSTRUCT_MAX_HEIGHT];
    puts("size\tfilled\tmethod\tpieces\tcleared a row\tms\tus a cell");
    for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++) {
        tally sums[2] = {0};
        for (int trial = 0; trial < sizes[i].trials; trial++) {
            pc_configuration target =
                sizes[i].percent
                    ? random_target(&seed, sizes[i].width, sizes[i].height, sizes[i].percent, rows)
                    : random_like_example(&seed, rows);
            construct_both(session, &target, sums);
        }
        for (int method = 0; method < 2; method++) {
            tally sum = sums[method];
            printf("%dx%d\t%d%s\t%s\t%.1f\t%.2f\t%.2f\t%.2f\n", sizes[i].width, sizes[i].height,
                   sizes[i].percent ? sizes[i].percent : 25, sizes[i].percent ? "%" : " cells",
                   method ? "paper" : "thin", (double)sum.pieces / (double)sum.built,
                   (double)sum.cleared / (double)sum.rows, 1e3 * sum.seconds / (double)sum.built,
                   1e6 * sum.seconds / (double)sum.cells);
        }
    }
}

static void exact(pc_session *session)
{
    static const int sizes[][2] = {{6, 4}, {10, 2}, {10, 4}, {10, 6}};
    uint64_t seed = 1984, rows[6];
    pc_session_set_limits(session, &(pc_limits){.seconds = 1});
    for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++) {
        tally thin = {0}, best = {0};
        for (int trial = 0; trial < 20; trial++) {
            pc_configuration target = random_target(&seed, sizes[i][0], sizes[i][1], 50, rows);
            construct(session, &target, PC_CONSTRUCT_THIN, &thin);
            construct(session, &target, PC_CONSTRUCT_SHORTEST, &best);
        }
        printf("%dx%d: %ld of 20 proved within 1 s each; %.1f pieces against %.1f; %.1f ms each\n",
               sizes[i][0], sizes[i][1], best.proved, (double)best.pieces / 20,
               (double)thin.pieces / 20, 1e3 * best.seconds / 20);
    }
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(pc_session *session);
    } parts[] = {
        {"small", all_small}, {"random", many_random}, {"figures", figures}, {"exact", exact}};
    for (size_t i = 0; argc == 2 && i < sizeof parts / sizeof parts[0]; i++) {
        if (strcmp(argv[1], parts[i].name) != 0)
            continue;
        pc_base *base = NULL;
        pc_session *session = NULL;
        if (pc_base_open(NULL, "", &base, NULL) || pc_session_open(base, NULL, &session, NULL))
            return 1;
        parts[i].run(session);
        pc_session_close(session);
        pc_base_close(base);
        return 0;
    }
    fputs("usage: bench-construct small | random | figures | exact\n", stderr);
    return 2;
}
