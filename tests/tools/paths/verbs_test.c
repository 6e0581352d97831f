#include <criterion/criterion.h>
#include <stdlib.h>
#include <unistd.h>

#include "game/notation/field/fumen.h"
#include "tests/support/cases.h"
#include "tests/support/command.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"

#define PCO "XXXX____XX/XXXX___XXX/XXXX__XXXX/XXXX___XXX"
#define PATHS_OF_PCO "paths", "--rules", "srs", "--field", PCO, "--pattern"
#define BOX "v115@vhF2OJzkBifB9tB0sBXjB"
#define TKI "v115@vhFRQJKpBTtBvsBUmBFqB"

static json_int_t number_in(const json_t *object, const char *key)
{
    cr_assert(json_is_integer(json_object_get(object, key)), "%s", key);
    return json_integer_value(json_object_get(object, key));
}

static size_t count_of(const char *text, const char *part)
{
    size_t count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part))
        count++;
    return count;
}

static const char *output_of(command_result result)
{
    cr_assert_eq(result.status, 0, "%s", result.err);
    return result.out;
}

/* A batch of the cases' first columns, which ask the questions. */
static const char *questions_of(const case_table *cases, size_t columns)
{
    byte_buffer text = {0};
    for (size_t row = 0; row <= cases->rows; row++)
        for (size_t i = 0; i < columns; i++)
            buffer_printf(&text, "%s%c", cases->cells[row * cases->columns + i],
                          i + 1 < columns ? '\t' : '\n');
    const char *path = scratch_text("questions.tsv", buffer_text(&text));
    buffer_free(&text);
    return path;
}

static void expect_same(const case_table *cases, const case_table *answers, const char *column)
{
    cr_assert_eq(answers->rows, cases->rows);
    for (size_t row = 0; row < cases->rows; row++)
        cr_expect_str_eq(case_text(answers, row, column), case_text(cases, row, column), "%s of %s",
                         column, case_text(cases, row, "id"));
}

static void expect_every_case(const char *tables)
{
    case_table cases = cases_read("tests/cases/path.tsv");
    case_table answers = cases_parse(
        output_of(PCBASE("paths", "--tables", tables, "--batch", questions_of(&cases, 6))));
    static const char *const columns[] = {"unique", "minimal", "csv_solved", "csv_rows", "saves"};
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        expect_same(&cases, &answers, columns[i]);
    cases = cases_read("tests/cases/cover.tsv");
    answers = cases_parse(
        output_of(PCBASE("cover", "--tables", tables, "--batch", questions_of(&cases, 6))));
    expect_same(&cases, &answers, "covered");
    expect_same(&cases, &answers, "total");
}

Test(paths_verb, every_case_without_tables_and_with_a_rooted_one)
{
    expect_every_case(scratch_folder());
    const char *spec = scratch_text("pco.spec", "kind = reach\nlines = 4\nroot = " PCO "\n");
    output_of(PCBASE("build", spec, "--rules", "srs"));
    expect_every_case(scratch_folder());
}

Test(paths_verb, every_case_with_the_full_tables)
{
    expect_every_case(full_tables_folder());
}

Test(paths_verb, every_known_smallest_set_is_proved)
{
    case_table cases = cases_read("tests/cases/path.tsv");
    for (size_t row = 0; row < cases.rows; row++) {
        if (strcmp(case_text(&cases, row, "strict_minimal"), "-") == 0)
            continue;
        json_t *answer = PCBASE_JSON(
            "paths", "--smallest", "--rules", case_text(&cases, row, "rules"), "--hold",
            case_text(&cases, row, "hold"), "--lines", case_text(&cases, row, "lines"), "--field",
            case_text(&cases, row, "field"), "--pattern", case_text(&cases, row, "pattern"));
        uint64_t smallest = case_number(&cases, row, "strict_minimal");
        cr_expect_eq((uint64_t)number_in(answer, "strict_minimal"), smallest);
        cr_expect_eq(json_array_size(json_object_get(answer, "solutions")), smallest);
        cr_expect(json_is_true(json_object_get(answer, "proved")));
        json_decref(answer);
    }
}

