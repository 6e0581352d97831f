#include <criterion/criterion.h>
#include <string.h>

#include "tests/support/cases.h"
#include "tests/support/command.h"
#include "tests/support/scratch.h"

#define WELL "XXXXXXXXX_/XXXXXXXXX_/XXXXXXXXX_/XXXXXXXXX_"
#define BOX "XXXXX_____/XXXXX_____/XXXXX_____/XXXXX_____"

/* Only an I clears the well: a quad of 800 points and an all clear of 3,500. */
Test(values_verb, prints_the_chance_and_the_score)
{
    command_result result = PCBASE("values", "--field", WELL, "--held", "O", "--bag", "IST");
    cr_assert_eq(result.status, 0);
    cr_assert_str_eq(result.out, "chance = 33.33% (1/3)\nscore = 1433.33 points (4300/3)\n"
                                 "tetrio, 4 lines, no preview\n");
}

Test(values_verb, answers_a_batch_with_streaks)
{
    command_result result = PCBASE_WITH_INPUT("held,b2b,combo\nI,no,0\nI,yes,2\n-,no,0\n", "values",
                                              "--field", WELL, "--batch", "-");
    cr_assert_eq(result.status, 0, "%s", result.err);
    char *text = scratch_printf("%s", result.out);
    for (char *comma = strchr(text, ','); comma; comma = strchr(comma, ','))
        *comma = '\t';
    case_table rows = cases_parse(text);
    cr_assert_eq(case_number(&rows, 0, "points"), UINT64_C(7) * 4300);
    cr_assert_eq(case_number(&rows, 1, "points"), UINT64_C(7) * (1200 + 100 + 3500));
    cr_assert_eq(case_number(&rows, 2, "solved"), 12);
    cr_assert_eq(case_number(&rows, 2, "total"), 42);
}

Test(values_verb, gives_the_same_answer_from_a_table_that_verifies)
{
    command_result searched = PCBASE("values", "--field", BOX, "--b2b", "--json");
    const char *spec = scratch_text("box.spec", "kind = values\nroot = " BOX "\n");
    json_t *built = PCBASE_JSON("build", spec);
    command_result checked = PCBASE("verify", json_string_value(json_object_get(built, "path")));
    cr_assert_eq(checked.status, 0, "%s", checked.err);
    cr_assert_eq(searched.status, 0);
    cr_assert_str_eq(PCBASE("values", "--field", BOX, "--b2b", "--json").out, searched.out);
    json_decref(built);
}

Test(values_verb, names_the_build_that_is_missing)
{
    command_result open = PCBASE("values", "--rules", "jstris"), next = PCBASE("leftovers");
    cr_assert(open.status == 1 && strstr(open.err, "pcbase build values --rules jstris"));
    cr_assert(next.status == 1 && strstr(next.err, "pcbase build leftovers --rules tetrio"));
}

Test(values_verb, refuses_bad_input)
{
    expect_bad_input(PCBASE("values", "--field", WELL, "--combo", "-1"), "combo");
    expect_bad_input(PCBASE("values", "--lines", "6"), "15 pieces to go");
}
