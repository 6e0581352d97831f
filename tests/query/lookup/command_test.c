/* `pcbase potential` against outside references. */
#include "tests/support/command.h"

#include "game/support/bytes.h"
#include "tests/support/cases.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"

#define BOX "XXXXXX____/XXXXXX____/XXXXXX____/XXXXXX____"

static void expect_reference_cases(const char *tables)
{
    case_table cases = cases_read("tests/cases/potential.tsv");
    byte_buffer questions = {0};
    for (size_t row = 0; row <= cases.rows; row++)
        for (size_t column = 1; column <= 5; column++)
            buffer_printf(&questions, "%s%c", cases.cells[row * cases.columns + column],
                          column < 5 ? '\t' : '\n');
    const char *input = buffer_text(&questions);
    case_table counts =
        cases_parse(PCBASE_WITH_INPUT(input, "potential", "--batch", "-", "--tables", tables).out);
    case_table indicators = cases_parse(PCBASE_WITH_INPUT(input, "potential", "--batch", "-",
                                                          "--tables", tables, "--reachable-only")
                                            .out);
    cr_assert(counts.rows == cases.rows && indicators.rows == cases.rows);
    for (size_t row = 0; row < cases.rows; row++) {
        uint64_t solved = case_number(&cases, row, "solved");
        cr_expect_eq(case_number(&counts, row, "solved"), solved, "%s",
                     case_text(&cases, row, "id"));
        cr_expect_eq(case_number(&counts, row, "total"), case_number(&cases, row, "total"));
        cr_expect_str_eq(case_text(&indicators, row, "reachable"), solved ? "true" : "false");
    }
    buffer_free(&questions);
}

static void expect_number(const json_t *answer, const char *key, json_int_t expected)
{
    cr_expect_eq(json_integer_value(json_object_get(answer, key)), expected, "%s", key);
}

Test(potential_command, gives_the_reference_cases_without_tables)
{
    expect_reference_cases(scratch_folder());
}

Test(potential_command, gives_the_reference_cases_from_full_tables)
{
    expect_reference_cases(full_tables_folder());
}

/* Published by TemariVirus/perfect-tetris. */
Test(potential_command, gives_the_published_two_line_total)
{
    json_t *answer = PCBASE_JSON("potential", "--rules", "srs", "--lines", "2", "--held", "-");
    expect_number(answer, "solved", 5148);
    cr_expect_eq(json_array_size(json_object_get(answer, "states")), 127);
    json_decref(answer);
}

Test(potential_command, gives_the_published_four_line_totals)
{
    const char *tables = full_tables_folder();
    json_t *unheld = PCBASE_JSON("potential", "--rules", "srs", "--tables", tables, "--held", "-");
    json_t *all = PCBASE_JSON("potential", "--rules", "srs", "--tables", tables);
    expect_number(unheld, "solved", 57576960);
    expect_number(unheld, "total", 57576960);
    expect_number(all, "solved", 196794376);
    expect_number(all, "total", 196862400);
    json_decref(unheld);
    json_decref(all);
}

Test(potential_command, full_tables_have_the_reference_sizes)
{
    static const struct {
        const char *rules;
        json_int_t boards, edges, states;
    } sizes[] = {{"jstris", 15185706, 109562993, 4002144313},
                 {"tetrio", 15243001, 109881634, 4012963128},
                 {"srs", 14213016, 102002086, 3781168514}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        json_t *about = PCBASE_JSON("verify", "reach", "--deep", "--rules", sizes[i].rules,
                                    "--tables", full_tables_folder());
        expect_number(about, "boards", sizes[i].boards);
        expect_number(about, "edges", sizes[i].edges);
        expect_number(about, "reachable_states", sizes[i].states);
        json_decref(about);
    }
}

Test(potential_command, draws_the_board_and_states_the_question)
{
    const char *out = PCBASE("potential", "--field", BOX, "--bag", "ijl", "--held", "t").out;
    cr_expect(
        strstr(out, "XXXXXX____\ntetrio, 4 lines, 4 to go, bag IJL, T held\nreachable: yes\n"),
        "%s", out);
    cr_expect(strstr(PCBASE("potential", "--field", BOX).out, "of 1016 states"));
}

Test(potential_command, a_slow_count_gives_the_indicator_first_and_names_the_build)
{
    command_result result =
        PCBASE("potential", "--bag", "IJL", "--held", "T", "--time-limit", "0.3");
    cr_expect_eq(result.status, 1);
    cr_expect(strstr(result.out, "reachable: yes") && !strstr(result.out, "solved"));
    cr_expect(strstr(result.err, "pcbase build chance --rules tetrio") &&
              strstr(result.err, "stopped"));
}

Test(potential_command, a_slow_spread_counts_its_reachable_states_first)
{
    const char *well = "XXXXXXX___/XXXXXXX___/XXXXXXX___/XXXXXXX___/XXXXXXXX__/XXXXXXXX__/"
                       "XXXXXXXX__/XXXXXXXX__/XXXXXXX___/XXXXXXX___/XXXXXXX___/XXXXXXX___";
    cr_assert_eq(PCBASE("build", rooted_spec("reach", well, 12)).status, 0);
    command_result result = PCBASE("potential", "--field", well, "--bag", "IJL");
    const char *told = strstr(result.out, "to go, bag IJL\nreachable: ");
    cr_assert(result.status == 0 && told && strstr(result.err, "counting live"), "%s", result.out);
    cr_expect_null(strstr(strstr(told, " states\n"), "reachable"));
}

Test(potential_command, a_damaged_table_is_an_error)
{
    scratch_text("tetrio.chance.pcdb", "damaged");
    command_result result = PCBASE("potential", "--field", BOX, "--bag", "IJL", "--held", "T");
    cr_expect_eq(result.status, 1);
    cr_expect(strstr(result.err, "tetrio.chance.pcdb"), "%s", result.err);
}
