#include <criterion/criterion.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "game/notation/field/fumen.h"
#include "tests/support/command.h"
#include "tests/support/scratch.h"
#include "tools/render/image.h"

static const char *two_pages(const char *comment)
{
    fumen_page pages[2] = {{.has_piece = true, .move = {.piece = PC_I, .x = 1}, .comment = comment},
                           {.has_piece = true, .move = {.piece = PC_O, .x = 8}}};
    pages[1].field = fumen_page_after(&pages[0]);
    byte_buffer text = {0};
    cr_assert_eq(fumen_encode(pages, 2, &text, NULL), PC_OK);
    const char *kept = scratch_printf("%s", buffer_text(&text));
    buffer_free(&text);
    return kept;
}

Test(show, rows_keep_their_colours)
{
    cr_expect_str_eq(PCBASE("show", "--field", "t........./TTXX______", "--lines", "3").out,
                     "__________\nT_________\nTTXX______\n");
}

Test(show, every_page_is_drawn_unless_one_is_chosen)
{
    const char *fumen_text = two_pages("start");
    const char *both = "1: start    2\n__________  ________OO\nIIII______  IIII____OO\n";
    cr_expect_str_eq(PCBASE("show", "--field", fumen_text, "--lines", "2").out, both);
    const char *file = scratch_text(
        "a.txt", scratch_printf("\xef\xbb\xbf# v115@vhAAgH\r\n%s\r\n\r\n", fumen_text));
    cr_expect_str_eq(PCBASE("show", "--field", file, "--lines", "2").out, both);
    cr_expect_str_eq(PCBASE("show", "--field", fumen_text, "--lines", "2", "--page", "2").out,
                     "2\n________OO\nIIII____OO\n");
}

Test(show, a_pipe_is_read_once)
{
    int ends[2];
    const char *fumen_text = two_pages(NULL);
    cr_assert(pipe(ends) == 0 && write(ends[1], fumen_text, strlen(fumen_text)) > 0);
    close(ends[1]);
    const char *path = scratch_printf("/dev/fd/%d", ends[0]);
    cr_expect_str_eq(PCBASE("show", "--field", path, "--lines", "2", "--page", "2").out,
                     "2\n________OO\nIIII____OO\n");
}

Test(show, a_fumen_in_a_comment_is_not_drawn)
{
    const char *text = scratch_printf("T_________\nTT________ # was %s", two_pages(NULL));
    cr_expect_str_eq(PCBASE("show", "--field", text, "--lines", "2").out,
                     "T_________\nTT________\n");
}

Test(show, rows_of_a_batch_that_share_an_output_are_warned_of)
{
    command_result result = PCBASE_WITH_INPUT("field\n-\nXX________\n", "show", "--batch", "-",
                                              "-o", scratch_path("a.svg"));
    cr_expect_eq(result.status, 0);
    cr_expect_not_null(strstr(result.err, "keeps only the last answer"));
}

Test(show, a_file_size_limit_is_an_error_that_spares_the_old_file)
{
    const char *path = scratch_text("a.html", "old");
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){512, RLIM_INFINITY}), 0);
    command_result result = PCBASE("show", "-o", path);
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){RLIM_INFINITY, RLIM_INFINITY}), 0);
    cr_expect_eq(result.status, 1);
    cr_expect_str_eq(scratch_read(path, NULL), "old");
}

Test(show, json_turns_a_fumen_into_rows_and_back)
{
    json_t *answer = PCBASE_JSON("show", "--field", two_pages(NULL), "--page", "2");
    const char *still = json_string_value(json_object_get(answer, "fumen"));
    json_t *again = PCBASE_JSON("show", "--field", still);
    cr_expect_str_eq(json_string_value(json_object_get(again, "rows")), "________OO/IIII____OO");
    cr_expect_eq(json_integer_value(json_object_get(answer, "page_count")), 2);
    json_decref(answer);
    json_decref(again);
}

static const char *written(const char *name)
{
    const char *path = scratch_path(name);
    command_result result = PCBASE("show", "--field", two_pages("<b>"), "-o", path, "--cell", "8");
    cr_assert_eq(result.status, 0, "%s", result.err);
    return path;
}

Test(show, each_format_is_written)
{
    raster image;
    cr_assert_eq(png_file_read(written("a.png"), 80, 32, &image, NULL), PC_OK);
    cr_expect(image.width == 80 && image.height == 32);
    free(image.rgba);
    cr_expect_eq(strncmp(scratch_read(written("a.gif"), NULL), "GIF89a", 6), 0);
    cr_expect_eq(strncmp(scratch_read(written("a.svg"), NULL), "<svg", 4), 0);
    cr_expect_not_null(strstr(scratch_read(written("a.html"), NULL), "1: &lt;b&gt;"));
}

Test(show, bad_requests_are_named)
{
    expect_bad_input(PCBASE("show", "--field", two_pages(NULL), "--page", "3"), "no page 3");
    expect_bad_input(PCBASE("show", "--field", two_pages(NULL), "--lines", "1"), "above --lines");
    expect_bad_input(PCBASE("show", "--field", "missing.txt"), "missing.txt");
    expect_bad_input(PCBASE("show", "-o", scratch_path("a.bmp")), ".gif or .html");
    expect_bad_input(PCBASE("show", "--cell", "8"), "need --output");
}
