#include <criterion/criterion.h>

#include "game/notation/field/fumen.h"
#include "tests/support/command.h"
#include "tests/support/scratch.h"

#define PCO_7 "--rules", "srs", "--field", "XXXX____XX/XXXX___XXX/XXXX__XXXX/XXXX___XXX"

static json_int_t number(const json_t *object, const char *key)
{
    cr_assert(json_is_integer(json_object_get(object, key)), "%s", key);
    return json_integer_value(json_object_get(object, key));
}

static void expect_output(command_result result, const char *words)
{
    cr_expect_eq(result.status, 0, "%s", result.err);
    cr_expect_not_null(strstr(result.out, words), "%s", result.out);
}

Test(percent, gives_rates_by_first_pieces_and_failing_queues)
{
    command_result result = PCBASE("percent", PCO_7, "--pattern", "*p4");
    expect_output(result, "61.19% (514/840)\nsrs, 4 lines, with hold");
    expect_output(result, "  T  85.83% (103/120)\n");
    expect_output(result, "the first 100 of 326");
    json_t *answer =
        PCBASE_JSON("percent", PCO_7, "--pattern", "*p4", "--depth", "2", "--failing", "all");
    const json_t *rows = json_object_get(answer, "by_first");
    cr_assert_eq(json_array_size(rows), 7 + 42);
    json_int_t after_t = 0;
    for (size_t i = 1; i <= 6; i++)
        after_t += number(json_array_get(rows, i), "solved");
    cr_expect_eq(after_t, 103);
    json_t *failing = json_object_get(answer, "failing");
    cr_assert_eq(json_array_size(failing), 326);
    expect_output(
        PCBASE("solve", PCO_7, "--queue", json_string_value(json_array_get(failing, 325))), "none");
    json_decref(answer);
}

Test(percent, shows_the_probability_where_queues_weigh_differently)
{
    expect_output(PCBASE("percent", PCO_7, "--pattern", "T,I,J,L,*p2;S,Z,O,O,I,[IT]"),
                  "50.00% (1/2), probability 95.45% (42/44)");
    json_t *answer = PCBASE_JSON("percent", PCO_7, "--pattern", "T,*p3;*p4");
    cr_expect(number(answer, "solved") == 563 && number(answer, "total") == 930);
    cr_expect(number(answer, "solved_weight") == 666 && number(answer, "total_weight") == 1050);
    json_decref(answer);
}

/* With `*p4`, T is kept if it is unplayed (64 queues) or was never dealt. */
Test(percent, counts_saves_by_priority_with_the_undealt_bag)
{
    json_t *answer =
        PCBASE_JSON("percent", PCO_7, "--pattern", "*p4", "--save", "T#tee", "--save", "O");
    json_t *each = PCBASE_JSON("saves", PCO_7, "--pattern", "*p4");
    const json_t *first = json_array_get(json_object_get(answer, "saves"), 0);
    const json_t *second = json_array_get(json_object_get(answer, "saves"), 1);
    cr_expect_str_eq(json_string_value(json_object_get(first, "save")), "tee");
    cr_expect_eq(number(first, "best"), 64 + 176);
    cr_expect_eq(number(json_object_get(each, "saves"), "T"), 64 + 176);
    cr_expect_eq(number(second, "possible"), number(json_object_get(each, "saves"), "O"));
    cr_expect_lt(number(second, "best"), number(second, "possible"));
    cr_expect_eq(number(answer, "saved"), number(first, "best") + number(second, "best"));
    cr_expect_eq((json_int_t)json_array_size(json_object_get(answer, "unsaved")),
                 514 - number(answer, "saved"));
    json_decref(answer);
    json_decref(each);
}

Test(percent, less_sight_solves_less)
{
    json_t *all = PCBASE_JSON("percent", PCO_7, "--pattern", "*p4", "--see", "4");
    json_t *few = PCBASE_JSON("percent", PCO_7, "--pattern", "*p4", "--see", "2");
    json_t *score = PCBASE_JSON("percent", PCO_7, "--pattern", "*p4", "--score");
    cr_expect_eq(number(all, "solved"), 514);
    cr_expect_float_eq(json_real_value(json_object_get(all, "probability")), 514.0 / 840, 1e-12);
    cr_expect(number(few, "solved") < 514 && number(few, "solved") > 0);
    cr_expect_gt(number(score, "points"), 514L * 3500);
    json_decref(all);
    json_decref(few);
    json_decref(score);
}

