#include <criterion/criterion.h>
#include <pty.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "tests/support/command.h"
#include "tests/support/scratch.h"
#include "tools/cli/percentage.h"

static void use_probe(void)
{
    command_use("tests/tools/framework/probe");
}

TestSuite(options, .init = use_probe, .timeout = 60);

Test(options, text_or_one_line_of_json)
{
    command_result text = PCBASE("probe", "--field=XXXXXX____");
    cr_expect_eq(text.status, 0);
    cr_expect_str_eq(text.out, "6 cells\n");
    cr_expect_str_eq(text.err, "");
    cr_expect_str_eq(PCBASE("probe", "--json", "-s", "a", "--say", "b", "--loud", "--held", "-",
                            "--bag", "ij", "--rules", "srs", "--memory", "1.5KiB")
                         .out,
                     "{\"rules\":\"srs\",\"lines\":4,\"memory\":1536,\"cells\":0,\"residue\":3,"
                     "\"in_hold\":7,\"was_loud\":true,\"says\":[\"a\",\"b\"]}\n");
}

Test(options, bad_input_names_its_cause)
{
    expect_bad_input(PCBASE("prob"), "did you mean probe?");
    expect_bad_input(PCBASE("probe", "--rule", "srs"), "did you mean --rules?");
    expect_bad_input(PCBASE("probe", "--fie", "-"), "no option --fie");
    expect_bad_input(PCBASE("probe", "-bag", "I"), "--bag with two dashes");
    expect_bad_input(PCBASE("probe", "-x"), "no option -x");
    expect_bad_input(PCBASE("probe", "--loud=1"), "--loud takes no value");
    expect_bad_input(PCBASE("probe", "--bag"), "--bag needs a value");
    expect_bad_input(PCBASE("probe", "--field", "--bag", "I"), "--field needs a value");
    expect_bad_input(PCBASE("probe", "--bag", "I", "--bag", "J"), "given twice");
    expect_bad_input(PCBASE("probe", "IJL"), "'IJL' belongs to no option");
    expect_bad_input(PCBASE("probe", "--lines", ""), "from 1 to 12");
    expect_bad_input(PCBASE("probe", "--lines", "4.5"), "not '4.5'");
    expect_bad_input(PCBASE("probe", "--lines", "4.000"), "not '4.000'");
    cr_expect_str_eq(PCBASE("probe", "--lines", "4.0", "--threads", "1E+00").out, "0 cells\n");
    cr_expect_str_eq(PCBASE("probe", "--lines", "4.0E0").out, "0 cells\n");
    expect_bad_input(PCBASE("probe", "--time-limit", "nan"), "--time-limit");
    expect_bad_input(PCBASE("probe", "--memory", "512"), "such as 512M");
    expect_bad_input(PCBASE("probe", "--held", "TI"), "--held: 'TI' is not one piece");
    expect_bad_input(PCBASE("probe", "--field", "absent.txt"), "No such file");
}

Test(options, the_words_of_other_tools_get_a_pointer)
{
    expect_bad_input(PCBASE("probe", "-t", "v115@vhAAgH"), "no option -t; did you mean --field?");
    expect_bad_input(PCBASE("probe", "-fp", "field.txt"), "no option -fp; did you mean --field?");
    expect_bad_input(PCBASE("probe", "--kicks", "srs"), "did you mean --rules?");
    expect_bad_input(PCBASE("probe", "-p", "*p4"), "no option -p; see");
    expect_bad_input(PCBASE("probe", "v115@vhAAgH"), "a board goes after --field");
    expect_bad_input(PCBASE("probe", "--rules", "tetr.io"), "no such file: use tetrio,");
    expect_bad_input(PCBASE("probe", "--field", "XXXX____XX,XXXX___XXX"), "join rows with /");
    command_use("pcbase");
    expect_bad_input(PCBASE("cover", "-t", "v115@vhAAgH"), "did you mean --fumen?");
    expect_bad_input(PCBASE("solve", "--queue", "TI", "--hold", "T"), "goes after --held");
    expect_bad_input(PCBASE("show", "--rules", "srs"), "no option --rules; see");
}

Test(options, a_tables_folder_that_is_not_there_is_named)
{
    command_result result = PCBASE("probe", "--tables", scratch_path("slip"));
    cr_expect_eq(result.status, 0);
    cr_expect_not_null(strstr(result.err, "slip, so no tables are used"), "%s", result.err);
    cr_expect_str_eq(PCBASE("probe", "--tables", scratch_folder()).err, "");
}