Test(paths_verb, an_unproved_set_says_so)
{
    const char *text = output_of(PCBASE("paths", "--field",
                                        "XXXXXX____/XXXXXX____/XXXXXX____/XXXXXX____/XXXXXX____",
                                        "--pattern", "*p6", "--smallest", "--solver-time", "0"));
    cr_assert(strstr(text, "not proved"));
}

Test(paths_verb, the_pattern_csv_repeats_cut_queues)
{
    const char *text = output_of(PCBASE(PATHS_OF_PCO, "*!", "-k", "pattern"));
    cr_assert_eq(strstr(text, "ツモ,対応地形数,使用ミノ,未使用ミノ,テト譜\n"), text);
    cr_assert_eq(count_of(text, "\n"), 1 + 5040);
    cr_assert_eq(count_of(text, ",0,,,\n"), 5040 - 3084);
    cr_assert_eq(count_of(text, "\nSTLZ,1,TSZ,L,v115@9gD8BtR4F8wwR4G8xwH8wwBtC8JeAgW"), 6);
    cr_assert(
        strstr(output_of(PCBASE(PATHS_OF_PCO, "TSZ", "-k", "pattern")), "\nTSZ,2,TSZ,,v115@"));
}

Test(paths_verb, the_solution_csv_can_be_piped)
{
    command_result result =
        PCBASE("paths", "--rules", "srs", "--field", "v115@BhF8CeG8BeH8CeG8JeAgWDAqedBA",
               "--pattern", "*p4", "--format", "csv", "-k", "solution", "-o", "-");
    cr_assert_eq(strstr(output_of(result), "テト譜,使用ミノ,対応ツモ数 (対地形&パターン),"),
                 result.out);
    cr_assert_eq(count_of(result.out, "\n"), 1 + 18);
    cr_assert_eq(count_of(result.out, "\nhttp://fumen.zui.jp/?v115@"), 18);
    cr_assert(strstr(result.out, ",JSZ,2,2,48,ZJS;ZSJ,ZJS;ZSJ,"));
}

Test(paths_verb, a_full_row_stays_where_it_was)
{
    const char *text = output_of(PCBASE("paths", "--rules", "srs", "--field",
                                        "XXXXX_____/XXXXXXXXXX/XXXXX_____/XXXX______", "--pattern",
                                        "*p5", "--format", "fumens"));
    cr_assert_eq(count_of(text, "\n"), 29);
    for (const char *line = text; *line; line = strchr(line, '\n') + 1) {
        fumen decoded;
        const char *one = scratch_printf("%.*s", (int)strcspn(line, "\n"), line);
        cr_assert_eq(fumen_decode(one, &decoded, NULL), PC_OK);
        cr_assert_eq(board_row(picture_colour_cells(&decoded.pages->field, COLOUR_GREY), 2),
                     FULL_ROW);
        fumen_free(&decoded);
    }
}

Test(paths_verb, two_solutions_with_one_picture_keep_their_tiles)
{
    json_t *answer = PCBASE_JSON("paths", "--field", "XXXXXX____/XXXXXX____/XXXXXX____/XXXXXX____",
                                 "--pattern", "IIII");
    const json_t *solutions = json_object_get(answer, "solutions");
    const json_t *a = json_array_get(solutions, 0), *b = json_array_get(solutions, 1);
    cr_assert_eq(number_in(answer, "unique"), 2);
    cr_assert(json_equal(json_object_get(a, "fumen"), json_object_get(b, "fumen")));
    cr_assert(!json_equal(json_object_get(a, "tiles"), json_object_get(b, "tiles")));
    json_decref(answer);
}

