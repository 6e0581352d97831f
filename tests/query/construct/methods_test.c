#include <string.h>

#include "game/support/random.h"
#include "tests/query/construct/fixture.h"

TestSuite(methods, .init = open_session, .fini = close_session);

static void check_both_methods(const pc_configuration *target)
{
    pc_construction thin = checked_construction(target, PC_CONSTRUCT_THIN);
    pc_construction paper = checked_construction(target, PC_CONSTRUCT_PAPER);
    if (thin.pieces > paper.pieces)
        cr_assert_fail("%d pieces against the paper's %d", thin.pieces, paper.pieces);
}

static void check_all(int width, int height)
{
    uint64_t rows[3];
    for (uint64_t cells = 0; cells >> (width * height) == 0; cells++) {
        for (int y = 0; y < height; y++)
            rows[y] = cells >> (width * y) & ((1u << width) - 1);
        check_both_methods(&(pc_configuration){width, height, rows});
    }
}

Test(methods, every_small_configuration_is_built_or_rightly_refused)
{
    check_all(4, 3);
    check_all(5, 2);
    check_all(6, 2);
}

Test(methods, random_configurations_of_every_width_are_built)
{
    static const int percents[] = {3, 15, 50, 90};
    uint64_t seed = 1, rows[8];
    for (int width = PC_CONSTRUCT_MIN_WIDTH; width <= PC_CONSTRUCT_MAX_WIDTH; width++) {
        for (int i = 0; i < 4; i++) {
            int height = 4 + (int)random_below(&seed, 5);
            pc_configuration target = random_target(&seed, width, height, percents[i], rows);
            check_both_methods(&target);
        }
    }
}

Test(methods, lone_cells_at_the_walls_are_built)
{
    uint64_t seed = 2, rows[12];
    for (int i = 0; i < 200; i++) {
        int width = 4 + i % 9;
        for (int y = 0; y < 12; y++) {
            int from_wall = (int)random_below(&seed, 3);
            rows[y] = UINT64_C(1) << (random_below(&seed, 2) ? from_wall : width - 1 - from_wall);
        }
        check_both_methods(&(pc_configuration){width, 12, rows});
    }
}

Test(methods, the_largest_size_is_built)
{
    uint64_t seed = 3, rows[PC_CONSTRUCT_MAX_HEIGHT];
    pc_configuration target = random_target(&seed, 64, PC_CONSTRUCT_MAX_HEIGHT, 50, rows);
    check_both_methods(&target);
}

Test(methods, the_default_takes_under_half_the_pieces_of_the_paper)
{
    enum { TRIALS = 50 };
    uint64_t seed = 4, rows[7];
    int thin = 0, paper = 0;
    for (int i = 0; i < TRIALS; i++) {
        pc_configuration target = random_like_example(&seed, rows);
        thin += checked_construction(&target, PC_CONSTRUCT_THIN).pieces;
        paper += checked_construction(&target, PC_CONSTRUCT_PAPER).pieces;
    }
    cr_expect_leq(thin, 125 * TRIALS);
    cr_expect_float_eq((double)paper / TRIALS, 276, 15, "the paper's example takes 276");
}

Test(methods, half_filled_boards_clear_few_rows)
{
    uint64_t seed = 5, rows[20];
    for (int i = 0; i < 40; i++) {
        pc_configuration target = random_target(&seed, i % 2 ? 10 : 20, 20, 50, rows);
        cr_expect_leq(checked_construction(&target, PC_CONSTRUCT_THIN).cleared, 90);
    }
}

Test(methods, the_paper_clears_10_or_14_rows_for_each_row)
{
    uint64_t seed = 6, rows[9];
    for (int i = 0; i < 100; i++) {
        /* At these widths no overflow is left to clear at the end. */
        pc_configuration target = random_target(&seed, 4 + 4 * (i % 5), 9, 30, rows);
        int extra = checked_construction(&target, PC_CONSTRUCT_PAPER).cleared - 10 * 9;
        cr_expect(extra >= 0 && extra <= 4 * 9 && extra % 4 == 0, "%d extra rows", extra);
    }
}

Test(methods, a_board_that_can_be_stacked_clears_nothing)
{
    const uint64_t opener[] = {0x38f, 0x30f, 0x38f, 0x30f};
    const uint64_t pco[] = {0x38f, 0x3cf, 0x38f, 0x30f};
    cr_expect_eq(checked_construction(&(pc_configuration){10, 4, pco}, PC_CONSTRUCT_THIN).pieces,
                 7);
    cr_expect_gt(
        checked_construction(&(pc_configuration){10, 4, opener}, PC_CONSTRUCT_THIN).cleared, 0);
}

Test(methods, a_refusal_names_the_condition)
{
    static const struct {
        int width;
        uint64_t rows[3];
        const char *words;
    } cases[] = {{5, {1, 31, 1}, "condition 1 fails: the row at y = 1 is full"},
                 {5, {0, 1, 1}, "condition 2 fails: the row at y = 0 is empty"},
                 {8, {3}, "multiple of 4, and it is 2"},
                 {10, {7}, "multiple of 2, and it is 3"}};
    for (int i = 0; i < 4; i++) {
        pc_configuration target = {cases[i].width, 3, cases[i].rows};
        pc_construction refused = checked_construction(&target, PC_CONSTRUCT_THIN);
        cr_expect_not_null(strstr(refused.reason, cases[i].words), "%s", refused.reason);
    }
}

static pc_status status_of(int width, int height, const uint64_t *rows)
{
    pc_construction built;
    pc_status status = pc_construct(session, &(pc_configuration){width, height, rows},
                                    PC_CONSTRUCT_THIN, &built, NULL);
    pc_construction_free(&built);
    return status;
}

Test(methods, bad_input_is_an_error)
{
    uint64_t rows[PC_CONSTRUCT_MAX_HEIGHT + 1] = {16};
    cr_expect_eq(status_of(3, 0, rows), PC_ERR_LIMIT);
    cr_expect_eq(status_of(65, 1, rows), PC_ERR_LIMIT);
    cr_expect_eq(status_of(4, 1, rows), PC_ERR_INPUT);
    cr_expect_eq(status_of(5, -1, rows), PC_ERR_INPUT);
    cr_expect_eq(status_of(5, 1, NULL), PC_ERR_INPUT);
    cr_expect_eq(status_of(5, PC_CONSTRUCT_MAX_HEIGHT + 1, rows), PC_OK);
    rows[PC_CONSTRUCT_MAX_HEIGHT] = 1;
    cr_expect_eq(status_of(5, PC_CONSTRUCT_MAX_HEIGHT + 1, rows), PC_ERR_LIMIT);
}

Test(methods, a_cancelled_call_gives_no_answer)
{
    const int cancel = 1;
    pc_session_set_limits(session, &(pc_limits){.cancel = &cancel});
    cr_expect_eq(status_of(5, 1, (uint64_t[]){5}), PC_ERR_STOPPED);
}
