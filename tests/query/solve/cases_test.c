/* The command against solution-finder's counts, and the public reports that concern it. */
#include "game/support/bytes.h"
#include "tests/support/cases.h"
#include "tests/support/command.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"

#define PCO_7 "v115@9gD8DeF8CeG8BeH8CeC8JeAgH"
#define PCO "XXX_____XX/XXX____XXX/XXX___XXXX/XXX____XXX"

static const char *questions_of(const case_table *cases)
{
    static const char *const columns[] = {"rules", "hold", "lines", "field", "pattern"};
    byte_buffer text = {0};
    for (size_t line = 0; line <= cases->rows; line++)
        for (size_t i = 0; i < COUNT_OF(columns); i++)
            buffer_printf(&text, "%s%c", line ? case_text(cases, line - 1, columns[i]) : columns[i],
                          i + 1 < COUNT_OF(columns) ? '\t' : '\n');
    const char *kept = scratch_printf("%s", buffer_text(&text));
    buffer_free(&text);
    return kept;
}

static void expect_percent_cases(const char *tables)
{
    case_table cases = cases_read("tests/cases/percent.tsv");
    command_result result =
        PCBASE_WITH_INPUT(questions_of(&cases), "percent", "--batch", "-", "--tables", tables);
    cr_assert_eq(result.status, 0, "%s", result.err);
    case_table answers = cases_parse(result.out);
    cr_assert(answers.rows == cases.rows && cases.rows > 0);
    for (size_t row = 0; row < cases.rows; row++)
        cr_expect(case_number(&answers, row, "solved") == case_number(&cases, row, "solved") &&
                      case_number(&answers, row, "total") == case_number(&cases, row, "total"),
                  "%s", case_text(&cases, row, "id"));
}

/* solution-finder's `-k pattern` CSV has a row for each queue before the cut, and no bag. */
static void expect_save_cases(const char *tables)
{
    case_table cases = cases_read("tests/cases/path.tsv");
    command_result result = PCBASE_WITH_INPUT(questions_of(&cases), "saves", "--batch", "-",
                                              "--undealt", "ignore", "--json", "--tables", tables);
    cr_assert_eq(result.status, 0, "%s", result.err);
    const char *line = result.out;
    for (size_t row = 0; row < cases.rows; row++, line = strchr(line, '\n') + 1) {
        json_t *answer = json_loads(line, JSON_DISABLE_EOF_CHECK, NULL);
        const json_t *saves = json_object_get(answer, "saves");
        bool weighed = json_object_get(answer, "total_weight");
        uint64_t total = json_integer_value(json_object_get(answer, "total"));
        cr_assert_gt(total, 0);
        uint64_t repeats = weighed ? 1 : case_number(&cases, row, "csv_rows") / total;
        for (const char *piece = "TILJSZO"; *piece; piece++) {
            const char *listed = strchr(case_text(&cases, row, "saves"), *piece);
            const char *key = scratch_printf("%c%s", *piece, weighed ? "_weight" : "");
            cr_expect_eq(repeats * json_integer_value(json_object_get(saves, key)),
                         listed ? strtoull(listed + 2, NULL, 10) : 0, "%s, %c",
                         case_text(&cases, row, "id"), *piece);
        }
        json_decref(answer);
    }
}

Test(cases, without_tables)
{
    expect_percent_cases(scratch_folder());
    expect_save_cases(scratch_folder());
}

Test(cases, with_rooted_tables)
{
    static const char *const roots[] = {PCO, "XXXX______/XXXX______/XXXX______/XXXX______"};
    for (size_t i = 0; i < COUNT_OF(roots); i++) {
        command_result built =
            PCBASE("build", rooted_spec("chance", roots[i], 4), "--rules", "srs", "--threads", "1");
        cr_assert_eq(built.status, 0, "%s", built.err);
    }
    expect_percent_cases(scratch_folder());
    expect_save_cases(scratch_folder());
    /* With too little memory for a search, only the table can answer. */
    for (int use_table = 0; use_table < 2; use_table++) {
        command_result result = PCBASE("percent", "--rules", "srs", "--field", roots[1],
                                       "--pattern", "[IOT]p3,*p4", "--threads", "1", "--memory",
                                       "200K", "--tables", use_table ? scratch_folder() : "");
        cr_expect_eq(result.status, !use_table, "%s", result.err);
    }
}

static command_result ask_percent(const char *field, const char *pattern, const char *listed,
                                  const char *memory, const char *tables)
{
    return PCBASE("percent", "--json", "--field", field, "--pattern", pattern, "--depth", listed,
                  "--failing", listed, "--threads", "1", "--memory", memory, "--tables", tables);
}

