#include <criterion/criterion.h>

#include "tests/query/blitz/fixture.h"

TestSuite(replay, .init = blitz_open, .fini = blitz_close);

Test(replay, seeds_deal_as_in_the_game)
{
    pc_piece dealt[PC_PIECES];
    pc_blitz_deal(667775755, false, dealt, PC_PIECES);
    cr_assert_arr_eq(dealt, blitz_start("-", "JTSZOIL").queue, PC_PIECES);
    pc_blitz_deal(378834655, false, dealt, PC_PIECES);
    cr_assert_arr_eq(dealt, blitz_start("-", "ZIJLOST").queue, PC_PIECES);
    pc_blitz_deal(378834655, true, dealt, PC_PIECES);
    cr_assert_arr_eq(dealt, blitz_start("-", "IJLOSTZ").queue, PC_PIECES);
}

Test(replay, the_bot_locks_749_pieces_at_its_pace)
{
    pc_blitz_model model = pc_blitz_profile(PC_PROFILE_BOT);
    pc_blitz_start start = blitz_dealt(99991, 800);
    pc_blitz_options options = blitz_quick(PC_STRATEGY_BEST, 0);
    options.beam = 40;
    pc_blitz_game game = blitz_plan(&model, &start, &options);
    cr_assert(game.totals.pieces == 749 && game.totals.ending == PC_ENDED_BY_TIME);
    cr_assert_lt(game.moves[0].tick, 20);
    for (int i = 1; i < 749; i++)
        cr_assert_eq(game.moves[i].tick, (i * 60000 + 623) / 624);
}

Test(replay, a_human_move_takes_the_sum_of_its_keys_in_whole_ticks)
{
    pc_blitz_model model = pc_blitz_profile(PC_PROFILE_HUMAN);
    pc_blitz_start start = blitz_start("-", "TL");
    pc_blitz_input move = {.move.piece = PC_NO_PIECE,
                           .key_count = 6,
                           .keys = {PC_KEY_HOLD, PC_KEY_LEFT, PC_KEY_LEFT, PC_KEY_CW,
                                    PC_KEY_SOFT_DROP, PC_KEY_HARD_DROP}};
    for (model.tick = 1; model.tick <= 10; model.tick += 9) {
        pc_blitz_game game;
        cr_assert_eq(pc_blitz_score(blitz_session, &model, &start, &move, 1, &game, NULL), PC_OK);
        cr_assert_eq(game.moves->move.piece, PC_L);
        cr_assert_eq(game.moves->tick, model.tick == 1 ? 24 + 12 + 12 + 18 + 18 + 30 : 140);
        pc_blitz_game_free(&game);
    }
}

Test(replay, simulated_games_are_the_plans_of_their_seeds)
{
    pc_blitz_model model = pc_blitz_profile(PC_PROFILE_BOT);
    model.pieces = 30;
    pc_blitz_options options = blitz_quick(PC_STRATEGY_BEST, 7);
    pc_blitz_result results[3];
    cr_assert_eq(pc_blitz_simulate(blitz_session, &model, &options, 500, 3, results, NULL), PC_OK);
    for (int i = 0; i < 3; i++) {
        pc_blitz_start start = blitz_dealt(500 + i, 60);
        cr_assert_eq(results[i].totals.score, blitz_plan(&model, &start, &options).totals.score);
    }
}

Test(replay, a_quiet_move_can_be_worth_more_than_a_greedy_one)
{
    pc_blitz_model model = pc_blitz_profile(PC_PROFILE_BOT);
    pc_blitz_start start = blitz_start("XXXXX_____/XXXXXX____/XXXXXXX___/XXXXXX____", "ITLJSZO");
    pc_blitz_options options = blitz_quick(PC_STRATEGY_BEST, 0);
    pc_blitz_family rows[PC_BLITZ_FAMILIES];
    cr_assert_eq(pc_blitz_explain(blitz_session, &model, &start, &options, 4, rows, NULL), PC_OK);
    const pc_blitz_family *greedy = &rows[0], *best = &rows[2];
    cr_assert(greedy->move.lines > 0 && greedy->reward >= best->reward);
    cr_assert_gt(best->reward + best->future, greedy->reward + greedy->own_future + 3500);
    model.pieces = 4;
    cr_assert_eq(best->reward + best->own_future,
                 blitz_plan(&model, &start, &options).totals.score);
}
