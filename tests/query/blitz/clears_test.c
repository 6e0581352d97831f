/* The default strategy, and what all strategies promise. */
#include <criterion/criterion.h>
#include <math.h>

#include "pcbase/best.h"
#include "query/blitz/finishes.h"
#include "tests/query/blitz/fixture.h"
#include "tests/support/scratch.h"

TestSuite(clears, .init = blitz_open, .fini = blitz_close);

static pc_blitz_model bot_for(int pieces)
{
    pc_blitz_model model = pc_blitz_profile(PC_PROFILE_BOT);
    model.pieces = pieces;
    return model;
}

Test(clears, hidden_pieces_do_not_change_a_move)
{
    static const int players[][2] = {{PC_STRATEGY_BEST, 7},
                                     {PC_STRATEGY_BEST, 3},
                                     {PC_STRATEGY_BEST, 12},
                                     {PC_STRATEGY_QUAD, 4},
                                     {PC_STRATEGY_GREEDY, 2}};
    enum { QUEUE = 42, PIECES = 24 };
    pc_blitz_model model = bot_for(PIECES);
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        int see = players[i][1], changed = 0;
        pc_blitz_options options = blitz_quick(players[i][0], see);
        options.beam = (options.beam + 3) / 4;
        pc_blitz_start start = blitz_dealt(4242, QUEUE);
        start.held = PC_Z;
        pc_blitz_game first = blitz_plan(&model, &start, &options);
        for (int move = 0; move < 10; move += 3) {
            /* Reverses what is hidden of each bag when this move is made. */
            pc_blitz_start other = start;
            pc_piece *queue = scratch_keep(malloc(QUEUE));
            for (int at = 0, seen = move + see - 1; at < QUEUE; at++) {
                int bag_start = at / 7 * 7, from = bag_start > seen ? bag_start : seen;
                queue[at] = start.queue[at < seen ? at : from + bag_start + 6 - at];
            }
            other.queue = queue;
            pc_blitz_game second = blitz_plan(&model, &other, &options);
            for (int made = 0; made <= move; made++)
                cr_assert_arr_eq(&first.moves[made].move, &second.moves[made].move, sizeof(pc_move),
                                 "player %zu, move %d", i, made);
            changed += second.totals.score != first.totals.score;
        }
        cr_assert_gt(changed, 0, "the later moves should differ");
    }
}

Test(clears, it_chains_clears_under_any_gravity_and_profile)
{
    for (int round = 0; round < 8; round++) {
        pc_blitz_model model = pc_blitz_profile(round / 4);
        model.pieces = 60;
        pc_blitz_start start = blitz_dealt(77777 * (round + 1), 70);
        start.level = round / 2 % 2 ? 17 : 1;
        pc_blitz_options options = blitz_quick(PC_STRATEGY_BEST, round % 2 * 7);
        pc_blitz_totals totals = blitz_plan(&model, &start, &options).totals;
        cr_assert_eq(totals.pieces, 60);
        cr_assert_geq(totals.all_clears, 3, "round %d", round);
    }
}

Test(clears, it_digs_out_of_a_tall_stack_and_survives_an_odd_one)
{
    const char *tall = "XXXX______/XXXXXXXX__/XXXXXXXX__/XXXXXXXX__/XXXX__XXXX/XXXXXXXX__/"
                       "XXXXXXXX__/X_XXXXXXX_";
    pc_blitz_model model = bot_for(70);
    pc_blitz_options options = blitz_quick(PC_STRATEGY_BEST, 7);
    pc_blitz_start start = blitz_dealt(31337, 80);
    start.field = blitz_start(tall, "I").field;
    cr_assert_geq(blitz_plan(&model, &start, &options).totals.all_clears, 1);
    start.field = blitz_start("XXXX_XXXXX", "I").field;
    model.pieces = 20;
    cr_assert_geq(blitz_plan(&model, &start, &options).totals.lines, 4);
}

Test(clears, the_held_piece_is_played_after_the_queue)
{
    pc_blitz_model model = bot_for(0);
    pc_blitz_start start = blitz_start("XXXXXX____/XXXXXXX___/XXXXXXXXX_", "IT");
    start.held = PC_O;
    for (int strategy = PC_STRATEGY_BEST; strategy <= PC_STRATEGY_EXACT; strategy++) {
        pc_blitz_options options = blitz_quick(strategy, 0);
        pc_blitz_totals totals = blitz_plan(&model, &start, &options).totals;
        cr_assert(totals.pieces == 3 && totals.ending == PC_ENDED_BY_PIECES, "%d", strategy);
    }
}

static double best_finish(const finish_memo *memo, low_stack stack, score_state scored, int order,
                          int place)
{
    pc_move moves[MAX_LANDINGS];
    int count =
        lander_list(memo->air, stack.cells, stack.rows, (pc_piece)(order / place % 7), 1, moves);
    double best = -INFINITY;
    for (int i = 0; i < count; i++) {
        low_stack next = low_lock(stack, moves[i]);
        score_state after = {.back_to_back = scored.back_to_back};
        double points =
            scoring_base(memo->constants, &after, stack.rows - next.rows, moves[i].spin, false);
        best = fmax(best, points + (next.rows ? best_finish(memo, next, after, order, place / 7)
                                              : memo->chain_worth * (after.back_to_back > 0)));
    }
    return best;
}

