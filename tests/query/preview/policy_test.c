/* Playing the stated moves over every deal must give exactly the stated value. */
#include "game/support/random.h"
#include "tests/query/preview/fixture.h"
#include "tests/query/preview/oracle.h"

static bool is_move(pc_move move)
{
    return move.piece != PC_NO_PIECE || move.hold;
}

static pc_value ending(const oracle_game *game, const oracle_state *at, uint64_t points)
{
    pc_value value = oracle_end(game, at);
    value.points = points;
    return value;
}

static pc_value follow_tree(const oracle_game *game, oracle_state at, const pc_step *steps)
{
    uint64_t points = 0;
    for (const pc_step *step = steps; is_move(step->move);) {
        if (board_cells(step->board) != at.board || step->held != at.held ||
            memcmp(step->queue, game->deals[at.first].pieces + at.taken, step->queue_length) != 0)
            cr_assert_fail("the tree shows another position");
        points += (uint64_t)oracle_play(game, &at, step->move);
        if (oracle_is_won(game, &at))
            break;
        uint32_t next = step->next[game->deals[at.first].pieces[at.seen++]];
        if (!next)
            cr_assert_fail("the tree has no answer to a piece");
        step = &steps[next];
    }
    return ending(game, &at, points);
}

static void advance(pc_position *position, const oracle_state *at, const oracle_deal *deal,
                    int seen)
{
    position->board = board_public(at->board, position->board.lines);
    position->held = at->held;
    position->hold_spent = at->hold_spent;
    position->combo = at->chain.combo;
    position->back_to_back = at->chain.back_to_back;
    if (deal->pieces[seen] != PC_NO_PIECE)
        position->bag = bag_deal(position->bag, deal->pieces[seen]);
    position->queue_length = 0;
    for (int i = at->taken; i <= seen && deal->pieces[i] != PC_NO_PIECE; i++)
        position->queue[position->queue_length++] = deal->pieces[i];
}

/* A fresh question at every turn, from what a player would see. */
static pc_value ask_each_turn(pc_session *session, const oracle_game *game, oracle_state at,
                              pc_position position)
{
    uint64_t points = 0;
    for (pc_move move; is_move(move = best_of(session, &position).move);) {
        points += (uint64_t)oracle_play(game, &at, move);
        if (oracle_is_won(game, &at))
            break;
        advance(&position, &at, &game->deals[at.first], at.seen++);
    }
    return ending(game, &at, points);
}

static void check_policy(pc_session *session, const pc_position *position, bool each_turn,
                         int round)
{
    oracle_state at;
    oracle_game game = oracle_game_of(session, position, &at);
    pc_step *steps;
    size_t count;
    cr_assert_eq(pc_best_tree(session, position, &steps, &count, NULL), PC_OK);
    pc_value by_tree = {0}, by_asking = {0}, stated = best_of(session, position).value;
    for (at.first = 0, at.end = 1; at.first < game.count; at.first++, at.end++) {
        by_tree = value_sum(by_tree, follow_tree(&game, at, steps));
        if (each_turn)
            by_asking = value_sum(by_asking, ask_each_turn(session, &game, at, *position));
    }
    expect_value(steps->value, stated, round);
    expect_value(by_tree, stated, round);
    if (each_turn)
        expect_value(by_asking, stated, round);
    pc_best_tree_free(steps);
}

Test(policy, gives_the_stated_value)
{
    pc_session *session = preview_session("tetrio", "", 2);
    uint64_t seed = 3;
    for (int round = 0; round < 150; round++) {
        int to_go = 3 + (int)random_below(&seed, 4);
        int see = to_go - (int)random_below(&seed, 2);
        pc_position position = random_position(&seed, carved_board(&seed, 4, to_go), see);
        position.objective = round % 3;
        position.weights = random_weights(seed);
        check_policy(session, &position, to_go < 6, round);
    }
}

Test(policy, gives_the_stated_value_from_the_empty_board)
{
    pc_position position = position_of("-", "O", "TJLISOZI", "JLOSTZ");
    position.two_line = true;
    check_policy(preview_session("jstris", "", 2), &position, false, 0);
}

Test(policy, replies_to_a_first_hold_give_its_value)
{
    pc_session *session = preview_session("tetrio", "", 1);
    uint64_t seed = 9;
    int holds[2] = {0};
    for (int round = 0; round < 1200; round++) {
        pc_position position = random_position(&seed, carved_board(&seed, 4, 3), 2);
        position.objective = round % 2;
        pc_choice best = best_of(session, &position);
        if (best.move.piece != PC_NO_PIECE || !best.move.hold)
            continue;
        holds[position.objective]++;
        oracle_state at;
        oracle_game game = oracle_game_of(session, &position, &at);
        oracle_play(&game, &at, best.move);
        at.seen++;
        pc_value sum = {0};
        size_t run = game.count / (size_t)bag_size(position.bag);
        for (at.end = run; at.first < game.count; at.first += run, at.end += run) {
            pc_move reply = best.replies[game.deals[at.first].pieces[at.seen - 1]];
            sum = value_sum(sum, is_move(reply) ? oracle_move_value(&game, at, reply)
                                                : oracle_end(&game, &at));
        }
        expect_value(sum, best.value, round);
    }
    cr_expect(holds[PC_OBJECTIVE_CHANCE] > 2 && holds[PC_OBJECTIVE_SCORE] > 2);
}

Test(policy, ties_break_alike_on_any_number_of_threads)
{
    pc_session *one = preview_session("tetrio", "", 1), *many = preview_session("tetrio", "", 5);
    uint64_t seed = 4;
    for (int round = 0; round < 12; round++) {
        pc_position position = random_position(&seed, carved_board(&seed, 4, 7), 6 + round % 3);
        pc_choice alone = best_of(one, &position), together = best_of(many, &position);
        expect_value(together.value, alone.value, round);
        cr_assert_arr_eq(&together.move, &alone.move, sizeof alone.move);
    }
}
