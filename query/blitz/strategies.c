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
                                              .beam = 500,
                                              .alpha = 1,
                                              .weights = {.holes = -35,
                                                          .bumpiness = -170,
                                                          .height = 160,
                                                          .well = 130,
                                                          .pc_potential = 3000,
                                                          .flexibility = 35,
                                                          .overhangs = -90,
                                                          .crevices = -95,
                                                          .t_notch = 300,
                                                          .t_slot = 850,
                                                          .t_gap = -35,
                                                          .held_t = 380,
                                                          .held_i = 105,
                                                          .back_to_back = 300,
                                                          .line = 1220,
                                                          .miss = -3300,
                                                          .distant = -1800}};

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
