#include <criterion/criterion.h>

#include "game/notation/field/field_text.h"
#include "game/notation/field/fumen.h"
#include "pcbase/notation.h"
#include "tests/support/scratch.h"

#define OPENER "XXXX____XX/XXXX___XXX/XXXX__XXXX/XXXX___XXX"
#define OPENER_FUMEN "v115@9gD8DeF8CeG8BeH8CeC8JeAgH"

static pc_board board_of(const char *argument, int lines)
{
    parsed_field field;
    pc_board board;
    pc_error error = {0};
    cr_assert_eq(field_load(argument, 0, &field, &error), PC_OK, "%s: %s", argument, error.message);
    cr_assert_eq(field_board(&field, lines, &board, &error), PC_OK, "%s", error.message);
    return board;
}

static void expect_refusal(const char *argument, int lines, const char *words)
{
    parsed_field field;
    pc_board board;
    pc_error error = {0};
    if (field_load(argument, 0, &field, &error) == PC_OK)
        field_board(&field, lines, &board, &error);
    cr_expect_not_null(strstr(error.message, words), "%s: '%s'", argument, error.message);
}

Test(field, every_spelling_gives_one_board)
{
    static const char *const spellings[] = {
        OPENER,
        "xxxx....xx/xxxx...xxx/xxxx..xxxx/xxxx...xxx",
        "ILLL____SSILOO___SSTIJOO__ZZTTIJJJ___ZZT",
        "@@@@____@@/GGGG___GGG/8888__8888/XXXX___XXX",
        "\xef\xbb\xbf# mine\r\n4\r\n\r\nXXXX    XX # top\r\n "
        "XXXX___XXX\r\nXXXX__XXXX\r\nXXXX___XXX",
        "4 # was v115@vhAAgH\nXXXX____XX # or v115@vhAAgH\nXXXX___XXX/XXXX__XXXX/XXXX___XXX",
        "\"" OPENER_FUMEN "\"\r\n",
        "<https://fumen.zui.jp/?" OPENER_FUMEN ">",
        "Opener #2: " OPENER_FUMEN,
        "My opener!\n4\n" OPENER "\n",
        "https://knewjade.github.io/fumen-for-mobile/#?d=" OPENER_FUMEN "&lng=en",
        "# was v115@vhAAgH\n" OPENER_FUMEN "\n# the end\n",
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        const char *forms[] = {spellings[i], scratch_text("field", spellings[i])};
        for (size_t form = 0; form < COUNT_OF(forms); form++) {
            pc_board board = board_of(forms[form], 0);
            cr_expect_eq(board.low, 0x30fULL << 30 | 0x38fULL << 20 | 0x3cfULL << 10 | 0x38f, "%s",
                         spellings[i]);
            cr_expect_eq(board.lines, 4);
        }
    }
}

Test(field, the_height_is_given_or_the_lowest_that_fits)
{
    cr_expect_eq(board_of("-", 0).lines, 4);
    cr_expect_eq(board_of("XXXX______", 0).lines, 4);
    cr_expect_eq(board_of("XXXXXX____", 0).lines, 3);
    cr_expect_eq(board_of("X_________/X_________/X_________/XXX_______", 0).lines, 5);
    cr_expect_eq(board_of("X_________/X_________/X_________/X_________/XXXX______", 0).lines, 6);
    cr_expect_eq(board_of("6\n" OPENER, 0).lines, 6);
    cr_expect_eq(board_of("6\n" OPENER, 4).lines, 4);
}

Test(field, a_fumen_gives_its_page_its_piece_and_its_height)
{
    byte_buffer text = {0};
    static const struct {
        const char *comment;
        int lines;
    } comments[] = {{"6", 6}, {"2 -p *p4", 2}, {"-p *! -c 8", 8}, {"6.5%", 4}, {"100 ways", 4}};
    for (size_t i = 0; i < COUNT_OF(comments); i++, text.size = 0) {
        cr_assert_eq(fumen_encode_picture(&(picture){0}, comments[i].comment, &text, NULL), PC_OK);
        cr_expect_eq(board_of(buffer_text(&text), 0).lines, comments[i].lines);
    }
    buffer_free(&text);
    parsed_field field;
    cr_assert_eq(field_parse("v115@vhF2OJzkBifB9tB0sBXjB", 2, &field, NULL), PC_OK);
    cr_expect_eq(board_count(picture_filled_cells(&field.image)), 8);
    cr_expect_eq(field_parse("v115@vhF2OJzkBifB9tB0sBXjB", 7, &field, NULL), PC_ERR_INPUT);
    cr_assert_eq(field_parse("v115@bhF8NexRnvhAAAA", 1, &field, NULL), PC_OK);
    cr_expect_eq(board_count(picture_filled_cells(&field.image)), 6, "the I does not lock");
}

