#include "builder/spec.h"

#include "builder/builder.h"
#include "tests/support/command.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"

Test(spec, every_shipped_spec_loads)
{
    char name[TABLE_NAME_BYTES];
    size_t count = 0;
    for (; shipped_spec_name(count, name); count++) {
        table_spec spec;
        pc_error error;
        MUST(spec_load(name, &spec, &error));
        cr_expect_str_eq(spec.kind->name, name);
        spec_free(&spec);
    }
    cr_expect_geq(count, 2);
}

Test(spec, reads_files_as_people_save_them)
{
    static const char *const texts[] = {"kind = reach\nroot = XXXXXX____/XXXXXX____\nlines = 2\n",
                                        "\xef\xbb\xbfMy setup\r\n\r\nKIND: Reach  \r\n  "
                                        "Lines=2.0\r\n# note\r\nRoot\t= xxxxxx..../xxxxxx....",
                                        "kind = reach\nroot = field.txt\n"};
    scratch_text("field.txt", "2\nXXXXXX____\nXXXXXX____\n");
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        table_spec spec;
        pc_error error;
        MUST(spec_load(scratch_text("my setup.spec", texts[i]), &spec, &error));
        cr_expect(spec.kind == table_kind_named("reach") && spec.lines == 2 && spec.root == 0xfc3f);
        cr_expect_str_eq(spec.name, "my_setup");
        spec_free(&spec);
    }
}

Test(spec, a_bad_one_is_refused_with_its_line)
{
    static const char *const cases[][2] = {
        {"kind = reach\nhieght = 4\n", "line 2: a reach spec has no key 'hieght'"},
        {"kind = reach\nkind = chance\n", "line 2: 'kind' is already set on line 1"},
        {"root XXXX______\nkind = reach\n", "line 1: expected 'key = value'"},
        {"book mine.book\nkind = book\n", "line 1: expected 'key = value'"},
        {"kind = reach\n\nlines = 13\n", "line 3: 'lines' must be"},
        {"kind = reach\nroot = X_________\n", "line 2"},
        {"kind = chance\nlines = 6\n", "at most 11 pieces"},
        {"kind = \"reach\"\n", "not '\"reach\"'"},
        {"kind = reach\nlines = 4\x1b[0m\n", "not '4 [0m'"},
        {"", "'kind' must be one of"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_bad_input(PCBASE("build", scratch_text("bad.spec", cases[i][0])), cases[i][1]);
    expect_bad_input(PCBASE("build", "raech"), "use reach, chance");
    expect_bad_input(PCBASE("build", "missing.spec"), "No such file");
}
