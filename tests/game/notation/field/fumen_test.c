#include <criterion/criterion.h>
#include <jansson.h>

#include "game/notation/field/fumen.h"
#include "tests/support/cases.h"
#include "tests/support/scratch.h"

static const char *with_line_breaks(const char *text)
{
    const char *mark = strstr(text, "\\n");
    return mark ? scratch_printf("%.*s\n%s", (int)(mark - text), text, mark + 2) : text;
}

static const char *rows_of(const picture *image)
{
    char text[PICTURE_TEXT_BYTES];
    picture_text(image, text);
    return scratch_printf("%s", text);
}

static const char *flags_of(const fumen_page *page)
{
    const char *list = scratch_printf("%s%s%s%s", page->floats ? "" : ",lock",
                                      page->classic_colours ? "" : ",colorize",
                                      page->mirror ? ",mirror" : "", page->rise ? ",rise" : "");
    return *list ? list + 1 : "-";
}

static void expect_piece(const fumen_page *page, const char *piece, const char *listed_cells)
{
    pc_move move = page->move;
    if (!page->has_piece) {
        cr_expect_str_eq(piece, "-");
        return;
    }
    cr_expect_str_eq(piece, scratch_printf("%c,%c,%d,%d", piece_letter(move.piece),
                                           "NESW"[move.facing], move.x, move.y));
    pc_cell cells[4];
    pc_move_cells(move, cells);
    for (int i = 0; i < 4; i++)
        cr_expect_not_null(strstr(listed_cells, scratch_printf("%d,%d", cells[i].x, cells[i].y)));
}

static void expect_page(const case_table *cases, size_t row, const fumen *decoded)
{
    const char *id = case_text(cases, row, "id");
    cr_assert_eq(decoded->count, case_number(cases, row, "pages"), "%s", id);
    const fumen_page *page = &decoded->pages[case_number(cases, row, "page") - 1];
    picture garbage = {0};
    memcpy(garbage.cells[0], page->garbage, PC_WIDTH);
    cr_expect_str_eq(rows_of(&page->field), case_text(cases, row, "field"), "%s", id);
    cr_expect_str_eq(rows_of(&garbage), case_text(cases, row, "garbage_row"), "%s", id);
    cr_expect_str_eq(flags_of(page), case_text(cases, row, "flags"), "%s", id);
    expect_piece(page, case_text(cases, row, "piece"), case_text(cases, row, "piece_cells"));
    json_t *comment = json_loads(case_text(cases, row, "comment"), JSON_DECODE_ANY, NULL);
    cr_expect_str_eq(page->comment, json_string_value(comment), "%s: %s", id, page->comment);
    json_decref(comment);
}

Test(fumen, the_reference_cases_decode_and_encode_alike)
{
    case_table cases = cases_read("tests/cases/fumen.tsv");
    cr_assert_gt(cases.rows, 70);
    for (size_t row = 0; row < cases.rows; row++) {
        const char *text = with_line_breaks(case_text(&cases, row, "fumen"));
        fumen decoded;
        pc_error error = {0};
        pc_status status = fumen_decode(text, &decoded, &error);
        if (strcmp(case_text(&cases, row, "pages"), "error") == 0) {
            cr_expect_eq(status, PC_ERR_INPUT, "%s", text);
            continue;
        }
        cr_assert_eq(status, PC_OK, "%s: %s", text, error.message);
        expect_page(&cases, row, &decoded);
        byte_buffer encoded = {0};
        cr_assert_eq(fumen_encode(decoded.pages, decoded.count, &encoded, NULL), PC_OK);
        fumen_free(&decoded);
        cr_assert_eq(fumen_decode(buffer_text(&encoded), &decoded, NULL), PC_OK);
        expect_page(&cases, row, &decoded);
        bool canonical = strncmp(text, "v115@", 5) == 0 && !strchr(text, '\n') &&
                         (strlen(text) <= 47 || strchr(text, '?'));
        if (canonical)
            cr_expect_str_eq(buffer_text(&encoded), text, "%s for %s", buffer_text(&encoded), text);
        buffer_free(&encoded);
        fumen_free(&decoded);
    }
}

Test(fumen, moves_are_written_one_to_a_page)
{
    const char *reference = "v115@vhF2OJzkBifB9tB0sBXjB";
    fumen decoded;
    cr_assert_eq(fumen_decode(reference, &decoded, NULL), PC_OK);
    pc_move moves[6];
    for (size_t i = 0; i < COUNT_OF(moves); i++)
        moves[i] = decoded.pages[i].move;
    byte_buffer encoded = {0};
    cr_assert_eq(fumen_encode_moves(&(picture){0}, moves, 6, NULL, &encoded, NULL), PC_OK);
    cr_expect_str_eq(buffer_text(&encoded), reference);
    buffer_free(&encoded);
    fumen_free(&decoded);
}

Test(fumen, what_a_fumen_cannot_hold_is_refused)
{
    picture tall = {0};
    byte_buffer encoded = {0};
    cr_expect_eq(fumen_encode_picture(&tall, scratch_printf("%2000s", ""), &encoded, NULL),
                 PC_ERR_LIMIT);
    tall.cells[FUMEN_ROWS][0] = COLOUR_GREY;
    cr_expect_eq(fumen_encode_picture(&tall, NULL, &encoded, NULL), PC_ERR_LIMIT);
    cr_expect_eq(encoded.size, 0);
    static const char *const broken[] = {"v115@", "v115@vhAAg!H", "v115@vhABAA", "v115@AAAAAgH"};
    for (size_t i = 0; i < COUNT_OF(broken); i++)
        cr_expect_eq(fumen_decode(broken[i], &(fumen){0}, NULL), PC_ERR_INPUT, "%s", broken[i]);
}
