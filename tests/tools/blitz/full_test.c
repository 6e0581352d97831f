/* Whole games with the default strategy, which needs the full reach table. */
#include <criterion/criterion.h>

#include "tests/support/command.h"
#include "tests/support/tables.h"

static double median_of(const char *games, const char *player)
{
    json_t *answer = PCBASE_JSON("simulate", "--tables", full_tables_folder(), "--games", games,
                                 "--compare", player);
    double median = 0;
    cr_assert_eq(json_unpack(answer, "{s[{sF}]}", "players", "median", &median), 0);
    json_decref(answer);
    return median;
}

Test(full, a_known_queue_scores_over_3_800_000)
{
    cr_assert_gt(median_of("3", "best"), 3800000);
}

Test(full, see_7_scores_over_3_300_000)
{
    cr_assert_gt(median_of("3", "see=7"), 3300000);
}

Test(full, pc_potential_helps_the_plain_beam)
{
    cr_assert_gt(median_of("1", "pc"), median_of("1", "pc,pc_potential=0"));
}
