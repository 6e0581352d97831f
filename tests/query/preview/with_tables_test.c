/* A table must change how fast an answer comes, never the answer or the move. */
#include <stdlib.h>

#include "game/support/random.h"
#include "query/preview/stored.h"
#include "query/preview/unpacked.h"
#include "tests/query/preview/tables/rooted.h"

/* Searches of small boards do too little work to unpack anything. */
static pc_session *session_unpacked(const char *kind, pc_board root)
{
    build_in(kind, kind, root);
    pc_session *session = session_on(kind);
    unpacked_table *unpacked;
    table_reader *reader = NULL;
    cr_assert_eq(unpacked_holding(session, board_settle(board_cells(root)), 4, &unpacked, NULL),
                 PC_OK);
    for (int i = 0; i < 2; i++)
        cr_assert_eq(unpacked_note_work(unpacked, 1 << 24, 0, &reader, NULL), PC_OK);
    table_reader_free(reader);
    const alias_map *map = unpacked_map(unpacked, UNPACKED_ORDERS_TO_GO);
    cr_assert_not_null(map);
    cr_assert_eq(map->orders != NULL, strcmp(kind, "chance") == 0);
    return session;
}

static void expect_same_choices(pc_session *stored, pc_session *live, const pc_position *position,
                                int round)
{
    pc_choice got[PC_MAX_CHOICES], wanted[PC_MAX_CHOICES];
    size_t count, wanted_count;
    cr_assert_eq(pc_best_choices(stored, position, got, &count, NULL), PC_OK);
    cr_assert_eq(pc_best_choices(live, position, wanted, &wanted_count, NULL), PC_OK);
    cr_assert_eq(count, wanted_count);
    for (size_t i = 0; i < count; i++) {
        expect_value(got[i].value, wanted[i].value, round);
        if (memcmp(&got[i].move, &wanted[i].move, sizeof got[i].move) != 0)
            cr_assert_fail("question %d: the moves differ", round);
    }
    if (count)
        expect_value(best_of(stored, position).value, wanted[0].value, round);
}

static void expect_same_answers(const char *kind, pc_board root, int rounds, bool two_line)
{
    pc_session *stored = session_unpacked(kind, root), *live = session_on(NULL);
    uint64_t seed = root.low;
    int to_go = board_to_go(board_cells(root), root.lines);
    for (int round = 0; round < rounds; round++) {
        int objective = round % 3;
        int hidden = round / 3 % 5;
        pc_position position = random_position(&seed, root, to_go + 1 - hidden);
        position.objective = objective;
        position.weights = random_weights(seed);
        position.two_line = two_line;
        expect_same_choices(stored, live, &position, round);
    }
}

Test(with_tables, chance)
{
    expect_same_answers("chance", shaft("7777"), 30, false);
}

Test(with_tables, chance_from_five_to_go)
{
    expect_same_answers("chance", shaft("6554"), 90, false);
}

Test(with_tables, chance_with_lesser_instruction_sets)
{
    setenv("PCBASE_SIMD", "avx2", true);
    expect_same_answers("chance", shaft("6554"), 30, false);
    setenv("PCBASE_SIMD", "portable", true);
    expect_same_answers("chance", shaft("6554"), 30, false);
}

Test(with_tables, reach)
{
    expect_same_answers("reach", shaft("7665"), 45, false);
}

Test(with_tables, two_line_clears)
{
    pc_board root = position_of("XXXXXX____/XXXXXX____", "-", "", "").board;
    expect_same_answers("chance", root, 45, true);
}

Test(with_tables, values_answer_without_a_preview)
{
    pc_board root = shaft("6554");
    build_in("values", "values", root);
    pc_session *stored = session_on("values"), *live = session_on(NULL);
    uint64_t seed = 2;
    int looked_up = 0;
    for (int round = 0; round < 40; round++) {
        pc_position position = random_position(&seed, root, 2);
        position.objective = round % 2;
        position.combo = round % 5;
        position.back_to_back = round % 3;
        position.hold_spent = position.held != PC_NO_PIECE && round % 7 == 0;
        expect_same_choices(stored, live, &position, round);
        const table *file;
        cr_assert_eq(stored_values(stored, &position, board_cells(root), &file, NULL), PC_OK);
        looked_up += file != NULL;
    }
    cr_expect_gt(looked_up, 15);
}

Test(with_tables, lists_of_queues)
{
    enum { LENGTH = 7, QUEUES = 300 };
    pc_board root = shaft("6666");
    pc_session *stored = session_unpacked("chance", root), *live = session_on(NULL);
    uint64_t seed = 1;
    pc_piece queues[QUEUES][LENGTH];
    for (int i = 0; i < QUEUES; i++) {
        for (int place = 0, digits = i; place < LENGTH; place++, digits /= PC_PIECES)
            queues[i][place] =
                (pc_piece)(place < 3 ? digits % PC_PIECES : (int)random_below(&seed, PC_PIECES));
        if (i % 4 == 0)
            queues[i][LENGTH - 1] = PC_NO_PIECE;
    }
    for (int round = 0; round < 8; round++) {
        pc_queue_list list = {.board = root,
                              .queues = queues[0],
                              .count = QUEUES,
                              .length = LENGTH,
                              .see = round / 2 * 2,
                              .avoid_hold = round % 2};
        pc_value got, wanted;
        cr_assert_eq(pc_best_over_queues(stored, &list, &got, NULL), PC_OK);
        cr_assert_eq(pc_best_over_queues(live, &list, &wanted, NULL), PC_OK);
        cr_expect_gt(wanted.solved, 0);
        expect_value(got, wanted, round);
    }
}
