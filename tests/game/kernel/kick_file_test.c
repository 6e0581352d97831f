#include "game/notation/kick_file.h"

#include <ctype.h>

#include "game/shipped.h"
#include "tests/support/cases.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"

static rule_set loaded(const char *name_or_path)
{
    rule_set rules;
    pc_error error;
    MUST(rules_load(name_or_path, &rules, &error));
    return rules;
}

Test(kick_file, solution_finders_files_are_the_shipped_rules)
{
    cr_expect_str_eq(loaded(shared_path("public/kicks/srs.properties")).name, "srs");
    cr_expect_str_eq(loaded(shared_path("public/kicks/jstris180.properties")).name, "jstris");
}

Test(kick_file, half_turns_are_on_if_the_file_has_them)
{
    cr_expect(loaded("tetrio").half_turns);
    cr_expect_not(loaded("SRS").half_turns);
    cr_expect(loaded("hard").hard_drop_only);
}

Test(kick_file, a_file_saved_on_windows_in_lower_case_is_the_same)
{
    byte_buffer text = {0};
    buffer_printf(&text, "\xef\xbb\xbf");
    for (const char *at = shipped_text("rules/tetrio.properties"); *at; at++)
        buffer_printf(&text, *at == '\n' ? "\r%c\r\n" : "%c", tolower(*at));
    cr_expect_eq(loaded(scratch_text("mine.txt", buffer_text(&text))).hash, loaded("tetrio").hash);
    buffer_free(&text);
}

Test(kick_file, the_stored_definition_reads_back)
{
    rule_set rules = loaded("jstris"), again;
    byte_buffer text = {0};
    pc_error error;
    kick_file_format(&rules, &text);
    MUST(kick_file_parse(buffer_text(&text), &again, &error));
    cr_expect_eq(again.hash, rules.hash);
    buffer_free(&text);
}

Test(kick_file, a_bad_file_is_refused_with_its_cause)
{
    static const char *const cases[][2] = {{"L.NE=(0,0)(5,0)\n", "past the limit"},
                                           {"L.NE=(0,0)\n", "is missing"},
                                           {"#\nL.NE=(0,0\n", "line 2"},
                                           {"L.NE=(0,0)\nL.NE=(0,1)\n", "already on line 1"},
                                           {"#\nQ.NE=(0,0)\n", "not a turn"},
                                           {"", "is missing"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rule_set rules;
        pc_error error;
        cr_assert_eq(rules_load(scratch_text("bad.properties", cases[i][0]), &rules, &error),
                     PC_ERR_INPUT);
        cr_expect(strstr(error.message, cases[i][1]), "%s", error.message);
    }
}
