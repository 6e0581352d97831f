#include <stdlib.h>

#include "game/support/random.h"
#include "pcbase/values.h"
#include "query/preview/tables/see7.h"
#include "tests/query/preview/oracle.h"
#include "tests/query/preview/tables/rooted.h"

Test(starts, are_numbered_without_gaps)
{
    for (uint32_t number = 0; number < START_COUNT; number++) {
        game_start start = start_numbered(number);
        if (start_number(&start) != number)
            cr_assert_fail("start %u has another number", number);
    }
}

Test(starts, are_exactly_what_the_bags_can_deal)
{
    uint64_t seed = 1;
    for (int round = 0; round < 1000; round++) {
        pc_position dealt = random_position(&seed, shaft("4444"), 7);
        game_start start = {.bag = dealt.bag};
        memcpy(start.queue, dealt.queue + dealt.queue_length - START_QUEUE, START_QUEUE);
        cr_assert_lt(start_number(&start), START_COUNT);
        start.bag ^= (pc_bag)(1 << start.queue[START_QUEUE - 1]);
        if (dealt.bag != PC_FULL_BAG && start.bag != PC_FULL_BAG)
            cr_assert_eq(start_number(&start), NO_START);
    }
}

static see7_answer stored_answer(pc_session *session, pc_board root, const game_start *start)
{
    bool found;
    see7_answer answer;
    cr_assert_eq(see7_find(session, board_cells(root), root.lines, start, &found, &answer, NULL),
                 PC_OK);
    cr_assert(found);
    return answer;
}

/* The value and the first move, ties included. */
static void expect_table_agrees(pc_board root, int rounds)
{
    build_in("tables", "see7", root);
    pc_session *stored = session_on("tables"), *live = session_on(NULL);
    uint64_t seed = 7;
    int in_doubt = 0;
    for (int round = 0; round < rounds; round++) {
        game_start start = start_numbered((uint32_t)random_below(&seed, START_COUNT));
        pc_position position = start_position(&start, root);
        pc_choice read = best_of(stored, &position), searched = best_of(live, &position);
        cr_assert_eq(read.value.solved, stored_answer(stored, root, &start).solved);
        expect_value(read.value, searched.value, round);
        cr_assert_arr_eq(&read.move, &searched.move, sizeof read.move, "round %d", round);
        in_doubt += read.value.solved > 0 && read.value.solved < read.value.total;
    }
    cr_assert_gt(in_doubt, 2);
}

Test(see7, equals_a_search_with_eight_to_go)
{
    expect_table_agrees(shaft("8444222222"), 40);
}

Test(see7, equals_a_search_with_nine_to_go)
{
    expect_table_agrees(shaft("664422222222"), 40);
}

Test(see7, equals_a_search_with_ten_to_go)
{
    expect_table_agrees(shaft("844422222222"), 40);
}
