#include "tests/tools/move/fixture.h"

static void expect_slice_to_equal_its_build(table_pair source, const char *root, const char *name)
{
    table_pair built = build_tables(root, scratch_printf("built-%s", name));
    table_pair slice = tables_in_answer(
        PCBASE_JSON("slice", source.chance, "--field", root, "-o", scratch_path(name)));
    cr_expect_str_eq(slice.reach_hash, built.reach_hash);
    cr_expect_str_eq(slice.chance_hash, built.chance_hash);
}

Test(slice, a_slice_is_the_table_that_its_root_builds)
{
    table_pair source = build_tables("____XX____/____XX____/____XX____/____XX____", "source");
    expect_slice_to_equal_its_build(source, "____XX____/____XX____/X___XX____/XXX_XX____",
                                    "counts");
    expect_slice_to_equal_its_build(source, "____XX____/____XX____/XXXXXXXXXX/____XX____",
                                    "cleared");
}

Test(slice, a_slice_answers_alone_under_the_rules_of_its_source)
{
    const char *spec = scratch_text("five.spec", "kind = reach\nroot = " FIVE_TO_GO "\n");
    const char *root = "XXXXXX____/XXXXXX____/XXXXXX____/XXXXXX____", *out = scratch_path("out");
    cr_assert_eq(PCBASE("build", spec, "--rules", "srs").status, 0);
    json_t *slice = PCBASE_JSON("slice", spec, "--rules", "srs", "--field", root, "-o", out);
    const char *path = json_string_value(json_object_get(slice, "path"));
    cr_expect_not_null(strstr(path, "/srs.reach.slice-"));
    cr_expect_eq(PCBASE("verify", path, "--deep").status, 0);
    json_decref(slice);
}

Test(slice, bad_requests_are_named)
{
    const char *source = build_tables(FOUR_TO_GO, "source").reach, *out = scratch_path("out");
    expect_bad_input(PCBASE("slice", source, "--field", FIVE_TO_GO, "-o", out), "does not hold");
    expect_bad_input(PCBASE("slice", source, "--field", FOUR_TO_GO, "--lines", "6", "-o", out),
                     "the 4 lines of its table");
    expect_bad_input(PCBASE("slice", source, "--field", FOUR_TO_GO), "--output");
    cr_expect_eq(names_in(out), 0);
}
