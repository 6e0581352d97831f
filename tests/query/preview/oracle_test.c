#include "game/support/random.h"
#include "query/preview/position.h"
#include "tests/query/preview/fixture.h"
#include "tests/query/preview/oracle.h"
#include "tests/support/scratch.h"

static pc_position small_position(uint64_t *seed, int objective, int most_to_go)
{
    static const int heights[] = {2, 3, 4, 4, 4, 4, 6, 8};
    int to_go = 1 + (int)random_below(seed, most_to_go);
    pc_board board = carved_board(seed, heights[random_below(seed, 8)], to_go);
    pc_position position = random_position(seed, board, 2 + (int)random_below(seed, to_go + 1));
    position.objective = objective;
    position.weights = random_weights(*seed);
    position.hold_spent = position.held != PC_NO_PIECE && random_below(seed, 8) == 0;
    position.back_to_back = random_below(seed, 2);
    position.combo = (int32_t)random_below(seed, 3);
    return position;
}

/* Returns whether the position is worth anything. */
static bool check_best(pc_session *session, const pc_position *position, int round)
{
    oracle_state start;
    oracle_game game = oracle_game_of(session, position, &start);
    pc_choice best = best_of(session, position);
    expect_value(best.value, oracle_value(&game, start), round);
    return best.value.solved || best.value.points;
}

static void check_objective(const char *rules, int objective, int wanted, int most_to_go)
{
    pc_session *session = preview_session(rules, "", 2);
    uint64_t seed = (uint64_t)objective;
    for (int round = 0, worthwhile = 0; worthwhile < wanted; round++) {
        cr_assert_lt(round, 20 * wanted);
        pc_position position = small_position(&seed, objective, most_to_go);
        worthwhile += check_best(session, &position, round);
    }
}

Test(oracle, chance)
{
    check_objective("tetrio", PC_OBJECTIVE_CHANCE, 300, 5);
    check_objective("hard", PC_OBJECTIVE_CHANCE, 60, 5);
}

Test(oracle, saves)
{
    check_objective("jstris", PC_OBJECTIVE_SAVES, 300, 5);
}

Test(oracle, score)
{
    check_objective("tetrio", PC_OBJECTIVE_SCORE, 300, 5);
}

/* Such a combo needs wide lanes, and shares its key with no other. */
Test(oracle, score_in_a_very_long_combo)
{
    pc_session *session = preview_session("jstris", "", 2);
    uint64_t seed = 13;
    int raised = 0;
    for (int round = 0; round < 150; round++) {
        pc_position position = small_position(&seed, PC_OBJECTIVE_SCORE, 4);
        position.combo = round % 2 ? MAX_COMBO : 28 + round % 7;
        check_best(session, &position, round);
        raised += best_of(session, &position).value.points > MAX_COMBO;
    }
    cr_expect_gt(raised, 10);
}

Test(oracle, two_line_clears)
{
    pc_session *session = preview_session("jstris", "", 2);
    uint64_t seed = 5;
    int raised = 0;
    for (int round = 0; round < 60; round++) {
        pc_position position = random_position(&seed, carved_board(&seed, 2, 1), 4 + round % 4);
        position.board.lines = 4;
        position.objective = round % 10 ? round % 2 * PC_OBJECTIVE_SAVES : PC_OBJECTIVE_SCORE;
        position.weights = random_weights(seed);
        pc_value plain = best_of(session, &position).value;
        position.two_line = true;
        check_best(session, &position, round);
        pc_value value = best_of(session, &position).value;
        raised += value.solved > plain.solved || value.cost < plain.cost;
    }
    cr_expect_gt(raised, 5);
}

