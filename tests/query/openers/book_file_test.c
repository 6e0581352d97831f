#include "game/notation/field/fumen.h"
#include "tests/query/openers/fixture.h"

#define PCO "ZZ_____LLL/TZZ____LOO/TTSS___JOO/TSS____JJJ"

static uint64_t builds_of(const char *path)
{
    json_t *answer = PCBASE_JSON("opener", "--rules", "srs", "--book", path, "--name", "mine");
    uint64_t builds = json_count(answer, "build");
    json_decref(answer);
    return builds;
}

Test(book_file, faults_name_their_line)
{
    static const char *const faults[][2] = {
        {"", "line 1: the book has no opener"},
        {"shape = IIII______", "line 1: 'shape' comes before"},
        {"[a\n", "line 1: the name has no closing"},
        {"# one\n[a]\n\n[b]\ngoal = tsd", "line 2: 'a' has no shape"},
        {"[a]\ngoal = tsd\n[A]\ngoal = tss", "line 3: 'A' is in the book twice"},
        {"[a]\nshap = IIII______", "line 2: 'shap' is not"},
        {"[a]\nshape = III_______", "line 2"},
        {"[a]\nshape = v115@9g", "line 2"},
        {"[a]\nwith = tsd", "line 2: 'with' must come"},
        {"[a]\ngoal = tsd within 9", "line 2: write 'tsd'"},
        {"[a]\ngoal = pc 9", "line 2: write 'pc LINES'"},
        {"[a]\ngoal = pc 4", "line 2: this clear takes 10"},
        {"[a]\ngoal = pc 2\ngoal = tsd", "line 3: nothing can follow"},
        {"[a]\nshape = IIII______\ngoal = pc 3", "line 3"},
        {"[a]\nshape = IIII______\nshape = OO________/OO____XXXX",
         "line 3: the shape is not drawn"},
        {"[a]\npattern = *p9\ngoal = tsd", "line 2"},
        {"[a]\nleftover = T\npattern = *p7\ngoal = tsd", "line 1: 'a' has both"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        expect_bad_input(
            PCBASE("opener", "--sheet", "--book", scratch_text("bad.book", faults[i][0])),
            scratch_printf("bad.book, %s", faults[i][1]));
}

Test(book_file, a_bad_book_stops_a_build)
{
    scratch_text("bad.book", "[a]\ngoal = tsq\n");
    const char *spec = scratch_text("mine.spec", "kind = book\nbook = bad.book\n");
    expect_bad_input(PCBASE("build", spec), "bad.book, line 2");
    expect_bad_input(PCBASE("build", scratch_text("d.spec", "kind = dpc\nlines = 2\n")), "no root");
}

Test(book_file, reads_files_as_people_save_them)
{
    const char *text = "\xef\xbb\xbf# mine\r\n\r\n[ Mine ]\r\n  SHAPE=" PCO "  \r\nGoal = PC 4\r\n";
    cr_expect_eq(builds_of(scratch_text("saved.book", text)), 1064);
    cr_expect_eq(builds_of(scratch_text("titled.book", "My openers\n[mine]\nshape=" PCO)), 1064);
}

Test(book_file, reads_a_long_fumen_whole)
{
    pc_error error;
    static const char fumen_text[] = "v115@9gBtEeilwwBtDeglRpxwR4Ceg0RpwwR4Dei0JeAgH";
    fumen drawn;
    MUST(fumen_decode(fumen_text, &drawn, &error));
    byte_buffer text = {0};
    buffer_printf(&text, "[mine]\nshape = " FUMEN_VIEWER);
    MUST(fumen_encode_picture(&drawn.pages->field, scratch_printf("%03000d", 0), &text, &error));
    cr_assert_gt(text.size, 3000);
    cr_expect_eq(builds_of(scratch_text("long.book", buffer_text(&text))), 1064);
    buffer_free(&text);
    fumen_free(&drawn);
}

Test(book_file, reads_a_pattern_with_semicolons_whole)
{
    const char *text = "[mine]\npattern = IO;OI;TO;TI;SZ\nshape = IIII______\n";
    cr_expect_eq(builds_of(scratch_text("list.book", text)), 3);
}

Test(book_file, names_stay_text_in_sheets)
{
    const char *path = scratch_text("odd.book", "[=<b>\"x\",y]\nshape = IIII______\n");
    command_result page = PCBASE("opener", "--sheet", "--book", path);
    cr_expect(page.status == 0 && strstr(page.out, "&lt;b&gt;") && !strstr(page.out, "<b>"));
    cr_expect(strstr(page.out, "<svg") && strstr(page.err, "pcbase build dpc"));
    command_result rows = PCBASE("opener", "--sheet", "--format", "csv", "--book", path);
    cr_expect(strstr(rows.out, "Book,1,\"'=<b>\"\"x\"\",y\",IIII______,"), "%s", rows.out);
}
