#include <criterion/criterion.h>
#include <gif_lib.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "game/support/random.h"
#include "tests/support/scratch.h"
#include "tools/render/html.h"
#include "tools/render/image.h"
#include "tools/render/output.h"
#include "tools/render/terminal.h"

enum { WIDTH = 7, HEIGHT = 5, CELL = 6, FRAMES = 12 };

/* Each frame changes a cell or two of the last; every fourth changes nothing. */
static grid changing_frame(void *context, size_t n)
{
    uint8_t *cells = context;
    uint64_t seed = n;
    for (size_t i = 0; i < n % 4; i++)
        cells[random_below(&seed, WIDTH * HEIGHT)] = (uint8_t)random_below(&seed, COLOURS);
    return (grid){WIDTH, HEIGHT, cells};
}

static size_t centre_pixel(int x, int y)
{
    int line = (HEIGHT - 1 - y) * CELL + CELL / 2, column = x * CELL + CELL / 2;
    return (size_t)line * WIDTH * CELL + (size_t)column;
}

Test(render, a_png_reads_back_with_each_cell_in_its_place)
{
    uint8_t cells[WIDTH * HEIGHT] = {0};
    for (size_t n = 0; n < FRAMES; n++)
        changing_frame(cells, n);
    byte_buffer png = {0};
    cr_assert_eq(render_png(&png, (grid){WIDTH, HEIGHT, cells}, CELL, NULL), PC_OK);
    const char *path = scratch_bytes("a.png", png.data, png.size);
    buffer_free(&png);
    raster image;
    cr_expect_eq(png_file_read(path, WIDTH * CELL - 1, 1000, &image, NULL), PC_ERR_LIMIT);
    cr_assert_eq(png_file_read(path, WIDTH * CELL, HEIGHT * CELL, &image, NULL), PC_OK);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const uint8_t *pixel = image.rgba + 4 * centre_pixel(i % WIDTH, i / WIDTH);
        cr_expect_eq((uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]), colour_rgb[cells[i]]);
    }
    free(image.rgba);
}

Test(render, a_gif_plays_back_every_frame)
{
    uint8_t cells[WIDTH * HEIGHT] = {0}, screen[WIDTH * CELL * HEIGHT * CELL];
    animation film = {WIDTH, HEIGHT, FRAMES, changing_frame, cells, 0};
    byte_buffer gif = {0};
    cr_assert_eq(render_gif(&gif, &film, CELL, NULL), PC_OK);
    const char *path = scratch_bytes("a.gif", gif.data, gif.size);
    buffer_free(&gif);
    GifFileType *file = DGifOpenFileName(path, NULL);
    cr_assert(file && DGifSlurp(file) == GIF_OK && file->ImageCount == FRAMES);
    memset(cells, 0, sizeof cells);
    memset(screen, UINT8_MAX, sizeof screen);
    for (size_t n = 0; n < FRAMES; n++) {
        GifImageDesc place = file->SavedImages[n].ImageDesc;
        memcpy(screen + place.Top * WIDTH * CELL, file->SavedImages[n].RasterBits,
               (size_t)place.Width * (size_t)place.Height);
        changing_frame(cells, n);
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            cr_assert_eq(screen[centre_pixel(i % WIDTH, i / WIDTH)], cells[i]);
    }
    DGifCloseFile(file, NULL);
}

Test(render, an_image_past_the_limit_is_refused)
{
    byte_buffer out = {0};
    const uint8_t cell = COLOUR_GREY;
    cr_expect_eq(render_png(&out, (grid){1, 1, &cell}, 20000, NULL), PC_ERR_LIMIT);
}

