/* Checks of the full `jstris` tables. */
#include "pcbase/values.h"
#include "query/preview/tables/see7.h"
#include "tests/query/preview/fixture.h"
#include "tests/support/cases.h"
#include "tests/support/command.h"
#include "tests/support/tables.h"

Test(full_preview_tables, see7_holds_the_answers_of_hydra)
{
    pc_session *session = preview_session("jstris", full_tables_folder(), 1);
    case_table cases = cases_read("tests/cases/see7.tsv");
    for (size_t row = 0; row < cases.rows; row++) {
        pc_position asked =
            position_of("-", case_text(&cases, row, "held"), case_text(&cases, row, "queue"),
                        case_text(&cases, row, "bag"));
        game_start start = {.held = asked.held, .bag = asked.bag};
        memcpy(start.queue, asked.queue, START_QUEUE);
        bool found;
        see7_answer answer;
        cr_assert_eq(see7_find(session, 0, 4, &start, &found, &answer, NULL), PC_OK);
        cr_assert(found);
        cr_expect_eq(answer.solved, case_number(&cases, row, "solved"), "row %zu", row);
        cr_expect_eq(answer.total, case_number(&cases, row, "total"), "row %zu", row);
    }
    cr_assert_eq(cases.rows, 200);
}

/* No preview, five previews and the whole queue, for each leftover. */
Test(full_preview_tables, seeing_more_never_clears_less)
{
    pc_session *session = preview_session("jstris", full_tables_folder(), 1);
    static pc_chance with_previews[PC_PIECES][PC_FULL_BAG + 1];
    cr_assert_eq(pc_leftovers(session, with_previews, NULL), PC_OK);
    for (int held = 0; held < PC_PIECES; held++) {
        for (int bag = 1; bag <= PC_FULL_BAG; bag++) {
            pc_state state = {{.lines = 4}, (pc_bag)bag, (pc_piece)held};
            pc_blind_value blind;
            pc_chance known;
            cr_assert_eq(pc_values(session, &state, 0, false, &blind, NULL), PC_OK);
            cr_assert_eq(pc_potential(session, &state, &known, NULL), PC_OK);
            pc_chance seen = with_previews[held][bag];
            cr_assert(blind.total == seen.total && seen.total == known.total);
            cr_assert(0 < blind.solved && blind.solved <= seen.solved &&
                      seen.solved <= known.solved);
        }
    }
}

Test(full_preview_tables, the_leftovers_verb_ranks_the_pieces)
{
    json_t *answer = PCBASE_JSON("leftovers", "--rules", "jstris", "--tables", full_tables_folder(),
                                 "--bag", "ILT");
    json_t *list = json_object_get(answer, "leftovers");
    cr_assert_eq(json_array_size(list), PC_PIECES);
    json_int_t above = json_integer_value(json_object_get(answer, "solved"));
    for (size_t i = 0; i < PC_PIECES; i++) {
        json_int_t solved = json_integer_value(json_object_get(json_array_get(list, i), "solved"));
        cr_assert(0 < solved && solved <= above);
        above = solved;
    }
    json_decref(answer);
}