Test(oracle, every_move_has_its_value_and_the_best_comes_first)
{
    pc_session *session = preview_session("tetrio", "", 2);
    uint64_t seed = 7;
    size_t moves = 0;
    for (int round = 0; round < 600; round++) {
        pc_position position = small_position(&seed, round % 3, 4);
        oracle_state start;
        oracle_game game = oracle_game_of(session, &position, &start);
        pc_choice choices[PC_MAX_CHOICES], best = best_of(session, &position);
        size_t count;
        cr_assert_eq(pc_best_choices(session, &position, choices, &count, NULL), PC_OK);
        for (size_t i = 0; i < count; i++)
            expect_value(choices[i].value, oracle_move_value(&game, start, choices[i].move), round);
        if (best.value.solved || best.value.points)
            cr_assert_arr_eq(&choices[0].move, &best.move, sizeof best.move);
        moves += count;
    }
    cr_expect_gt(moves, 2000);
}

/* Keeps about one deal in `one_in`, so that what is seen says something about what is hidden. */
static pc_queue_list thin_out(oracle_game *game, uint64_t *seed, size_t length, size_t one_in,
                              bool ragged)
{
    pc_piece *queues = scratch_keep(calloc(game->count, length));
    size_t kept = 0;
    for (size_t i = 0; i < game->count; i++) {
        if (kept && random_below(seed, one_in))
            continue;
        oracle_deal deal = game->deals[i];
        if (game->avoid_hold || (ragged && random_below(seed, 4) == 0))
            deal.pieces[length - 1] = PC_NO_PIECE;
        const oracle_deal *last = &game->deals[kept ? kept - 1 : 0];
        if (kept && memcmp(last->pieces, deal.pieces, length) >= 0)
            continue;
        memcpy(queues + kept * length, deal.pieces, length);
        game->deals[kept++] = deal;
    }
    game->count = kept;
    return (pc_queue_list){.queues = queues, .count = kept, .length = length};
}

static pc_value sum_over_first_sights(const oracle_game *game, oracle_state start, int see)
{
    pc_value sum = {0};
    for (start.first = 0; start.first < game->count; start.first = start.end) {
        const pc_piece *pieces = game->deals[start.first].pieces;
        start.end = start.first + 1;
        while (start.end < game->count && memcmp(game->deals[start.end].pieces, pieces, see) == 0)
            start.end++;
        start.seen = see;
        start.taken = !game->avoid_hold;
        start.held = game->avoid_hold ? PC_NO_PIECE : pieces[0];
        sum = value_sum(sum, oracle_value(game, start));
    }
    return sum;
}

Test(oracle, lists_of_queues)
{
    pc_session *session = preview_session("srs", "", 2);
    uint64_t seed = 11;
    int worthwhile = 0;
    for (int round = 0; round < 300; round++) {
        /* A few long queues are scored each on a graph of its own. */
        bool is_sparse = round % 20 == 3;
        int to_go = is_sparse ? 5 : 2 + round % 3;
        pc_position position = {.board = carved_board(&seed, 4, to_go),
                                .held = PC_NO_PIECE,
                                .bag = (pc_bag)(1 + random_below(&seed, PC_FULL_BAG)),
                                .objective = round % 2,
                                .combo = round % 4};
        oracle_state start;
        oracle_game game = oracle_game_of(session, &position, &start);
        game.avoid_hold = round % 5 == 0;
        pc_queue_list list =
            thin_out(&game, &seed, to_go + 1, is_sparse ? game.count / 4 : 3, round % 7 == 0);
        int see = 2 + (int)random_below(&seed, to_go);
        list.board = position.board;
        list.see = see > to_go ? 0 : see;
        list.avoid_hold = game.avoid_hold;
        list.score = position.objective == PC_OBJECTIVE_SCORE;
        list.combo = position.combo;
        pc_value value;
        cr_assert_eq(pc_best_over_queues(session, &list, &value, NULL), PC_OK);
        expect_value(value, sum_over_first_sights(&game, start, see), round);
        worthwhile += value.solved || value.points;
    }
    cr_expect_gt(worthwhile, 100);
}
