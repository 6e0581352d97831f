#include "game/support/text_file.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"

Test(text, trimming_leaves_the_inside_alone)
{
    char padded[] = " \t a  b\r\n", blank[] = " \r\n";
    cr_expect_str_eq(text_trim(padded), "a  b");
    cr_expect_str_eq(text_trim(blank), "");
    cr_expect_eq(span_trim((text_span){" ab cd", 4}).length, 2);
}

static pc_status list_line(void *listed, char *line, int number, pc_error *error)
{
    buffer_printf(listed, "%d:%s;", number, line);
    return strcmp(line, "bad") ? PC_OK : FAIL(error, PC_ERR_LIMIT, "too bad");
}

static pc_status list_lines(void *listed, char *text, pc_error *error)
{
    return text_parse_lines(text, list_line, listed, error);
}

Test(text, every_line_ending_counts_once_and_a_failure_names_its_file_and_line)
{
    const char *path = scratch_text("lines.txt", "\xef\xbb\xbf one \r\n\r\n\ttwo\rbad\nunread");
    byte_buffer listed = {0};
    pc_error error;
    cr_expect_eq(text_file_parse(path, 100, list_lines, &listed, &error), PC_ERR_LIMIT);
    cr_expect_str_eq(buffer_text(&listed), "1:one;3:two;4:bad;");
    cr_expect_str_eq(error.message, scratch_printf("%s: line 4: too bad", path));
    buffer_free(&listed);
}

Test(text, an_empty_file_is_an_empty_text)
{
    byte_buffer listed = {0};
    pc_error error;
    MUST(text_file_parse(scratch_text("empty.txt", ""), 100, list_lines, &listed, &error));
    cr_expect_eq(listed.size, 0);
}

Test(error, a_message_is_one_line_of_utf8_whatever_it_quotes)
{
    pc_error error;
    error_set(&error, PC_ERR_INPUT, "\u00e9\n%.4s!", "\u958b\u5e55");
    cr_expect_str_eq(error.message, "\u00e9 \u958b?!");
}
