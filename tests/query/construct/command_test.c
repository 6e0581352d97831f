#include <criterion/criterion.h>
#include <string.h>

#include "game/notation/field/fumen.h"
#include "tests/support/command.h"
#include "tests/support/scratch.h"

#define HEART "_X_X_/X_X_X/_X_X_/__X__"

static json_int_t number(const json_t *answer, const char *key)
{
    return json_integer_value(json_object_get(answer, key));
}

static void expect_heart(const char *field)
{
    command_result result = PCBASE("construct", "--field", field);
    cr_expect_str_eq(result.out, PCBASE("construct", "--field", HEART).out, "%s", result.err);
}

Test(command, json_has_the_counts_and_the_moves)
{
    json_t *answer = PCBASE_JSON("construct", "--field", HEART);
    cr_expect(json_is_true(json_object_get(answer, "constructible")));
    cr_expect(json_is_null(json_object_get(answer, "reason")));
    cr_expect_eq(4 * number(answer, "pieces") - 5 * number(answer, "cleared"), 8);
    json_t *moves = json_object_get(answer, "moves");
    cr_expect_eq((json_int_t)json_array_size(moves), number(answer, "pieces"));
    cr_expect_eq(json_array_size(json_object_get(json_array_get(moves, 0), "cells")), 4);
    json_decref(answer);
}

Test(command, a_refusal_is_an_answer)
{
    command_result result = PCBASE("construct", "--field", "X_________");
    cr_expect_eq(result.status, 0);
    cr_expect_not_null(strstr(result.out, "not constructible: condition 3"));
    cr_expect_not_null(strstr(PCBASE("construct", "--field", "X", "--width", "9").out, "width 9"));
}

Test(command, files_as_people_save_them_read_alike)
{
    expect_heart(".#.#./#.#.#/.#.#./..#../");
    expect_heart(scratch_text("a.txt", "\xef\xbb\xbf_x_x_\r\nx_x_x \r\n\r\n_x_x_\r\n__x__"));
    expect_heart(scratch_text("b.txt", "My heart\n.....\n.#.#.\n#.#.# # wide\n.#.#.\n..#..\n"));
    expect_heart(scratch_text("c.txt", "# a heart\n4\n01010\n10101\n01010\n00100\n"));
}

Test(command, bad_fields_are_named)
{
    expect_bad_input(PCBASE("construct", "--field", "XX__/X____"), "row 2");
    expect_bad_input(PCBASE("construct", "--field", "XX__/X?__"), "place 2");
    expect_bad_input(PCBASE("construct", "--field", "X__"), "width is 3");
    expect_bad_input(PCBASE("construct", "--field", "____X", "--width", "4"), "outside --width");
    expect_bad_input(PCBASE("construct", "--field", "missing.txt"), "missing.txt");
    expect_bad_input(PCBASE("construct", "--field", scratch_text("empty.txt", "")), "is empty");
    expect_bad_input(PCBASE("construct", "--field", HEART, "--fumen"), "10 cells wide");
    expect_bad_input(PCBASE("construct", "--shortest", "--queue", "I"), "only one of");
    expect_bad_input(PCBASE("construct", "--output", "a.bmp"), ".gif or .html");
}

Test(command, the_fumen_plays_out_to_the_field)
{
    const char *rows = "X________X/_X______X_/__XX__XX__";
    fumen played;
    cr_assert_eq(fumen_decode(PCBASE("construct", "--field", rows, "--fumen").out, &played, NULL),
                 PC_OK);
    picture last = fumen_page_after(&played.pages[played.count - 1]);
    pc_field field = picture_field(&last), expected = {{0x0cc, 0x102, 0x201}};
    cr_expect_arr_eq(&field, &expected, sizeof field);
    fumen_free(&played);
}

Test(command, a_png_has_one_pixel_a_cell)
{
    static const unsigned char heart[] = {
        0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0x00, 0x00, 0x00, 0x0d, 0x49, 0x48, 0x44,
        0x52, 0x00, 0x00, 0x00, 0x05, 0x00, 0x00, 0x00, 0x04, 0x08, 0x00, 0x00, 0x00, 0x00, 0x63,
        0x58, 0xaa, 0x9c, 0x00, 0x00, 0x00, 0x11, 0x49, 0x44, 0x41, 0x54, 0x78, 0xda, 0x63, 0xf8,
        0xcf, 0x00, 0x82, 0x08, 0x02, 0x08, 0x41, 0x08, 0x00, 0x83, 0x94, 0x0b, 0xf5, 0x44, 0x25,
        0x19, 0x98, 0x00, 0x00, 0x00, 0x00, 0x49, 0x45, 0x4e, 0x44, 0xae, 0x42, 0x60, 0x82};
    expect_heart(scratch_bytes("heart.png", heart, sizeof heart));
    expect_bad_input(PCBASE("construct", "--field", scratch_bytes("cut.png", heart, 40)),
                     "cut.png");
}

Test(command, animations_are_written)
{
    const char *gif = scratch_path("a.gif"), *page = scratch_path("a.html");
    cr_assert_eq(PCBASE("construct", "--field", HEART, "-o", gif).status, 0);
    cr_assert_eq(PCBASE("construct", "--field", HEART, "-o", page).status, 0);
    cr_expect_eq(strncmp(scratch_read(gif, NULL), "GIF89a", 6), 0);
    cr_expect_not_null(strstr(scratch_read(page, NULL), "\"width\":5"));
}

Test(command, the_exact_questions_are_answered)
{
    const char *field = "XX________/XX________/XXXX______";
    cr_expect_not_null(strstr(PCBASE("construct", "--field", HEART, "--shortest").out, "\nproved"));
    cr_expect_not_null(strstr(PCBASE("construct", "--field", field, "--queue", "OI").out, "hold"));
    cr_expect_not_null(
        strstr(PCBASE("construct", "--field", field, "--queue", "OI", "--hold", "avoid").out,
               "not constructible with this queue"));
}

Test(command, the_table_changes_no_answer)
{
    const char *field = "______X______/X____________/___________XX/__X___X______/____________X";
    const char *live = PCBASE("construct", "--field", field, "--method", "paper").out;
    command_result build = PCBASE("build", "gadgets");
    cr_assert_eq(build.status, 0, "%s", build.err);
    cr_expect_str_eq(PCBASE("construct", "--field", field, "--method", "paper").out, live);
}
