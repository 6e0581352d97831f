/* Exported rows are a batch, and a search without tables must answer it with the same rows. */
#include <criterion/criterion.h>
#include <unistd.h>

#include "tests/support/cases.h"
#include "tests/support/command.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"

#define SMALL "XXXX____XX/XXXX___XXX/XXXX__XXXX/XXXX___XXX"

static const char *built(const char *kind, const char *root)
{
    const char *spec = rooted_spec(kind, root, 4);
    command_result result = PCBASE("build", spec);
    cr_assert_eq(result.status, 0, "%s", result.err);
    return spec;
}

static case_table cases_of(command_result result)
{
    cr_assert_eq(result.status, 0, "%s", result.err);
    char *text = scratch_keep(strdup(result.out));
    bool quoted = false;
    for (char *at = text; *at; at++) {
        quoted ^= *at == '"';
        if (*at == ',' && !quoted)
            *at = '\t';
    }
    return cases_parse(text);
}

static void expect_same_column(command_result exported, const char *verb, const char *column,
                               size_t least_rows)
{
    case_table rows = cases_of(exported);
    case_table answers = cases_of(
        PCBASE_WITH_INPUT(exported.out, verb, "--batch", "-", "--tables", scratch_path("none")));
    cr_assert_geq(rows.rows, least_rows);
    cr_assert_eq(answers.rows, rows.rows);
    for (size_t row = 0; row < rows.rows; row++)
        if (strcmp(case_text(&rows, row, column), case_text(&answers, row, column)) != 0)
            cr_assert_fail("row %zu has another %s", row + 1, column);
}

Test(export_rows, reach)
{
    const char *spec = built("reach", SMALL);
    expect_same_column(PCBASE("export", "csv", spec, "--held", "t"), "potential", "reachable",
                       4000);
}

Test(export_rows, chance)
{
    const char *spec = built("chance", SMALL);
    expect_same_column(PCBASE("export", "csv", spec, "--to-go", "3"), "potential", "solved", 1016);
    expect_same_column(PCBASE("export", "csv", spec, "--bag", "SZ"), "potential", "solved", 250);
}

Test(export_rows, values)
{
    command_result rows = PCBASE("export", "csv", built("values", SMALL), "--bag", "ITO");
    expect_same_column(rows, "values", "solved", 250);
    expect_same_column(rows, "values", "points", 250);
}

/* Even a small one of these takes seconds to build. */
static command_result rows_of_full_table(const char *kind, const char *held, const char *bag)
{
    return PCBASE("export", "csv", kind, "--rules", "jstris", "--tables", full_tables_folder(),
                  "--held", held, "--bag", bag);
}

Test(export_rows, see7)
{
    command_result rows = rows_of_full_table("see7", "I", "IJLO");
    char *cut = scratch_keep(strndup(rows.out, 4000));
    *strrchr(cut, '\n') = '\0';
    rows.out = cut;
    expect_same_column(rows, "best", "solved", 30);
}

Test(export_rows, leftovers_sum_the_starts)
{
    case_table leftover = cases_of(rows_of_full_table("leftovers", "T", "IJLOSTZ"));
    uint64_t solved = 0;
    for (const char *bag = "IJLOSTZ"; *bag; bag++) {
        case_table starts = cases_of(rows_of_full_table("see7", "T", scratch_printf("%c", *bag)));
        for (size_t row = 0; row < starts.rows; row++)
            solved += case_number(&starts, row, "solved");
    }
    cr_expect_eq(case_number(&leftover, 0, "solved"), solved);
}

Test(export_rows, openers_have_the_starts_of_see7)
{
    case_table setups = cases_of(rows_of_full_table("openers", "T", "SZ"));
    case_table optimal = cases_of(rows_of_full_table("see7", "T", "SZ"));
    cr_assert_eq(setups.rows, optimal.rows);
    for (size_t row = 0; row < setups.rows; row++) {
        cr_assert_str_eq(case_text(&setups, row, "queue"), case_text(&optimal, row, "queue"));
        cr_assert_eq(case_number(&setups, row, "total"), case_number(&optimal, row, "total"));
    }
}

