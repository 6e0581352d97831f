#include <criterion/criterion.h>
#include <string.h>

#include "tests/support/cases.h"
#include "tests/support/command.h"
#include "tests/support/scratch.h"

static json_int_t shapes_in(const json_t *object)
{
    return json_integer_value(json_object_get(object, "shapes"));
}

/* The value of one of solution-finder's options in a case, such as "-f". */
static const char *option_of(const char *options, const char *name, const char *otherwise)
{
    const char *at = strstr(options, scratch_printf("%s ", name));
    if (!at)
        return otherwise;
    at += strlen(name) + 1;
    return scratch_printf("%.*s", (int)strcspn(at, " "), at);
}

Test(outline_verb, every_case)
{
    case_table cases = cases_read("tests/cases/setup.tsv");
    for (size_t row = 0; row < cases.rows; row++) {
        const char *options = case_text(&cases, row, "options");
        const char *pieces = option_of(options, "-np", NULL);
        json_t *answer = command_json(
            PCBASE("setups", "--json", "--rules", "srs", "--field", case_text(&cases, row, "fumen"),
                   "--pattern", case_text(&cases, row, "pattern"), "--fill",
                   option_of(options, "-f", NULL), "--margin", option_of(options, "-m", "none"),
                   pieces ? "--pieces" : NULL, pieces));
        cr_expect_eq((uint64_t)shapes_in(answer), case_number(&cases, row, "solutions"), "%s",
                     case_text(&cases, row, "id"));
        json_decref(answer);
    }
}

Test(outline_verb, a_queue_may_be_longer_than_the_build)
{
    json_t *answer =
        PCBASE_JSON("setups", "--rules", "srs", "--fill", "i", "--drop", "harddrop", "--pattern",
                    "ILZJOST", "--field", "v115@HhwhBexhAewhCewhCe3hAe2hJeAgH");
    cr_assert_eq(shapes_in(answer), 1);
    json_decref(answer);
}

Test(outline_verb, named_outlines_are_answered_one_by_one)
{
    static const char field[] = "v115@RhD8CeG8CeC8JeAgH";
    static const char *const outlines[] = {
        "STSD=...**_____/...*___.../****_*****/______*___/______*___",
        "Imperial Cross=...**_____/...*___.../****_*****/***___****/_____**___/_____**___"};
    static const char *const whole[] = {
        "...**_____/...*___.../****_*****/XXXX__*XXX/XXXX__*XXX",
        "...**_____/...*___.../****_*****/***___****/XXXX_**XXX/XXXX_**XXX"};
    json_t *both = PCBASE_JSON("setups", "--field", field, "--pattern", "*p7,*p7", "--any-order",
                               "--outline", outlines[0], "--outline", outlines[1]);
    for (size_t i = 0; i < 2; i++) {
        json_t *alone =
            PCBASE_JSON("setups", "--field", whole[i], "--pattern", "*p7,*p7", "--any-order");
        const json_t *named = json_array_get(json_object_get(both, "outlines"), i);
        const char *name = json_string_value(json_object_get(named, "name"));
        cr_assert(strstr(outlines[i], scratch_printf("%s=", name)) == outlines[i]);
        cr_assert(shapes_in(alone) > 0 && shapes_in(named) == shapes_in(alone));
        json_decref(alone);
    }
    json_decref(both);
}

Test(outline_verb, writes_the_csv_and_escapes_names)
{
    command_result csv =
        PCBASE("setups", "--field", "********__", "--pattern", "II", "--format", "csv");
    cr_assert_eq(strstr(csv.out, "テト譜,使用ミノ,手順数\nhttp://fumen.zui.jp/?v115@"), csv.out);
    cr_assert(strstr(csv.out, ",II,2\n"));
    command_result page =
        PCBASE("setups", "--outline", "<b>=****______", "--pattern", "I", "--format", "html");
    cr_assert(strstr(page.out, "&lt;b&gt;") && strstr(page.out, "<figure"));
}

Test(outline_verb, a_bad_outline_is_named)
{
    expect_bad_input(PCBASE("setups", "--outline", "a=****______", "--outline", "b=***_______",
                            "--pattern", "*"),
                     "b: ");
    expect_bad_input(PCBASE("setups", "--field", "****______", "--margin", "O", "--pattern", "*"),
                     "name colours");
    expect_bad_input(PCBASE("setups", "--field", "**.+", "--pattern", "*"), "'**.+', has 4 cells");
}
