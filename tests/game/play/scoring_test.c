#include <criterion/criterion.h>

#include "game/notation/scoring/scoring_file.h"
#include "tests/support/scratch.h"

static scoring blitz(void)
{
    scoring constants;
    cr_assert_eq(scoring_load(NULL, &constants, NULL), PC_OK);
    return constants;
}

Test(scoring, a_clear_scores_at_the_level_that_it_reaches)
{
    scoring constants = blitz();
    score_state state = {.level = 1, .progress = 2, .combo = 1};
    cr_assert_eq(scoring_lock(&constants, &state, 2, PC_SPIN_NONE, true) +
                     scoring_drops(&constants, 0, 19),
                 7738);
    cr_assert(state.level == 2 && state.progress == 1 && state.combo == 2);
}

Test(scoring, back_to_back_follows_spins_and_quads_only)
{
    static const struct {
        int lines, spin;
        bool all_clear;
        int points, chain;
    } locks[] = {
        {0, PC_SPIN_FULL, false, 400, 0}, /* does not start a chain */
        {1, PC_SPIN_MINI, false, 200, 1}, /* a mini does */
        {0, PC_SPIN_FULL, false, 400, 1}, /* keeps it, without the bonus */
        {2, PC_SPIN_MINI, false, 600, 2}, /* 400 x 1.5 */
        {4, PC_SPIN_NONE, true, 4750, 3}, /* 800 x 1.5 + 50 + 3500 */
        {2, PC_SPIN_NONE, true, 3900, 0}, /* a plain all clear breaks it */
        {3, PC_SPIN_FULL, false, 1600 + 150, 1}, {0, PC_SPIN_MINI, false, 100, 1},
    };
    scoring constants = blitz();
    score_state state = {.level = 1};
    for (size_t i = 0; i < sizeof locks / sizeof *locks; i++) {
        cr_assert_eq(
            scoring_base(&constants, &state, locks[i].lines, locks[i].spin, locks[i].all_clear),
            locks[i].points, "lock %zu", i);
        cr_assert_eq(state.back_to_back, locks[i].chain, "lock %zu", i);
    }
}

Test(scoring, levels_and_gravity_are_the_published_ones)
{
    static const int entry_lines[] = {0,  3,   8,   15,  24,  35,  48,  63,  80,
                                      99, 120, 144, 170, 198, 228, 260, 294, 330};
    scoring constants = blitz();
    score_state state = {.level = 1};
    for (int lines = 1, level = 1; lines <= 330; lines++) {
        scoring_lock(&constants, &state, 1, PC_SPIN_NONE, false);
        level += lines == entry_lines[level];
        cr_assert_eq(state.level, level);
    }
    cr_assert_float_eq(scoring_gravity(&constants, 1), 0.0166667, 1e-7);
    cr_assert_float_eq(scoring_gravity(&constants, 9), 1.07537, 1e-5);
    cr_assert_float_eq(scoring_gravity(&constants, 17), 338.324, 1e-3);
    cr_assert_geq(scoring_gravity(&constants, 1000), 400);
}

Test(scoring, a_faulty_file_is_named_with_its_line)
{
    static const char *const faults[][2] = {
        {"seconds = 120\nseconds = 60\n", "line 2: seconds is set twice"},
        {"clear = 0 100\n", "clear takes 5 whole numbers"},
        {"combo = -1\n", "combo takes 1 whole number"},
        {"bonus = 1\n", "unknown setting 'bonus'"},
        {"seconds 120\n", "expected '='"},
        {"seconds = 120\n", "is not set"}};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        scoring constants;
        pc_error error;
        cr_assert_eq(scoring_load(scratch_text("own.scoring", faults[i][0]), &constants, &error),
                     PC_ERR_INPUT);
        cr_assert(strstr(error.message, faults[i][1]), "%s", error.message);
    }
}