Test(options, rounding_never_makes_a_chance_look_certain)
{
    const uint64_t most = (UINT64_C(1) << 53) - 1;
    cr_expect_str_eq(scratch_printf("%.2f %.2f %.2f %.2f %.2f", shown_percent(0, most),
                                    shown_percent(1, most), shown_percent(514, 840),
                                    shown_percent(most - 1, most), shown_percent(most, most)),
                     "0.00 0.01 61.19 99.99 100.00");
}

Test(options, every_verb_of_the_command_has_help_with_an_example)
{
    command_use("pcbase");
    json_t *help = PCBASE_JSON("--help"), *verb;
    size_t index;
    json_array_foreach(json_object_get(help, "verbs"), index, verb)
    {
        const char *name = json_string_value(json_object_get(verb, "name"));
        command_result result = PCBASE(name, "--help");
        cr_expect_eq(result.status, 0);
        const char *example = strstr(result.out, "Example:");
        cr_assert_not_null(example);
        cr_expect_not_null(strstr(example, scratch_printf("pcbase %s", name)), "%s", example);
    }
    json_decref(help);
    cr_expect_str_eq(PCBASE("--version").out, "pcbase " PCBASE_VERSION "\n");
}

Test(options, a_time_limit_is_a_failure_and_not_an_answer)
{
    command_result result = PCBASE("probe", "--wait", "5", "--time-limit", "0.01", "--json");
    cr_expect_eq(result.status, 1);
    cr_expect_str_eq(result.out, "");
    cr_expect_not_null(strstr(result.err, "time limit"));
}

static command_result interrupt_after(pid_t child, const char *words)
{
    while (!strstr(scratch_read(scratch_path(".stderr"), NULL), words))
        usleep(10000);
    kill(child, SIGINT);
    return command_wait(child);
}

Test(options, long_work_reports_in_plain_lines_and_stops_on_ctrl_c)
{
    pid_t child = command_start("", (const char *const[]){"probe", "--wait", "20", NULL});
    command_result result = interrupt_after(child, " left\n");
    cr_expect_eq(result.status, 1);
    cr_expect_str_eq(result.out, "");
    cr_expect_not_null(strstr(result.err, "lingering: "));
    cr_expect_not_null(strstr(result.err, "cancelled"));
    cr_expect_null(strpbrk(result.err, "\r\033"));
}

Test(options, a_terminal_gets_a_bar)
{
    int screen, keyboard;
    char name[256], shown[1 << 14] = "";
    cr_assert_eq(openpty(&screen, &keyboard, name, NULL, NULL), 0);
    cr_assert_eq(symlink(name, scratch_path(".stderr")), 0);
    setenv("TERM", "xterm", 1);
    pid_t child = command_start("", (const char *const[]){"probe", "--wait", "20", NULL});
    for (size_t size = 0; !strstr(shown, " left\033[K\r");) {
        ssize_t got = read(screen, shown + size, sizeof shown - 1 - size);
        cr_assert_gt(got, 0);
        size += (size_t)got;
    }
    kill(child, SIGINT);
    unlink(scratch_path(".stderr"));
    scratch_text(".stderr", "");
    cr_expect_eq(command_wait(child).status, 1);
    cr_expect_not_null(strstr(shown, "lingering ["));
}

static void expect_one_complaint_of_a_full_disk(const char *const *arguments)
{
    unlink(scratch_path(".stdout"));
    cr_assert_eq(symlink("/dev/full", scratch_path(".stdout")), 0);
    pid_t child = command_start("", arguments);
    unlink(scratch_path(".stdout"));
    scratch_text(".stdout", "");
    command_result result = command_wait(child);
    cr_expect_eq(result.status, 1);
    const char *complaint = strstr(result.err, "cannot write");
    cr_expect(complaint && !strstr(complaint + 1, "cannot write"), "%s", result.err);
}

Test(options, an_answer_that_cannot_be_written_is_a_failure)
{
    expect_one_complaint_of_a_full_disk((const char *const[]){"probe", NULL});
    command_use("pcbase");
    expect_one_complaint_of_a_full_disk((const char *const[]){"paths", "--field", "XXXXXX____",
                                                              "--lines", "1", "--pattern", "I",
                                                              "--format", "csv", NULL});
}
