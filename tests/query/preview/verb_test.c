#include <criterion/criterion.h>

#include "tests/support/command.h"
#include "tests/support/scratch.h"

#define PCO "--rules", "jstris", "--field", "XXXX____XX/XXXX___XXX/XXXX__XXXX/XXXX___XXX"
#define SEE_TWO "best", PCO, "--held", "T", "--queue", "J", "--bag", "LOSZ"

static json_int_t number(const json_t *object, const char *name)
{
    return json_integer_value(json_object_get(object, name));
}

Test(best_verb, states_the_value_the_rules_and_the_move)
{
    command_result result = PCBASE(SEE_TWO);
    cr_assert_eq(result.status, 0);
    cr_expect(strstr(result.out, "chance = 50.00% (6/12)\njstris, 4 lines, see 2\nbest move"));
}

Test(best_verb, lists_every_move_best_first)
{
    json_t *answer = PCBASE_JSON(SEE_TWO, "--all");
    json_t *moves = json_object_get(answer, "moves"), *first = json_array_get(moves, 0);
    cr_expect_eq(number(first, "solved"), 6);
    cr_expect(json_equal(json_object_get(first, "move"), json_object_get(answer, "move")));
    cr_expect_eq(number(json_array_get(moves, json_array_size(moves) - 1), "solved"), 0);
    cr_expect_gt(json_array_size(moves), 10);
    json_decref(answer);
}

Test(best_verb, scores_a_back_to_back_quad_in_a_combo)
{
    json_t *answer =
        PCBASE_JSON("best", "--field", "XXXXXXXXX_/XXXXXXXXX_/XXXXXXXXX_/XXXXXXXXX_", "--held", "I",
                    "--queue", "T", "--objective", "score", "--b2b", "--combo", "2");
    cr_expect_eq(number(answer, "points"), 800 * 3 / 2 + 2 * 50 + 3500);
    cr_expect(json_is_true(json_object_get(json_object_get(answer, "move"), "hold")));
    json_decref(answer);
}

Test(best_verb, counts_two_line_clears_on_request)
{
#define NEARLY_TWO "best", "--field", "XXXXXX____/XXXXXXXXXX", "--held", "I", "--queue", "SZ"
    json_t *plain = PCBASE_JSON(NEARLY_TWO), *two = PCBASE_JSON(NEARLY_TWO, "--two-line");
    cr_expect_lt(number(plain, "solved"), number(plain, "total"));
    cr_expect_eq(number(two, "solved"), number(two, "total"));
    json_decref(plain);
    json_decref(two);
}

/* Checks that each step's value is the sum of those after it, and counts the winning ends. */
static json_int_t wins_under(json_t *step)
{
    json_t *next = json_object_get(step, "next"), *child;
    if (!json_object_size(next))
        return number(step, "solved");
    json_int_t sum = 0;
    const char *piece;
    json_object_foreach(next, piece, child) sum += wins_under(child);
    cr_expect_eq(sum, number(step, "solved"));
    return sum;
}

Test(best_verb, writes_the_tree_as_json_and_as_a_page)
{
    const char *json = scratch_path("tree.json"), *html = scratch_path("tree.html");
    cr_assert_eq(PCBASE(SEE_TWO, "--tree", json, "--tree", html).status, 0);
    json_t *file = json_load_file(json, 0, NULL);
    cr_expect_eq(wins_under(json_object_get(file, "tree")), 6);
    json_decref(file);
    const char *page = scratch_read(html, NULL);
    int links = 0;
    for (const char *at = page; (at = strstr(at, "href=\"#")); at++, links++) {
        const char *name = at + strlen("href=\"#");
        cr_expect(strstr(page, scratch_printf("id=\"%.*s\"", (int)strcspn(name, "\""), name)));
    }
    cr_expect_gt(links, 8);
    cr_expect_null(strstr(page, "src="));
    cr_expect_str_eq(PCBASE(SEE_TWO, "--tree", "-").out, scratch_read(json, NULL));
}

Test(best_verb, see_11_equals_percent)
{
    const char *const questions[][2] = {{"-", "T,I,L,J,S,Z,O,[IOTS]p4"},
                                        {"XXXX______/XXXX______/XXXX______/XXXX______", "*p7"},
                                        {"XXX____XXX/XX_____XXX/XXXX___XXX/XXX____XXX", "T,*p4"}};
    for (size_t i = 0; i < sizeof questions / sizeof *questions; i++) {
#define PERCENT "percent", "--field", questions[i][0], "--pattern", questions[i][1]
        json_t *known = PCBASE_JSON(PERCENT), *seen = PCBASE_JSON(PERCENT, "--see", "11");
        cr_expect_gt(number(known, "solved"), 0);
        cr_expect_eq(number(seen, "solved"), number(known, "solved"));
        cr_expect_eq(number(seen, "total"), number(known, "total"));
        json_decref(known);
        json_decref(seen);
    }
}

Test(best_verb, names_what_is_wrong)
{
    expect_bad_input(PCBASE("best", PCO, "--queue", "IJ", "--bag", "J"), "cannot leave the bag J");
    expect_bad_input(PCBASE(SEE_TWO, "--b2b"), "--objective score");
    expect_bad_input(PCBASE(SEE_TWO, "--objective", "luck"), "luck");
    expect_bad_input(PCBASE(SEE_TWO, "--weights", scratch_text("w", "I 1 2\n")), "line 1");
}
