#include <criterion/criterion.h>

#include "tests/support/cases.h"
#include "tests/support/command.h"
#include "tests/support/scratch.h"

#define QUICK "--beam", "30", "--weights", "pc_potential=0"

static json_int_t integer(const json_t *object, const char *name)
{
    cr_assert(json_is_integer(json_object_get(object, name)), "no %s", name);
    return json_integer_value(json_object_get(object, name));
}

static json_int_t score_of(command_result result)
{
    json_t *answer = command_json(result);
    json_int_t score = integer(answer, "score");
    cr_assert_null(json_object_get(answer, "differs_at"));
    json_decref(answer);
    return score;
}

static void check_real_game(const char *name, const char *seed, const char *flag, json_int_t total)
{
    static const char *const columns[] = {"lines", "combo", "b2b", "level", "score"};
    const char *path = shared_path(name);
    case_table rows = cases_parse(strstr(scratch_read(path, NULL), "\nn\t") + 1);
    json_t *game = PCBASE_JSON("score", path, "--seed", seed, flag);
    cr_assert_eq(integer(game, "score"), total);
    cr_assert_eq((size_t)integer(game, "pieces"), rows.rows);
    for (size_t row = 0; row < rows.rows; row++) {
        const json_t *move = json_array_get(json_object_get(game, "moves"), row);
        for (size_t i = 0; i < sizeof columns / sizeof *columns; i++)
            cr_assert_eq((uint64_t)integer(move, columns[i]), case_number(&rows, row, columns[i]),
                         "row %zu, %s", row + 1, columns[i]);
    }
    json_decref(game);
}

Test(score, two_real_games_agree_row_by_row)
{
    check_real_game("public/blitz_vector.tsv", "378834655", "--no-szo", 519249);
    check_real_game("public/blitz_vector_2.tsv", "398522233", "--moves", 362525);
}

Test(score, a_plan_carries_its_rules)
{
    command_result plan = PCBASE("plan", "--queue", "TILJ", "--rules", "jstris", QUICK, "--json");
    json_t *game = PCBASE_JSON("score", scratch_text("plan.json", plan.out));
    cr_expect_str_eq(json_string_value(json_object_get(game, "rules")), "jstris");
    json_decref(game);
    const char *own = scratch_text("own.json", "{\"rules\": \"mine-0badcafe\", \"moves\": []}");
    expect_bad_input(PCBASE("score", own), "mine-0badcafe");
}

/* Without a table the plan itself would fail, and name the table. */
Test(plan, a_page_that_cannot_be_written_is_refused_first)
{
    const char *paths[] = {scratch_folder(), scratch_path("missing/game.html")};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        command_result result = PCBASE("plan", "--seed", "1", "--html", paths[i]);
        cr_expect(result.status == 1 && strstr(result.err, "cannot write"), "%s", result.err);
    }
}

Test(score, a_plan_carries_its_position_and_model)
{
    command_result plan = PCBASE("plan", "--seed", "5", "--pieces", "25", "--see", "7", "--profile",
                                 "human", "--level", "12", "--b2b", "1", "--held", "T", "--field",
                                 "XXXX______", QUICK, "--json");
    json_t *planned = command_json(plan);
    json_t *replayed = command_json(PCBASE_WITH_INPUT(plan.out, "score", "-", "--json"));
    cr_assert_geq(integer(planned, "all_clears"), 1);
    cr_assert(json_equal(planned, replayed));
    json_decref(planned);
    json_decref(replayed);
    expect_bad_input(PCBASE_WITH_INPUT(plan.out, "score", "-", "--pieces", "24"),
                     "move 25 is illegal");
}

Test(score, a_fumen_scores_as_its_placements)
{
    command_result plan = PCBASE("plan", "--queue", "OOOOO", "--fumen", QUICK);
    json_int_t score =
        score_of(PCBASE_WITH_INPUT(strstr(plan.out, "v115@"), "score", "-", "--json"));
    cr_assert_eq(score, 3800 + 5 * 2 * 21);
}

Test(score, tables_may_be_saved_in_many_ways)
{
    static const char *const files[] = {
        "piece\tkeys\nI\tleft left left hard\nI\tright hard\nO\tright right right right hard\n",
        "\xef\xbb\xbfMy game\r\n\r\nPiece;X;Y;Rot\r\ni;1;0;n\r\n;;;\r\ni;5;0;north\r\no;8;0;N\r\n",
        "# keys, piece\nn,keys,hold\n1,left left left hard,0.0\n# soon\n#N/A,right hard,no\n"
        "3,right right right right hard,0\n",
        "piece,cells\nI,\"0,0 1,0 2,0 3,0\"\nI,\"7,0 6,0 5,0 4,0\"\nO,\"8,0 9,0 8,1 9,1\"\n"};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++)
        cr_assert_eq(score_of(PCBASE("score", scratch_text("game", files[i]), "--queue", "IIO",
                                     "--gravity", "none", "--json")),
                     100 + 3 * 2 * 21);
}