Test(clears, finishes_equal_a_plain_search)
{
    static lander air;
    blitz_model model;
    pc_blitz_model bot = bot_for(0);
    cr_assert_eq(model_accept(&bot, session_rules(blitz_session), &model, NULL), PC_OK);
    lander_init(&air, model.controls.rules);
    finish_memo memo = {session_job(blitz_session), &air, &model.table, .chain_worth = 250};
    pc_field field = blitz_start("XX_____XXX/XXX____XXX/XXXX___XXX/XXX____XXX", "I").field;
    low_stack stack = {(uint64_t)playfield_board(&field), 4};
    int solvable = 0, wrong = 0;
    for (int chain = 0; chain < 2; chain++) {
        const uint8_t *grades = NULL;
        cr_assert_eq(finish_grades(&memo, stack, 1, chain, &grades, NULL), PC_OK);
        for (int order = 0; order < FINISH_ORDERS; order++) {
            double best =
                best_finish(&memo, stack, (score_state){.back_to_back = chain}, order, 343);
            solvable += best >= 0;
            wrong += best != (grades[order] ? (grades[order] - 1) * finish_unit(&memo) : -INFINITY);
        }
    }
    cr_assert(solvable > 100 && wrong == 0, "%d solvable, %d wrong", solvable, wrong);
    finish_memo_free(&memo);
}

/* With a wide beam and nothing but the clear to play for, it solves as many deals as can be. */
Test(clears, foresight_equals_optimal_play_with_previews)
{
    pc_blitz_model model = bot_for(5);
    pc_blitz_options options = blitz_quick(PC_STRATEGY_BEST, 3);
    options.beam = 2000;
    options.weights = (pc_blitz_weights){.miss = -1000000, .distant = -1000000, .line = 10000};
    pc_blitz_start start = blitz_start("XXXXX_____/XXXXXX____/XXXXXXX___/XXXXXX____", "TLIJOSZ");
    start.held = PC_I;
    pc_position position = {.board = board_public(playfield_board(&start.field), 4),
                            .held = PC_I,
                            .queue = {PC_T, PC_L},
                            .queue_length = 2,
                            .bag = PC_FULL_BAG & ~(1 << PC_T | 1 << PC_L)};
    pc_choice optimum;
    cr_assert_eq(pc_best(blitz_session, &position, &optimum, NULL), PC_OK);
    const pc_piece *rest = start.queue + 2;
    uint64_t solved = 0;
    for (int deal = 0; deal < 25; deal++) {
        const pc_piece queue[] = {PC_T, PC_L, rest[deal / 5], rest[deal % 5], PC_O, PC_O, PC_O};
        start.queue = queue;
        if (deal / 5 != deal % 5)
            solved += blitz_plan(&model, &start, &options).moves[3].all_clear;
    }
    cr_assert(optimum.value.total == 20 && optimum.value.solved > 0);
    cr_assert_eq(solved, optimum.value.solved);
}

Test(clears, threads_do_not_change_a_plan)
{
    enum { PIECES = 12 };
    pc_blitz_model model = bot_for(PIECES);
    pc_blitz_start start = blitz_dealt(3, 40);
    for (int see = 0; see <= 7; see += 7) {
        pc_blitz_options options = blitz_quick(PC_STRATEGY_BEST, see);
        options.beam = 1500;
        pc_session_set_limits(blitz_session, &(pc_limits){.threads = 1});
        pc_blitz_game alone = blitz_plan(&model, &start, &options);
        pc_session_set_limits(blitz_session, &(pc_limits){.threads = 5});
        pc_blitz_game shared = blitz_plan(&model, &start, &options);
        cr_assert(alone.totals.pieces == PIECES && alone.totals.score == shared.totals.score);
        for (int i = 0; i < PIECES; i++)
            cr_assert_arr_eq(&alone.moves[i].move, &shared.moves[i].move, sizeof(pc_move));
    }
}

Test(clears, limits_and_bad_options_are_errors)
{
    pc_blitz_model model = bot_for(0);
    pc_blitz_start start = blitz_dealt(1, 800);
    pc_blitz_options options = pc_blitz_strategy(PC_STRATEGY_BEST, 0);
    pc_blitz_game game;
    cr_assert_eq(pc_blitz_plan(blitz_session, &model, &start, &options, &game, NULL),
                 PC_ERR_NO_TABLE);
    options.weights.pc_potential = 0;
    const int cancelled = 1;
    pc_session_set_limits(blitz_session, &(pc_limits){.cancel = &cancelled});
    cr_assert_eq(pc_blitz_plan(blitz_session, &model, &start, &options, &game, NULL),
                 PC_ERR_STOPPED);
    pc_session_set_limits(blitz_session, &(pc_limits){.memory_bytes = 4 << 20});
    cr_assert_eq(pc_blitz_plan(blitz_session, &model, &start, &options, &game, NULL),
                 PC_ERR_MEMORY);
    options.weights.holes = NAN;
    cr_assert_eq(pc_blitz_plan(blitz_session, &model, &start, &options, &game, NULL), PC_ERR_INPUT);
}
