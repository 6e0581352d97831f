/* The strategies' tuned defaults. */
#include "pcbase/blitz.h"

static const pc_blitz_options known_queue = {.horizon = 200,
                                             .beam = 3000,
                                             .alpha = 1,
                                             .weights = {.holes = -30,
                                                         .bumpiness = -205,
                                                         .height = 175,
                                                         .well = 165,
                                                         .pc_potential = 3000,
                                                         .flexibility = 70,
                                                         .overhangs = -40,
                                                         .crevices = -110,
                                                         .t_notch = 375,
                                                         .t_slot = 1170,
                                                         .t_gap = -5,
                                                         .held_t = 580,
                                                         .held_i = 110,
                                                         .back_to_back = 430,
                                                         .line = 1300,
                                                         .miss = -3000,
                                                         .distant = 0}};

static const pc_blitz_options few_previews = {.horizon = 200,
                                              .beam = 300,
                                              .alpha = 1,
                                              .weights = {.holes = -30,
                                                          .bumpiness = -150,
                                                          .height = 250,
                                                          .well = 200,
                                                          .pc_potential = 3000,
                                                          .flexibility = 0,
                                                          .overhangs = -150,
                                                          .crevices = -50,
                                                          .t_notch = 200,
                                                          .t_slot = 700,
                                                          .t_gap = -50,
                                                          .held_t = 200,
                                                          .held_i = 80,
                                                          .back_to_back = 250,
                                                          .line = 1150,
                                                          .miss = -3000,
                                                          .distant = -1000}};

static const pc_blitz_options stacking = {
    .horizon = 6,
    .beam = 12,
    .alpha = 1,
    .weights = {.holes = -600, .bumpiness = -35, .height = -25, .well = 170, .flexibility = 15},
    .compress = true,
    .dominance = true,
    .threshold = 400};

pc_blitz_options pc_blitz_strategy(int strategy, int see)
{
    enum { SEES_A_WHOLE_CLEAR = 11 };
    pc_blitz_options options = {.horizon = 1, .beam = 1};
    if (strategy == PC_STRATEGY_BEST) {
        options = see && see < SEES_A_WHOLE_CLEAR ? few_previews : known_queue;
    } else if (strategy == PC_STRATEGY_EXACT) {
        options.horizon = 2;
    } else if (strategy != PC_STRATEGY_GREEDY) {
        options = stacking;
    }
    if (strategy == PC_STRATEGY_PC) {
        options.weights.well = 0;
        options.weights.pc_potential = 2000;
    }
    options.strategy = strategy;
    options.see = see;
    return options;
}
