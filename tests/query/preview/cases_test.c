/* Answers that Hydra gave. */
#include "tests/query/preview/fixture.h"
#include "tests/support/cases.h"
#include "tests/support/tables.h"

/* Rows that took Hydra longer are left to the run with full tables. */
enum { QUICK_MS = 30 };

static size_t check_rows(pc_session *session, const char *name, bool two_line, uint64_t most_ms)
{
    case_table cases = cases_read(name);
    size_t checked = 0;
    for (size_t row = 0; row < cases.rows; row++) {
        if (case_number(&cases, row, "hydra_ms") > most_ms)
            continue;
        pc_position position =
            position_of(case_text(&cases, row, "field"), case_text(&cases, row, "held"),
                        case_text(&cases, row, "queue"), case_text(&cases, row, "bag"));
        position.board.lines = (int32_t)case_number(&cases, row, "lines");
        position.two_line = two_line;
        pc_value wanted = {.solved = case_number(&cases, row, "solved"),
                           .total = case_number(&cases, row, "total")};
        expect_value(best_of(session, &position).value, wanted, (int)row);
        checked++;
    }
    return checked;
}

Test(hydra_cases, any_preview)
{
    pc_session *session = preview_session("jstris", "", 2);
    cr_expect_eq(check_rows(session, "tests/cases/see.tsv", false, 100), 66);
}

Test(hydra_cases, five_previews)
{
    pc_session *session = preview_session("jstris", "", 2);
    cr_expect_gt(check_rows(session, "tests/cases/see7.tsv", false, QUICK_MS), 100);
}

Test(hydra_cases, two_line_clears)
{
    pc_session *session = preview_session("jstris", "", 2);
    cr_expect_gt(check_rows(session, "tests/cases/see_two_line.tsv", true, QUICK_MS), 25);
}

Test(hydra_cases, documented_examples)
{
    pc_session *session = preview_session("jstris", "", 2);
    pc_position fresh = position_of("-", "I", "JLOSTZ", "IJLOSTZ");
    pc_position last = position_of("-", "O", "TJLISO", "Z");
    expect_value(best_of(session, &fresh).value, (pc_value){.solved = 838, .total = 840}, 0);
    expect_value(best_of(session, &last).value, (pc_value){.solved = 206, .total = 210}, 1);
}

Test(hydra_cases, every_row_with_full_tables)
{
    pc_session *session = preview_session("jstris", full_tables_folder(), 0);
    cr_expect_eq(check_rows(session, "tests/cases/see.tsv", false, UINT64_MAX), 68);
    cr_expect_eq(check_rows(session, "tests/cases/see7.tsv", false, UINT64_MAX), 200);
    cr_expect_eq(check_rows(session, "tests/cases/see_two_line.tsv", true, UINT64_MAX), 54);
}
