#include <criterion/criterion.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "game/support/bytes.h"
#include "tests/support/cases.h"
#include "tests/support/command.h"
#include "tests/support/scratch.h"

#define BATCH(input, ...) PCBASE_WITH_INPUT(input, "probe", "--batch", "-", ##__VA_ARGS__)

static void use_probe(void)
{
    command_use("tests/tools/framework/probe");
}

TestSuite(batch, .init = use_probe, .timeout = 60);

Test(batch, cells_override_the_command_line_and_results_replace_columns)
{
    command_result result = BATCH("id\tbag\tcells\tloud\trules\n"
                                  "a\tI\t99\tno\tsrs\n"
                                  "b\t\t99\t\t\n",
                                  "--bag", "L", "--loud", "--field", "XX________");
    cr_expect_eq(result.status, 0);
    cr_expect_str_eq(result.out,
                     "id\tbag\tcells\tloud\trules\tresidue\twas_loud\tsays\tlines\terror\n"
                     "a\tI\t2\tno\tsrs\t1\tfalse\t[]\t3\t\n"
                     "b\t\t2\t\ttetrio\t4\ttrue\t[]\t3\t\n");
    cr_expect_str_eq(result.err, "pcbase: not options, so carried through: id\n");
    cr_expect_str_eq(BATCH(result.out, "--bag", "L", "--loud", "--field", "XX________").out,
                     result.out);
}

Test(batch, a_bad_row_gets_an_error_and_the_rest_run)
{
    command_result result =
        BATCH("id\tbag\tcells\r\n\r\na\tQ\t99\r\nb\tI\t\textra\r\ntotal\r\nc\tJ\r\n");
    expect_bad_input(result, "3 of 4 rows got no answer; line 3: --bag: 'Q'");
    case_table rows = cases_parse(result.out);
    cr_assert_eq(rows.rows, 4);
    cr_expect_str_eq(case_text(&rows, 0, "cells"), "");
    cr_expect_eq(strncmp(case_text(&rows, 0, "error"), "bag: 'Q'", 8), 0);
    cr_expect_not_null(strstr(case_text(&rows, 1, "error"), "4 cells"));
    cr_expect_not_null(strstr(case_text(&rows, 2, "error"), "no option"));
    cr_expect_eq(case_number(&rows, 3, "residue"), 2);
}

Test(batch, a_stopped_row_is_graver_than_a_bad_one)
{
    command_result result = BATCH("bag,wait,time_limit\nQ\nI,5,0.01\n");
    cr_expect_eq(result.status, 1);
    cr_expect_not_null(strstr(result.err, "line 3: stopped"), "%s", result.err);
}

Test(batch, files_as_people_save_them_give_the_clean_result)
{
    static const char *const files[] = {
        "id,field,bag\na,XX________/XX________,IJ\n",
        "\xef\xbb\xbfid,field,bag\r\na,XX________/XX________,IJ\r\n",
        "id,field,bag\ra,XX________/XX________,IJ",
        "sep=;\nid;Field;BAG;;\n;;;;\na;XX________/XX________;IJ;;\n",
        "My setups, spring\n\n id | --field | bag\n a | xx......../xx........ | i j\n\n",
        "\"id\",\"field\",\"bag\"\n\"a\",\"XX________\r\nXX________\",\"I,J\"\n",
        "id\tfield\tbag\n\"a\tXX________/XX________\tIJ\nid\tfield\tbag\n",
        "\xef\xbb\xbfid,field,bag\na,XX________/XX________,IJ\n\xef\xbb\xbfid,field,bag\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        command_result result = BATCH(files[i], "--json");
        json_t *row = command_json(result);
        cr_expect_eq(json_integer_value(json_object_get(row, "cells")), 4, "%s", files[i]);
        cr_expect_eq(json_integer_value(json_object_get(row, "residue")), 3, "%s", files[i]);
        cr_expect_not_null(strchr(json_string_value(json_object_get(row, "id")), 'a'));
        cr_expect_str_eq(strchr(result.out, '\n'), "\n", "%s", files[i]);
        json_decref(row);
    }
}