Test(paths_verb, split_fumens_of_a_board_with_a_full_row_cover_what_it_solves)
{
    const char *field = "v115@7gR4B8DewwR4D8BtywE8AeBtH8AeE8JeAgH", *pattern = "[^SZ]!,*p2";
    const char *path = scratch_path("solutions.txt");
    json_t *paths = PCBASE_JSON("paths", "--rules", "srs", "--lines", "6", "--field", field,
                                "--pattern", pattern, "--split", "-o", path);
    json_t *cover = PCBASE_JSON("cover", "--rules", "srs", "--fumen", path, "--pattern", pattern);
    cr_assert(number_in(paths, "unique") == 26 && number_in(paths, "minimal") == 7);
    cr_assert_eq(json_array_size(json_object_get(cover, "setups")), 26);
    cr_assert_eq(number_in(cover, "covered"), number_in(paths, "csv_solved"));
    json_decref(paths);
    json_decref(cover);
}

Test(paths_verb, saves_agree_with_percent)
{
    static const char *const saves[] = {"T", "T,O", "LJ||^S", "!T", "T&&O"};
    for (size_t i = 0; i < 2 * COUNT_OF(saves); i++) {
        const char *undealt = i % 2 ? "ignore" : "count";
        json_t *paths =
            PCBASE_JSON(PATHS_OF_PCO, "[TIJ]p2,*p2", "--save", saves[i / 2], "--undealt", undealt);
        json_t *percent = PCBASE_JSON("percent", "--rules", "srs", "--field", PCO, "--pattern",
                                      "[TIJ]p2,*p2", "--save", saves[i / 2], "--undealt", undealt);
        cr_expect_eq(number_in(paths, "solved"), number_in(percent, "saved"), "%s", saves[i / 2]);
        json_decref(paths);
        json_decref(percent);
    }
}

Test(paths_verb, the_page_has_a_picture_for_each_and_escapes_the_pattern)
{
    const char *path = scratch_path("page.html");
    output_of(PCBASE(PATHS_OF_PCO, "*p4 # <b>", "--list", "minimal", "-o", path));
    const char *page = scratch_read(path, NULL);
    cr_assert_eq(count_of(page, "<figure"), 16);
    cr_assert(strstr(page, "&lt;b&gt;"));
}

Test(paths_verb, contradictions_are_refused)
{
    expect_bad_input(PCBASE(PATHS_OF_PCO, "*p2"), "3");
    expect_bad_input(PCBASE(PATHS_OF_PCO, "*p4", "--priority"), "here, only in cover;");
    expect_bad_input(PCBASE(PATHS_OF_PCO, "*p4", "--format", "html", "-k", "pattern"), "--key");
    expect_bad_input(PCBASE(PATHS_OF_PCO, "*p4", "--format", "csv", "--json"), "--output");
    expect_bad_input(PCBASE(PATHS_OF_PCO, "*p4", "-o", "paths.doc"), "--format");
    expect_bad_input(PCBASE(PATHS_OF_PCO, "*p4", "--solver-time", "1"), "--smallest");
    expect_bad_input(PCBASE("paths", "--pattern", "*p7,*p4"), "at most");
}

Test(paths_verb, a_misleading_name_or_an_empty_file_is_named)
{
    command_result result =
        PCBASE(PATHS_OF_PCO, "*p4", "--format", "csv", "-o", scratch_path("paths.html"));
    cr_assert(result.status == 0 && strstr(result.err, "csv format"), "%s", result.err);
    expect_bad_input(PCBASE("cover", scratch_text("none.txt", "\n"), "--pattern", "*"), "is empty");
}

Test(paths_verb, a_stopped_search_writes_nothing)
{
    const char *path = scratch_path("paths.csv");
    command_result result =
        PCBASE("paths", "--pattern", "IJLOSTZ,*p4", "--time-limit", "0.02", "-o", path);
    cr_assert(result.status == 1 && strstr(result.err, "stopped") && !*result.out);
    result = PCBASE(PATHS_OF_PCO, "*!,*!,*!", "-o", path);
    cr_assert(result.status == 1 && strstr(result.err, "memory cap"));
    cr_assert_neq(access(path, F_OK), 0);
}