Test(score, an_illegal_move_is_named)
{
    static const char *const faults[][2] = {
        {"piece,keys\nT,hard\nO,left left left left left hard\n", "move 2 is illegal: key 5"},
        {"piece,keys\nT,left\n", "not a hard drop"},
        {"piece,keys\nT,jump hard\n", "\"jump\" is not"},
        {"piece,keys\nL,hard\n", "the current piece is T"},
        {"piece,keys\nT,hard\nO,hard\nO,hard\n", "the queue has run out"},
        {"piece,keys,spin\nT,hard,full\n", "give no spin"},
        {"piece,keys,x,y,rot\nT,hard,1,0,N\n", "lead to other cells"},
        {"piece,x,y,rot\nT,4,5,N\n", "no keys lock the T there"},
        {"piece,x,y,rot\nT,4,0,N\nO,4,0,N\n", "overlaps"},
        {"piece,x,y\nT,4,0\n", "all of x, y and rot"},
        {"piece;cells\nT;0,0 1,0 2,0 3,0\n", "do not form the piece T"},
        {"{\"moves\": 3}", "no list of"},
        {"hello\n", "not a plan"}};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        expect_bad_input(PCBASE_WITH_INPUT(faults[i][0], "score", "-", "--queue", "TO"),
                         faults[i][1]);
    expect_bad_input(
        PCBASE_WITH_INPUT("piece,keys\nT,hard\nO,hard\n", "score", "-", "--seconds", "0.1"),
        "move 2 is illegal: it locks after the game has ended");
    expect_bad_input(
        PCBASE_WITH_INPUT("piece,x,y,rot\nI,1,0,N\nI,5,0,N\n", "score", "-", "--pieces", "1"),
        "move 2 is illegal: it locks after the game has ended");
}

Test(score, a_wrong_running_score_is_pointed_out)
{
    command_result result =
        PCBASE_WITH_INPUT("piece,keys,score\nT,hard,42\nO,hard,1\n", "score", "-");
    cr_assert(strstr(result.out, "differs from move 2"), "%s", result.out);
    result = PCBASE_WITH_INPUT("piece,keys,score\nT,hard,3000000000\n", "score", "-");
    cr_assert(strstr(result.out, "differs from move 1"), "%s", result.out);
    expect_bad_input(PCBASE_WITH_INPUT("piece;keys;score\nT;hard;1,042\n", "score", "-"),
                     "move 1: \"score\" must be a whole number");
}

Test(plan, a_scoring_file_sets_points_and_duration)
{
    const char *rules = scratch_text(
        "own.scoring", "seconds = 1\nclear = 0 1 2 3 4\nmini_spin = 0 0 0 0\nfull_spin = 0 0 0 0\n"
                       "back_to_back_percent = 100\ncombo = 0\nall_clear = 90000\nsoft_drop = 0\n"
                       "hard_drop = 0\nlevel_tenths = 100\nfall_base = 650\nfall_step = 7\n"
                       "ground_moves = 15\n");
    cr_assert_eq(
        score_of(PCBASE("plan", "--queue", "OOOOOOOOOOOO", "--scoring", rules, QUICK, "--json")),
        90002);
}

Test(plan, it_explains_values_and_draws)
{
    command_result table = PCBASE("plan", "--seed", "3", "--pieces", "6", "--explain", QUICK);
    cr_assert(strstr(table.out, "\ngreedy") && strstr(table.out, "\nquad") &&
              strstr(table.out, "\nbest"));
    command_result value =
        PCBASE("plan", "--queue", "O", "--field", "XXXX__XXXX/XXXX__XXXX", "--value");
    cr_assert(strstr(value.out, "value 3842 "), "%s", value.out);
    const char *path = scratch_path("game.html");
    cr_assert_eq(PCBASE("plan", "--queue", "OOOOO", "--html", path, QUICK).status, 0);
    const char *page = scratch_read(path, NULL);
    cr_assert(strstr(page, "<polyline") && strstr(page, "double, all clear") &&
              strstr(page, "move 5,"));
}

Test(plan, bad_options_are_named)
{
    expect_bad_input(PCBASE("plan"), "--queue");
    expect_bad_input(PCBASE("plan", "--seed", "1", "--queue", "T"), "leave out --queue");
    expect_bad_input(PCBASE("plan", "--seed", "1", "--see", "1"), "at least 2");
    expect_bad_input(PCBASE("plan", "--seed", "1", "--beam", "3.000"), "whole number");
    expect_bad_input(PCBASE("plan", "--seed", "1", "--html", "-", "--json"), "needs a file");
    expect_bad_input(PCBASE("plan", "--seed", "1", "--weights", "hole=1"),
                     "unknown setting \"hole\"");
    expect_bad_input(PCBASE("plan", "--seed", "1", "--costs", "move=0"), "from 1 to");
    expect_bad_input(PCBASE("plan", "--seed", "1", "--strategy", "exact", "--horizon", "99"),
                     "at most 15");
    command_result result = PCBASE("plan", "--seed", "1");
    cr_assert(result.status == 1 && strstr(result.err, "pcbase build reach"));
}

Test(simulate, players_meet_the_same_seeds)
{
    const char *path = scratch_path("chart.svg");
    json_t *answer =
        PCBASE_JSON("simulate", "--games", "3", "--seed", "40", "--pieces", "20", QUICK,
                    "--compare", "best", "--compare", "greedy,beam=1", "--chart", path);
    const json_t *best = json_array_get(json_object_get(answer, "players"), 0);
    const json_t *greedy = json_array_get(json_object_get(answer, "players"), 1);
    double sum = 0, ends = 0;
    for (size_t i = 0; i < 3; i++) {
        json_int_t score = integer(json_array_get(json_object_get(best, "games"), i), "score");
        cr_assert_eq(score, score_of(PCBASE("plan", "--seed", scratch_printf("%zu", 40 + i),
                                            "--pieces", "20", QUICK, "--json")));
        sum += (double)score;
        ends += json_real_value(json_object_get(best, (const char *[]){"min", "median", "max"}[i]));
    }
    cr_assert_float_eq(sum, ends, 1e-6);
    cr_assert_gt(json_real_value(json_object_get(best, "min")),
                 json_real_value(json_object_get(greedy, "max")));
    cr_assert(strstr(scratch_read(path, NULL), ">greedy,beam=1<"));
    json_decref(answer);
}