Test(percent, reads_a_pattern_file)
{
    const char *path = scratch_text("patterns.txt", "\xef\xbb\xbfT,*p3 # held\r\n\r\n*p4\r\n");
    expect_output(PCBASE("percent", PCO_7, "--pattern", path), "(563/930)");
    expect_bad_input(PCBASE("percent", PCO_7, "--pattern", scratch_text("loop.txt", "<loop.txt>")),
                     "includes itself");
    expect_bad_input(PCBASE("percent", PCO_7, "--pattern", "absent.txt"), "cannot read");
}

Test(percent, refuses_bad_questions)
{
    expect_bad_input(PCBASE("percent", PCO_7), "--pattern is needed");
    expect_bad_input(PCBASE("percent", PCO_7, "--pattern", "*p2"), "needs 3 pieces");
    expect_bad_input(PCBASE("percent", PCO_7, "--pattern", "T,*q3"), "position 4");
    expect_bad_input(PCBASE("percent", PCO_7, "--pattern", "*p4", "--save", "T|O"), "position 2");
    expect_bad_input(PCBASE("percent", PCO_7, "--pattern", "*p4", "--save", "T", "--see", "3"),
                     "cannot be used with");
    expect_bad_input(PCBASE("percent", PCO_7, "--pattern", "*p4", "--b2b"), "need --score");
    expect_bad_input(PCBASE("percent", "--lines", "6", "--pattern", "****************"),
                     "the limit");
}

Test(percent, a_stopped_search_prints_no_count)
{
    command_result result =
        PCBASE("percent", "--lines", "6", "--pattern", "*!,*!,*p2", "--time-limit", "0.05");
    cr_expect_eq(result.status, 1);
    cr_expect_str_empty(result.out);
    cr_expect_not_null(strstr(result.err, "stopped"), "%s", result.err);
}

Test(solve, gives_moves_keys_a_picture_and_a_fumen)
{
    json_t *answer = PCBASE_JSON("solve", PCO_7, "--held", "O", "--queue", "jzs");
    const json_t *moves = json_object_get(answer, "moves");
    fumen pages;
    cr_assert_eq(fumen_decode(json_string_value(json_object_get(answer, "fumen")), &pages, NULL),
                 PC_OK);
    cr_assert(pages.count == 3 && json_array_size(moves) == 3);
    for (size_t i = 0; i < pages.count; i++) {
        const json_t *move = json_array_get(moves, i);
        cr_expect_eq(*json_string_value(json_object_get(move, "piece")),
                     piece_letter(pages.pages[i].move.piece));
        cr_expect_eq(json_array_size(json_object_get(move, "cells")), 4);
        cr_expect_gt(json_array_size(json_object_get(move, "keys")), 0);
    }
    picture last = fumen_page_after(&pages.pages[2]);
    cr_expect_eq(picture_height(&last), 0);
    fumen_free(&pages);
    json_decref(answer);
    expect_output(PCBASE("solve", "--lines", "2", "--queue", "OOOOO"), "OOOOOOOOOO\nOOOOOOOOOO\n");
}

Test(solve, none_mentions_a_shorter_perfect_clear)
{
    expect_output(PCBASE("solve", "--field", "XXXXXX____/XXXXXX____", "--queue", "IISZSZSZ"),
                  "--lines 2");
    json_t *answer = PCBASE_JSON("solve", "--queue", "SZSZSZSZSZ", "--hold", "avoid");
    cr_expect(json_is_false(json_object_get(answer, "solved")));
    cr_expect_null(json_object_get(answer, "shorter"));
    json_decref(answer);
}

Test(solve, refuses_bad_questions)
{
    expect_bad_input(PCBASE("solve", PCO_7, "--queue", "TI"), "too short");
    expect_bad_input(PCBASE("solve", PCO_7, "--queue", "TIO", "--held", "S", "--hold", "avoid"),
                     "contradicts");
}