Test(cover_verb, a_mirror_turns_the_grey_cells_too)
{
    const char *text = output_of(PCBASE("cover", "--rules", "srs", "--mirror", "--pattern", "*!",
                                        "v115@HhA8IeA8IeB8ReRQJvhDUGJvMJTNJ+DJ"));
    cr_assert_eq(count_of(text, "[624/5040]"), 2);
    cr_assert(strstr(text, "OR  = 19.76 % [996/5040]\nAND = 5.00 % [252/5040]\n"));
}

Test(cover_verb, priority_gives_each_queue_to_one_setup)
{
    const char *text = output_of(PCBASE("cover", "--rules", "srs", "--priority", "--pattern", "*!",
                                        "--format", "csv", (FUMEN_VIEWER BOX), TKI));
    cr_assert_eq(strstr(text, "sequence," BOX "," TKI "\nTILJSZO,"), text);
    cr_assert_eq(count_of(text, ",O,X\n"), 1624);
    cr_assert_eq(count_of(text, ",X,O\n"), 3532 - 1624);
    cr_assert_eq(count_of(text, ",X,X\n"), 5040 - 3532);
}

Test(cover_verb, sorts_or_adds_up)
{
    const char *text = output_of(
        PCBASE("cover", "--rules", "srs", "--pattern", "*!", "--sort", "success", BOX, TKI));
    cr_assert_lt(strstr(text, TKI), strstr(text, BOX));
    text = output_of(PCBASE("cover", "--rules", "srs", "--pattern", "*!", "--accum", BOX, TKI));
    cr_assert(strstr(text, "[2072/5040] (accum. OR=3532, AND=164)"));
}

Test(cover_verb, reads_a_file_as_people_save_it)
{
    const char *path =
        scratch_text("setups.txt", "\xef\xbb\xbfMy setups\r\n\r\n# v115@vhAAgH\r\n"
                                   "v115@vhF2OJzkB?\r\nifB9tB0sBXjB\r\n" TKI " # TKI\r\n");
    json_t *answer = PCBASE_JSON("cover", "--rules", "srs", "--pattern", "*!", "--fumen", path);
    cr_assert_eq(json_array_size(json_object_get(answer, "setups")), 2);
    cr_assert_eq(number_in(answer, "covered"), 3532);
    json_decref(answer);
}

Test(cover_verb, reads_a_spreadsheet_with_cells_on_both_sides)
{
    const char *path = scratch_text("setups.csv", "id,fumen,name,note\r\n1," BOX ",Box,\"a, b\"\r\n"
                                                  "2;" TKI ";TKI 3;\r\n");
    json_t *answer = PCBASE_JSON("cover", "--rules", "srs", "--pattern", "*!", path);
    cr_assert_eq(number_in(answer, "covered"), 3532);
    json_decref(answer);
    expect_bad_input(PCBASE("cover", "--pattern", "*!", (BOX ",115@vhAAgH")), "'115@");
    expect_bad_input(PCBASE("cover", "--pattern", "*!", (BOX ",Box\nifB9tB0sBXjB")), "'ifB9");
}

Test(cover_verb, bad_options_are_refused)
{
    expect_bad_input(PCBASE("cover", "--pattern", "*!"), "--fumen");
    expect_bad_input(PCBASE("cover", "--pattern", "*!", "v115@vhF2OJzkB ifB9tB0sBXjB"), "'ifB9");
    expect_bad_input(PCBASE("cover", "--pattern", "*!", BOX, "--mode", "5L"), "--mode");
    expect_bad_input(PCBASE("cover", "--pattern", "*!", BOX, "--drop", "180"), "--rules");
    expect_bad_input(PCBASE("cover", "--pattern", "*!", BOX, "v115@vh!"), "setup 2");
    expect_bad_input(PCBASE("cover", "--pattern", "*!", BOX, "--rules", "hard", "--drop", "tsd"),
                     "no soft drop");
}