Test(cases, stored_counts_answer_whole_deals_with_seven_to_go)
{
    static const char field[] = "XX________/XX________/XXXX______/XXXX______";
    static const struct {
        const char *pattern;
        bool is_a_deal;
    } asked[] = {{"T,*p7", true},       {"S,[SZ]!,*p7", true},  {"[IOT]!,*p7", true},
                 {"[SZLJ]!,*p5", true}, {"[IOT]p2,*p6", false}, {"T,*p6", false},
                 {"[TI],*p7", false},   {"T,*p6,*", false},     {"T,*p7;T,T,[^T]!", false}};
    cr_assert_eq(PCBASE("build", rooted_spec("chance", field, 4), "--threads", "1").status, 0);
    for (size_t i = 0; i < COUNT_OF(asked); i++) {
        const char *pattern = asked[i].pattern;
        for (const char *const *listed = (const char *const[]){"0", "2", NULL}; *listed; listed++) {
            command_result live = ask_percent(field, pattern, *listed, "1G", "");
            cr_assert_eq(live.status, 0, "%s", live.err);
            cr_expect_str_eq(ask_percent(field, pattern, *listed, "1G", scratch_folder()).out,
                             live.out);
        }
        /* With too little memory for a search, only the table can answer. */
        cr_expect_eq(ask_percent(field, pattern, "0", "100K", scratch_folder()).status,
                     !asked[i].is_a_deal, "%s", pattern);
    }
}

Test(cases, with_full_tables)
{
    const char *tables = full_tables_folder();
    expect_percent_cases(tables);
    expect_save_cases(tables);
}

static void expect_rate(const char *rules, const char *field, const char *pattern, const char *rate)
{
    command_result result =
        PCBASE("percent", "--rules", rules, "--field", field, "--pattern", pattern);
    cr_expect_not_null(strstr(result.out, scratch_printf("(%s)\n", rate)), "%s%s", result.out,
                       result.err);
}

Test(reports, orders_outside_the_pattern_do_not_count)
{
    expect_rate("srs", "_________X/________XX/XX____XXXX/XX___XXXXX", "[JI]!,[SZTOL]!", "240/240");
}

Test(reports, a_pattern_longer_than_needed_is_cut)
{
    expect_rate("srs", PCO_7, "*!", "514/840");
}

Test(reports, a_tall_narrow_board_is_answered)
{
    expect_rate("srs",
                "XXXX___XXX/XXXX___XXX/XXX_____XX/XXXX___XXX/XXXX___XXX/XXXX___XXX/XXXX___XXX/"
                "XXXX___XXX/XXXXXX_XXX/XXXXXX_XXX",
                "*!", "5040/5040");
}

Test(reports, a_full_row_above_a_gap_stays_in_the_picture)
{
    static const char field[] = "XXXXX_____/XXXXXXXXXX/XXXXX_____/XXXX______";
    expect_rate("srs", field, "*p5", "1450/2520");
    json_t *answer = PCBASE_JSON("solve", "--field", field, "--queue", "TILJO");
    const char *picture = json_string_value(json_object_get(answer, "picture"));
    cr_assert_not_null(picture);
    cr_expect_eq(strncmp(picture + 10, "/XXXXXXXXXX/", 12), 0, "%s", picture);
    json_decref(answer);
}

Test(reports, a_plus_in_a_link_is_data)
{
    expect_rate("srs", "https://fumen.zui.jp/?v115@9gF8DeF8CeG8BeH8CeA8JeAgWEAa+VWC", "*p4",
                "514/840");
}

Test(reports, half_turns_differ_between_games)
{
    static const char only_180[] = "XXXX____XX/XXXX____XX/XXXXX_X_XX/XXXXXXX__X";
    expect_rate("srs", only_180, "*p4", "0/840");
    expect_rate("jstris", only_180, "*p4", "102/840");
    expect_rate("srs", PCO, "I,*p4", "711/840");
    expect_rate("jstris", PCO, "I,*p4", "717/840");
}

Test(reports, kick_files_are_obeyed)
{
    expect_rate(shared_path("public/kicks/nullpomino180.properties"), PCO, "I,*p4", "724/840");
    const char *no_kicks = shared_path("public/kicks/nokicks.properties");
    expect_rate(no_kicks, PCO, "I,*p4", "487/840");
    /* solution-finder ignores the file's half turns unless it is given `-d 180`. */
    char *text = scratch_read(no_kicks, NULL);
    for (char *dot = text; (dot = strchr(dot + 1, '.'));)
        if (dot[3] == '=' && strstr("NSN EWE", scratch_printf("%.2s", dot + 1)))
            dot[-1] = '#';
    expect_rate(scratch_text("quarters.properties", text), PCO, "I,*p4", "485/840");
}

Test(reports, a_trainer_can_tell_unsolvable_puzzles)
{
    json_t *none = PCBASE_JSON("solve", "--rules", "srs", "--field", PCO_7, "--queue", "OIZS");
    json_t *one = PCBASE_JSON("solve", "--rules", "srs", "--field", PCO_7, "--queue", "OJZS");
    cr_expect(json_is_false(json_object_get(none, "solved")));
    cr_expect(json_is_true(json_object_get(one, "solved")));
    cr_expect_eq(json_array_size(json_object_get(one, "moves")), 3);
    json_decref(none);
    json_decref(one);
}
