/* The exact planner against brute force, and the beam against the exact planner. */
#include <criterion/criterion.h>
#include <math.h>

#include "tests/query/blitz/fixture.h"

TestSuite(optimum, .init = blitz_open, .fini = blitz_close);

enum { FEW_ACTIONS = 400, LONGEST = 8 };

static route_finder finder;
static action listed[MAX_ACTIONS];

typedef struct {
    blitz_model model;
    int see; /* 0 if the queue is all there is */
    pc_piece queue[LONGEST];
} plain_game;

/* Every line and every deal, with nothing remembered or merged. */
static double brute_force(plain_game game, game_state state, int count, pc_bag bag, int depth)
{
    if (depth == 0)
        return 0;
    if (game.see && count - state.next < model_visible(game.see, (pc_piece)state.held)) {
        double sum = 0;
        for (int piece = 0; piece < PC_PIECES; piece++) {
            game.queue[count] = (pc_piece)piece;
            if (bag_has(bag, (pc_piece)piece))
                sum += brute_force(game, state, count + 1, bag_deal(bag, (pc_piece)piece), depth);
        }
        return sum / bag_size(bag);
    }
    queue_view view = {game.queue, NULL, count, game.see > 0};
    action actions[FEW_ACTIONS];
    size_t choices = (size_t)model_actions(&game.model, &finder, &state, &view, listed);
    if (choices > FEW_ACTIONS)
        abort();
    memcpy(actions, listed, choices * sizeof *actions);
    double best = 0;
    for (size_t i = 0; i < choices; i++) {
        game_state next = state;
        double points = (double)model_apply(&game.model, &next, &view, &actions[i]).points;
        best = fmax(best, points + brute_force(game, next, count, bag, depth - 1));
    }
    return best;
}

static double value_checked(const pc_blitz_model *model, const pc_blitz_start *start, int see,
                            int depth)
{
    plain_game game = {.see = see};
    game_state state;
    cr_assert_eq(model_accept(model, session_rules(blitz_session), &game.model, NULL), PC_OK);
    cr_assert_eq(model_start(&game.model, start, &state, NULL), PC_OK);
    int count = see ? model_visible(see, start->held) : (int)start->queue_count;
    pc_bag bag = start->bag;
    for (int i = 0; i < count; i++)
        bag = bag_after(bag, game.queue[i] = start->queue[i]);
    pc_blitz_options options = {.horizon = depth, .see = see};
    double value = -1;
    cr_assert_eq(pc_blitz_value(blitz_session, model, start, &options, &value, NULL), PC_OK);
    cr_assert_float_eq(value, brute_force(game, state, count, bag, depth), 1e-6);
    return value;
}

static int64_t planners_checked(pc_blitz_model model, const pc_blitz_start *start, int depth)
{
    model.pieces = depth;
    int64_t value = (int64_t)value_checked(&model, start, 0, depth);
    pc_blitz_options exact = blitz_quick(PC_STRATEGY_EXACT, 0);
    pc_blitz_options beam = blitz_quick(PC_STRATEGY_QUAD, 0);
    exact.horizon = beam.horizon = depth;
    beam.beam = PC_BLITZ_MAX_BEAM;
    beam.compress = beam.dominance = false;
    cr_assert_eq(blitz_plan(&model, start, &exact).totals.score, value);
    cr_assert_eq(blitz_plan(&model, start, &beam).totals.score, value);
    return value;
}

Test(optimum, a_wide_beam_equals_the_exact_planner_and_brute_force)
{
    static const char *const fields[] = {"-", "XX________/X___XXXXXX/XX_XXXXXXX",
                                         "XXXXXX____/XXXXXX____", "_XXXXXXXXX/_XXXXXXXXX"};
    for (int round = 0; round < 8; round++) {
        pc_blitz_start start = blitz_dealt(1000 + round * 7919, 3);
        start.field = blitz_start(fields[round % 4], "I").field;
        start.level = 1 + 2 * round;
        start.back_to_back = round % 3;
        planners_checked(pc_blitz_profile(round % 2), &start, 2);
    }
}

Test(optimum, three_pieces_set_up_a_perfect_clear)
{
    pc_blitz_model model = pc_blitz_profile(PC_PROFILE_BOT);
    model.gravity = PC_GRAVITY_FULL;
    pc_blitz_start start = blitz_start("XX______XX/XX______XX", "OJJ");
    cr_assert_eq(planners_checked(model, &start, 3), 3800);
}

Test(optimum, a_short_clock_rules_out_slow_moves)
{
    pc_blitz_model model = pc_blitz_profile(PC_PROFILE_HUMAN);
    pc_blitz_start start = blitz_start("______XXXX/______XXXX/__XXXXXXXX/__XXXXXXXX", "OO");
    model.seconds = (30 + 4 * 12) / 600.0;
    cr_assert_gt(planners_checked(model, &start, 2), 300);
    model.seconds -= 1 / 600.0;
    cr_assert_lt(planners_checked(model, &start, 2), 100);
}

Test(optimum, hidden_pieces_are_averaged_over_the_bag)
{
    pc_blitz_model model = pc_blitz_profile(PC_PROFILE_BOT);
    model.gravity = PC_GRAVITY_FULL;
    pc_blitz_start start = blitz_start("XXX____XXX/XXX____XXX", "JJST");
    start.held = PC_S;
    start.bag = 1 << PC_J;
    /* Of the next bag's seven pieces, only the J finishes. */
    double value = value_checked(&model, &start, 2, 2);
    cr_assert(value >= 3800 / 7.0 && value < 1000, "%g", value);
    cr_assert_float_eq(value_checked(&model, &start, 3, 2), 3800, 1e-6);
    start.held = PC_NO_PIECE;
    value_checked(&model, &start, 2, 2);
}

Test(optimum, a_top_out_costs_its_penalty)
{
    pc_blitz_model model = pc_blitz_profile(PC_PROFILE_BOT);
    model.top_out_penalty = 5000;
    pc_blitz_start start = blitz_start("-", "TO");
    start.field.rows[SPAWN_Y] = 1 << SPAWN_X;
    pc_blitz_options options = blitz_quick(PC_STRATEGY_BEST, 0);
    double value = 0;
    cr_assert_eq(blitz_plan(&model, &start, &options).totals.ending, PC_ENDED_BY_TOP_OUT);
    options.horizon = 2;
    cr_assert_eq(pc_blitz_value(blitz_session, &model, &start, &options, &value, NULL), PC_OK);
    cr_assert_float_eq(value, -5000, 1e-6);
}
