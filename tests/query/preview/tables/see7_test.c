#include <stdlib.h>

#include "game/support/random.h"
#include "query/preview/tables/see7.h"
#include "tests/query/preview/oracle.h"
#include "tests/query/preview/tables/rooted.h"

#define SMALL_ROOT "842222222222"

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
static void expect_table_agrees(pc_board root, int to_go)
{
    cr_assert_eq(board_to_go(board_cells(root), root.lines), to_go);
    build_in("tables", "see7", root);
    pc_session *stored = session_on("tables"), *live = session_on(NULL);
    uint64_t seed = 7;
    int in_doubt = 0;
    for (int round = 0; round < 40; round++) {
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
    expect_table_agrees(shaft(SMALL_ROOT), 8);
}

Test(see7, equals_a_search_with_nine_to_go)
{
    expect_table_agrees(shaft("882222222222"), 9);
}

Test(see7, equals_a_search_with_ten_to_go)
{
    bitboard one = board_cells(shaft("2222222222"));
    bitboard other = board_mirror(one);
    expect_table_agrees(board_public(one & other, 10), 10);
}

Test(see7, equals_the_oracle)
{
    pc_board root = shaft(SMALL_ROOT);
    build_in("tables", "see7", root);
    pc_session *session = session_on("tables");
    uint64_t seed = 2;
    for (int in_doubt = 0, round = 0; in_doubt < 2; round++) {
        game_start start = start_numbered((uint32_t)random_below(&seed, START_COUNT));
        see7_answer answer = stored_answer(session, root, &start);
        if (answer.solved == 0 || answer.solved == answer.total || answer.total > 6)
            continue;
        in_doubt++;
        pc_position position = start_position(&start, root);
        oracle_state state;
        oracle_game game = oracle_game_of(session, &position, &state);
        pc_value value = {.total = answer.total, .solved = answer.solved};
        expect_value(value, oracle_value(&game, state), round);
        expect_value(value, oracle_move_value(&game, state, answer.move), round);
    }
}

Test(see7, is_the_same_however_it_is_built)
{
    pc_board root = shaft("882222222222");
    built_table resumed = build_with_a_stop("see7", root, "slices", 20);
    cr_assert_eq(resumed.resumed, 20);
    cr_assert(resumed.classes < resumed.boards && resumed.dominated_edges > 0);

    setenv("PCBASE_SIMD", "portable", 1);
    build_options plain = {
        .folder = "stopped", .force = true, .no_pruning = true, .limits.threads = 2};
    built_table whole = try_build("see7", root, plain);
    cr_assert_eq(whole.classes, whole.boards);
    cr_assert_eq(whole.content_hash, resumed.content_hash);
}

Test(see7, refuses_a_root_with_too_few_to_go)
{
    cr_assert_eq(try_build("see7", shaft("7777"), (build_options){.folder = "tables"}).status,
                 PC_ERR_LIMIT);
}

Test(see7, a_root_with_no_perfect_clear_has_no_move)
{
    pc_board root = position_of("_X________/_X________/_X________/XX_____XXX", "-", "", "").board;
    build_in("tables", "see7", root);
    game_start start = start_numbered(15);
    see7_answer answer = stored_answer(session_on("tables"), root, &start);
    cr_assert(answer.solved == 0 && answer.total == 42 && answer.move.piece == PC_NO_PIECE);
}

static pc_bag bag_before_queue(const game_start *start)
{
    pc_bag bag = start->bag;
    for (int i = START_QUEUE - 1; i >= 0; i--)
        bag = (pc_bag)((bag == PC_FULL_BAG ? 0 : bag) | 1 << start->queue[i]);
    return bag;
}

Test(leftovers, add_up_the_starts_that_follow_them)
{
    pc_board root = shaft(SMALL_ROOT);
    build_in("tables", "leftovers", root);
    pc_session *session = session_on("tables");
    leftover_chances stored;
    cr_assert_eq(leftovers_load(session, board_cells(root), root.lines, &stored, NULL), PC_OK);
    const table *file;
    cr_assert_eq(see7_table(session, board_cells(root), root.lines, &file, NULL), PC_OK);

    static leftover_chances summed;
    for (uint32_t number = 0; number < START_COUNT; number++) {
        game_start start = start_numbered(number);
        see7_answer answer;
        if (see7_read(file, session_reader(session), number, &answer, NULL) != PC_OK)
            cr_assert_fail("start %u cannot be read", number);
        summed.solved[start.held][bag_before_queue(&start)] += answer.solved;
        summed.total[bag_before_queue(&start)] += start.held == PC_I ? answer.total : 0;
    }
    for (int held = 0; held < PC_PIECES; held++)
        summed.solved[held][0] = summed.solved[held][PC_FULL_BAG];
    summed.total[0] = summed.total[PC_FULL_BAG];
    cr_assert_gt(stored.solved[PC_I][0], 0);
    cr_assert_arr_eq(&stored, &summed, sizeof stored);
}