Test(batch, boards_under_another_title_get_a_warning)
{
    const char *sheet = "Fumen,bag\nv115@9gD8DeF8CeG8BeH8CeC8JeAgH,I\n";
    cr_expect_not_null(strstr(BATCH(sheet).err, "from 'Fumen', name that column 'field'"));
    cr_expect_null(strstr(BATCH(sheet, "--field", "-").err, "empty board"));
    cr_expect_null(strstr(BATCH("fumen,field\nx,-\n").err, "empty board"));
    expect_bad_input(BATCH("fumen\nx\n"), "such as 'field'");
}

Test(batch, a_header_in_doubt_is_refused_before_any_answer)
{
    command_result result = BATCH("rule\tbag\nsrs\tI\n");
    expect_bad_input(result, "'rule' looks like a slip for 'rules'");
    cr_expect_str_eq(result.out, "");
    expect_bad_input(BATCH("bag,Bag\nI,J\n"), "twice");
    expect_bad_input(BATCH("XX________\tI\n"), "no header");
    expect_bad_input(BATCH(""), "empty");
    expect_bad_input(PCBASE("probe", "--batch", "absent.tsv"), "No such file");
    expect_bad_input(PCBASE("probe", "--batch",
                            scratch_bytes("wide",
                                          "\xff\xfe"
                                          "b\0a\0",
                                          6)),
                     "UTF-8");
    cr_expect_eq(BATCH("tag,says,bag\nx,y,I\n").status, 0);
}

Test(batch, users_text_stays_text)
{
    const char *input = "id,say,say\n=1+1,\"a,\"\"b\"\"\",'@c\n-3,-,caf\xe9\n";
    const char *out = BATCH(input).out;
    cr_expect_not_null(strstr(out, "\n'=1+1,\"a,\"\"b\"\"\",'@c,"), "%s", out);
    cr_expect_not_null(strstr(out, "\n-3,-,caf\xe9,"), "%s", out);
    out = BATCH(input, "--json").out;
    cr_expect_not_null(strstr(out, "\"id\":\"=1+1\""), "%s", out);
    cr_expect_not_null(strstr(out, "\"says\":[\"a,\\\"b\\\"\",\"@c\"]"), "%s", out);
    cr_expect_not_null(strstr(out, "caf\xef\xbf\xbd"), "%s", out);
}

Test(batch, a_long_file_keeps_its_order_and_a_long_line_is_refused)
{
    enum { ROWS = 20000 };
    byte_buffer text = {0};
    buffer_printf(&text, "id\tbag\r\n");
    for (int i = 0; i < ROWS; i++)
        buffer_printf(&text, "%d\t%c\r\n", i, "IJLOSTZ"[i % 7]);
    case_table rows = cases_parse(BATCH(buffer_text(&text)).out);
    cr_assert_eq(rows.rows, ROWS);
    size_t right = 0;
    for (size_t i = 0; i < ROWS; i += 97)
        right +=
            case_number(&rows, i, "id") == i && case_number(&rows, i, "residue") == 1u << i % 7;
    cr_expect_eq(right, ROWS / 97 + 1);
    memset(buffer_extend(&text, 2 << 20), 'x', 2 << 20);
    expect_bad_input(BATCH(buffer_text(&text)), "line 20002 is longer");
    buffer_free(&text);
}

Test(batch, a_pipe_is_answered_row_by_row)
{
    const char *path = scratch_path("questions");
    cr_assert_eq(mkfifo(path, 0600), 0);
    pid_t child = command_start("", (const char *const[]){"probe", "--batch", path, NULL});
    int pipe = open(path, O_WRONLY);
    cr_assert_eq(write(pipe, "bag\nZ\n", 6), 6);
    while (!strstr(scratch_read(scratch_path(".stdout"), NULL), "\t64\t"))
        usleep(5000);
    close(pipe);
    cr_expect_eq(command_wait(child).status, 0);
}