Test(render, an_svg_has_a_rectangle_for_each_run)
{
    const uint8_t cells[] = {8, 8, 0, 8, 0, 1, 1, 1};
    byte_buffer out = {0};
    render_svg(&out, (grid){4, 2, cells}, 10);
    cr_expect_not_null(strstr(buffer_text(&out), "width=\"40\" height=\"20\""));
    cr_expect_not_null(strstr(buffer_text(&out), "d=\"M0 1h2v1H0zM3 1h1v1H3z\""));
    cr_expect_not_null(strstr(buffer_text(&out), "d=\"M1 0h3v1H1z\""));
    buffer_free(&out);
}

Test(render, text_stays_text_in_a_page)
{
    byte_buffer page = {0};
    html_element(&page, "p", "<b a='1'>\"&");
    cr_expect_str_eq(buffer_text(&page), "<p>&lt;b a=&#39;1&#39;&gt;&quot;&amp;</p>\n");
    buffer_free(&page);
}

Test(render, grids_stand_side_by_side_on_the_floor)
{
    const uint8_t cells[] = {8, 0, 1, 6};
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    render_terminal_row(out, (grid[]){{2, 1, cells}, {2, 2, cells}},
                        (const char *[]){"one\033", "2"}, 2);
    fclose(out);
    cr_expect_str_eq(text, "one   2\n__    IT\nX_    X_\n");
    free(text);
}

Test(render, captions_are_measured_in_columns_and_lose_their_controls)
{
    const uint8_t cells[] = {8, 0};
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    render_terminal_row(out, (grid[]){{2, 1, cells}, {2, 1, cells}},
                        (const char *[]){"\u00e9\u958b\xc2\x9b", "2"}, 2);
    fclose(out);
    cr_expect_str_eq(text, "\u00e9\u958b   2\nX_    X_\n");
    free(text);
}

static pc_status check_draft_is_private(void *context, FILE *stream, pc_error *error)
{
    (void)context, (void)error;
    struct stat draft;
    cr_expect(fstat(fileno(stream), &draft) == 0 && (draft.st_mode & ACCESSPERMS) == 0600);
    return PC_OK;
}

Test(render, a_private_file_with_the_longest_name_has_a_private_draft)
{
    const char *path = scratch_text(scratch_printf("%0255d", 0), "old");
    cr_assert_eq(chmod(path, 0600), 0);
    cr_expect_eq(output_stream(path, check_draft_is_private, NULL, NULL), PC_OK);
}

Test(render, a_read_only_file_is_not_replaced)
{
    enum { NOBODY = 65534 };
    const char *path = scratch_text("kept.txt", "old");
    cr_assert(chmod(path, 0444) == 0 && chmod(scratch_folder(), 0777) == 0);
    bool root = getuid() == 0;
    if (root && setresuid(NOBODY, NOBODY, 0) != 0)
        cr_skip_test("root may write any file");
    pc_status status = output_write(path, &(byte_buffer){0}, NULL);
    cr_assert(!root || setresuid(0, 0, 0) == 0);
    cr_expect_eq(status, PC_ERR_SYSTEM);
    cr_expect_str_eq(scratch_read(path, NULL), "old");
}

Test(render, writing_keeps_links_and_modes_and_spares_the_old_file_on_failure)
{
    const char *path = scratch_text("old.txt", "old"), *link = scratch_path("link.txt");
    cr_assert(chmod(path, 0600) == 0 && symlink(path, link) == 0);
    cr_expect_eq(output_write(link, &(byte_buffer){.failed = true}, NULL), PC_ERR_MEMORY);
    cr_expect_str_eq(scratch_read(path, NULL), "old");
    byte_buffer contents = {.data = (uint8_t[]){'n', 'e', 'w'}, .size = 3};
    cr_expect_eq(output_write(link, &contents, NULL), PC_OK);
    cr_expect_str_eq(scratch_read(path, NULL), "new");
    struct stat written;
    cr_expect(stat(path, &written) == 0 && (written.st_mode & ACCESSPERMS) == 0600);
    cr_expect_eq(output_write(scratch_path("no/folder"), &contents, NULL), PC_ERR_SYSTEM);
}