Test(export_rows, advice_has_each_hand_with_its_setup_s_chance)
{
    const char *kept = source_path("tests/schema/kept");
    case_table hands =
        cases_of(PCBASE("export", "csv", source_path("tests/schema/kept/advice.spec"), "--tables",
                        kept, "--held", "I", "--bag", "SZT"));
    cr_assert_eq(hands.rows, 24);
    size_t row = 0;
    while (row + 1 < hands.rows && !case_number(&hands, row, "solved"))
        row++;
    json_t *chance =
        PCBASE_JSON("potential", "--lines", "6", "--field", case_text(&hands, row, "setup"),
                    "--bag", "SZT", "--held", case_text(&hands, row, "kept"));
    cr_expect_gt(case_number(&hands, row, "solved"), 0);
    cr_expect_eq(json_integer_value(json_object_get(chance, "solved")),
                 (json_int_t)case_number(&hands, row, "solved"));
    json_decref(chance);
}

Test(export_rows, dpc)
{
    const char *tables = full_tables_folder();
    json_t *table = PCBASE_JSON("info", "dpc", "--tables", tables);
    case_table rows = cases_of(PCBASE("export", "csv", "dpc", "--tables", tables));
    cr_expect_eq((json_int_t)rows.rows, json_integer_value(json_object_get(table, "setups")));
    json_decref(table);
}

Test(export_rows, book)
{
    scratch_text("one.book", "[two lines]\ngoal = pc 2\n");
    const char *spec = scratch_text("one.spec", "kind = book\nbook = one.book\n");
    cr_assert_eq(PCBASE("build", spec).status, 0);
    json_t *chance = PCBASE_JSON("potential", "--lines", "2", "--bag", "IJLOSTZ", "--held", "-");
    case_table rows = cases_of(PCBASE("export", "csv", spec));
    cr_assert_eq(rows.rows, 2);
    cr_expect_eq((json_int_t)case_number(&rows, 0, "solved"),
                 json_integer_value(json_object_get(chance, "solved")));
    cr_expect_str_eq(case_text(&rows, 1, "mirrored"), "true");
    json_decref(chance);
}

Test(export_rows, gadgets)
{
    cr_assert_eq(PCBASE("build", "gadgets").status, 0);
    json_t *table = PCBASE_JSON("info", "gadgets");
    case_table rows = cases_of(PCBASE("export", "csv", "gadgets"));
    cr_expect_eq((json_int_t)rows.rows,
                 json_integer_value(json_object_get(table, "blocks")) +
                     json_integer_value(json_object_get(table, "platforms")));
    cr_expect_gt(strlen(case_text(&rows, 0, "drops")), 3);
    json_decref(table);
}

Test(export_rows, json_lines_have_the_cells_of_the_csv)
{
    const char *spec = built("chance", SMALL);
    case_table rows = cases_of(PCBASE("export", "csv", spec, "--bag", "T"));
    const char *line = PCBASE("export", "jsonl", spec, "--bag", "T").out;
    for (size_t row = 0; row < rows.rows; row++, line = strchr(line, '\n') + 1) {
        json_t *object = json_loads(line, JSON_DISABLE_EOF_CHECK, NULL);
        cr_assert_eq(json_object_size(object), rows.columns);
        cr_assert_str_eq(json_string_value(json_object_get(object, "field")),
                         case_text(&rows, row, "field"));
        cr_assert_eq((uint64_t)json_integer_value(json_object_get(object, "solved")),
                     case_number(&rows, row, "solved"));
        json_decref(object);
    }
    cr_expect_str_empty(line);
}

Test(export_rows, another_name_for_standard_output_does_not_replace_its_file)
{
    const char *spec = built("reach", SMALL), *same_file = scratch_path("same");
    cr_assert_eq(link(scratch_path(".stdout"), same_file), 0);
    const char *rows = PCBASE("export", "csv", spec, "--to-go", "3").out;
    cr_expect_str_eq(PCBASE("export", "csv", spec, "--to-go", "3", "-o", "/dev/stdout").out, rows);
    cr_expect_str_eq(scratch_read(same_file, NULL), rows);
}

Test(export_rows, names_what_is_wrong)
{
    const char *spec = built("reach", SMALL);
    json_t *table = PCBASE_JSON("info", spec);
    const char *path = json_string_value(json_object_get(table, "path"));
    expect_bad_input(PCBASE("export", "csv", path, "-o", path), "would replace the table");
    expect_bad_input(PCBASE("export", "csv", path, "--field", SMALL), "pcbase slice");
    expect_bad_input(PCBASE("export", "csv"), "name the table");
    cr_expect_not_null(strstr(PCBASE("export", "csv", path, "--to-go", "9").err, "has no row"));
    cr_expect_neq(PCBASE("export", "csv", "chance").status, 0);
    cr_expect_eq(PCBASE("export", "csv", path, "-o", "/dev/full").status, 1);
    json_decref(table);
}
