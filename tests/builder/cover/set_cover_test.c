#include "builder/cover/set_cover.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "game/support/random.h"
#include "tests/support/scratch.h"

enum { SETS = 16 };

typedef struct {
    uint64_t sets[SETS], all;
    job work;
} problem;

/* Each element is in three sets or fewer, which the reductions seldom settle. */
static void make_problem(problem *made, uint64_t seed)
{
    *made = (problem){0};
    job_set_limits(&made->work, &(pc_limits){.threads = 1});
    int elements = 8 + (int)(seed * 7 % 50);
    for (int i = 0; i < 3 * elements; i++)
        made->sets[random_below(&seed, SETS)] |= UINT64_C(1) << i / 3;
    made->all = (UINT64_C(1) << elements) - 1;
}

static size_t fewest_plainly(const problem *given)
{
    int fewest = SETS;
    for (unsigned taken = 0; taken < 1u << SETS; taken++) {
        uint64_t covered = 0;
        for (unsigned left = taken; left; left &= left - 1)
            covered |= given->sets[__builtin_ctz(left)];
        if (covered == given->all && __builtin_popcount(taken) < fewest)
            fewest = __builtin_popcount(taken);
    }
    return (size_t)fewest;
}

/* Checks that the result is a cover, and releases its list. */
static set_cover solve(problem *given, double seconds)
{
    set_cover cover;
    set_family family = {given->sets, SETS, 1};
    cr_assert_eq(set_cover_solve(&family, seconds, &given->work, &cover, NULL), PC_OK);
    uint64_t covered = 0;
    for (size_t i = 0; i < cover.count; i++)
        covered |= given->sets[cover.chosen[i]];
    cr_assert_eq(covered, given->all);
    job_free(cover.chosen);
    cr_assert_eq(given->work.memory_used, 0);
    return cover;
}

Test(set_cover, agrees_with_trying_every_choice)
{
    int needed_solver = 0;
    for (uint64_t seed = 0; seed < 16; seed++) {
        problem given;
        make_problem(&given, seed);
        size_t fewest = fewest_plainly(&given);
        set_cover quick = solve(&given, 0), exact = solve(&given, 60);
        cr_assert(quick.lower_bound <= fewest && fewest == quick.count);
        cr_assert(exact.proof == COVER_PROVED && exact.count == fewest);
        needed_solver += quick.proof != COVER_PROVED;
    }
    cr_assert_gt(needed_solver, 0);
}

static set_cover solve_with_script(const char *script, double seconds)
{
    if (script)
        cr_assert_eq(chmod(scratch_text("cbc", script), 0700), 0);
    setenv("PATH", scratch_folder(), 1);
    problem given;
    make_problem(&given, 7);
    return solve(&given, seconds);
}

Test(set_cover, a_missing_solver_still_gives_a_cover)
{
    cr_assert_eq(solve_with_script(NULL, 60).proof, COVER_NO_SOLVER);
}

Test(set_cover, a_solver_that_overruns_is_killed)
{
    cr_assert_eq(solve_with_script("#!/bin/sh\nexec /bin/sleep 900\n", 0.05).proof,
                 COVER_TIMED_OUT);
}

Test(set_cover, a_wrong_answer_from_the_solver_is_not_used)
{
    const char *script = "#!/bin/sh\nfor last; do :; done\nprintf 'Optimal\\n0 x0 1 1\\n' >$last\n";
    cr_assert_eq(solve_with_script(script, 60).proof, COVER_NO_SOLVER);
}