Test(field, a_field_in_doubt_is_refused)
{
    expect_refusal("XXXX____XX/XXXX___XX", 0, "row 2 of the field, 'XXXX___XX', has 9 cells");
    expect_refusal("####____##/####___###", 0, "use X");
    expect_refusal("1111000011\n1111000111", 0, "must use _ or .");
    expect_refusal("1111000011\nXXXX______", 0, "row 1");
    expect_refusal("\u2588\u2588\u2588\u2588______\nXXXX______", 0, "row 1");
    expect_refusal("XXXX____XX XXXX___XXX", 0, "join rows with /");
    expect_refusal(OPENER_FUMEN " my setup", 0, "words after a fumen");
    expect_refusal("XXX_______", 0, "3 filled cells");
    expect_refusal(OPENER, 2, "above the 2 lines");
    expect_refusal(OPENER, 5, "not a multiple of 4");
    expect_refusal("input/field.txt", 0, "No such file");
    expect_refusal("fields.txt", 0, "No such file");
    expect_refusal("https://example.com/short", 0, "holds no fumen");
    expect_refusal(scratch_text("empty", "\n"), 0, "is empty");
    expect_refusal(OPENER_FUMEN "\n" OPENER_FUMEN, 0, "several fumens");
    expect_refusal(scratch_printf("XX%128sXX", "_"), 0, "cells");
    expect_refusal(scratch_printf("XX%127s_", "_"), 0, "13 rows tall");
    expect_refusal(scratch_printf("XX%407s_\n", "_"), 0, "at most 40 rows");
}

Test(field, a_megabyte_of_blank_lines_is_no_burden, .timeout = 60)
{
    enum { BLANK_LINES = 1000000 };
    char *text = scratch_printf("%*s" OPENER, BLANK_LINES, "");
    memset(text, '\n', BLANK_LINES);
    cr_expect_eq(board_of(text, 0).low, board_of(OPENER, 0).low);
}

Test(field, the_public_calls_never_open_a_file)
{
    pc_board board;
    cr_expect_eq(pc_parse_board(scratch_text("field", OPENER), 0, &board, NULL), PC_ERR_INPUT);
}

Test(field, pieces_bags_and_queues)
{
    pc_bag bag;
    pc_piece queue[3];
    size_t count;
    char letters[PC_PIECES + 1];
    cr_assert_eq(pc_parse_bag("z, ti", &bag, NULL), PC_OK);
    bag_text(bag, letters);
    cr_expect_str_eq(letters, "ITZ");
    cr_expect(pc_parse_bag("*", &bag, NULL) == PC_OK && bag == PC_FULL_BAG);
    cr_expect_eq(pc_parse_bag("TT", &bag, NULL), PC_ERR_INPUT);
    cr_expect(pc_parse_piece("None", queue, NULL) == PC_OK && queue[0] == PC_NO_PIECE);
    cr_expect(pc_parse_queue("t,T\to\r\n", queue, 3, &count, NULL) == PC_OK && count == 3);
    cr_expect_arr_eq(queue, ((pc_piece[]){PC_T, PC_T, PC_O}), 3);
    cr_expect_eq(pc_parse_queue("TTOO", queue, 3, &count, NULL), PC_ERR_LIMIT);
    cr_expect_eq(pc_parse_queue("TX", queue, 3, &count, NULL), PC_ERR_INPUT);
}

Test(picture, a_solution_keeps_cleared_rows_and_splits_pieces)
{
    parsed_field field;
    char text[PICTURE_TEXT_BYTES];
    cr_assert_eq(field_parse("XXXXXXXX__/XXXXXX____/XXXXXXXX__", 0, &field, NULL), PC_OK);
    pc_move moves[] = {{.piece = PC_I, .x = 7, .y = 1}, {.piece = PC_O, .x = 8, .y = 0}};
    picture solved = picture_of_solution(&field.image, moves, 2);
    picture_text(&solved, text);
    cr_expect_str_eq(text, "XXXXXXXXOO/XXXXXXIIII/XXXXXXXXOO");
}
