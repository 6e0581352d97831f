/* The options that plan, simulate, score and tbp have in common. */
#ifndef TOOLS_CLI_BLITZ_BLITZ_OPTIONS_H
#define TOOLS_CLI_BLITZ_BLITZ_OPTIONS_H

#include "pcbase/blitz.h"
#include "tools/cli/verb.h"

/* clang-format off */
#define MODEL_OPTIONS \
    {.name = "profile", .argument = "bot|human", .help = "the time that each key takes (default bot)"}, \
    {.name = "pps", .argument = "N", .help = "pieces a second at most; 0: no pace (default: 6.24 for bot, 5.06 for human)"}, \
    {.name = "costs", .argument = "LIST", .help = "ticks of 1/600 s, such as base=30,move=12,rotate=18,hold=24,soft=18"}, \
    {.name = "tick", .argument = "N", .help = "round each key's time up to a multiple of N ticks (default 1)"}, \
    {.name = "gravity", .argument = "level|none|full", .help = "by level (default); full is to the ground after every input"}, \
    {.name = "scoring", .argument = "FILE", .help = "points, levels and duration (default: Blitz)"}, \
    {.name = "seconds", .argument = "N", .help = "time left to play (default: the scoring file's duration)"}, \
    {.name = "pieces", .argument = "N", .help = "end the game after this many pieces"}, \
    {.name = "top-out-penalty", .argument = "N", .help = "points that the planner counts against a top-out"}

#define START_OPTIONS \
    {.name = "seed", .argument = "S", .help = "deal the queue as TETR.IO does from this seed"}, \
    {.name = "no-szo", .help = "with --seed: the game does not start with S, Z or O"}, \
    {.name = "level", .argument = "N", .help = "the level at the start (default 1)"}, \
    {.name = "progress", .argument = "N", .help = "lines already cleared in that level"}, \
    {.name = "combo", .argument = "N", .help = "clears in a row just before the start"}, \
    {.name = "b2b", .argument = "N", .help = "the length of the back-to-back chain at the start"}

#define PLANNER_OPTIONS(default_strategy) \
    {.name = "strategy", .argument = "best|greedy|quad|pc|exact", .help = "how moves are chosen (default: " default_strategy ")"}, \
    {.name = "see", .argument = "N", .help = "pieces known: held, current and previews (default: all)"}, \
    {.name = "horizon", .argument = "N", .help = "pieces planned at a time"}, \
    {.name = "beam", .argument = "N", .help = "states kept for each piece"}, \
    {.name = "alpha", .argument = "X", .help = "rank = score + alpha x level x H"}, \
    {.name = "weights", .argument = "LIST", .help = "terms of H, such as holes=-50,pc_potential=0"}, \
    {.name = "compress", .argument = "on|off", .help = "merge boards with equal features (quad and pc)"}, \
    {.name = "threshold", .argument = "X", .help = "drop states X behind in H, and behind in score and time; or off (quad and pc)"}
/* clang-format on */

extern const char *const strategy_names[], *const gravity_names[];

/* Changes what the options name, and leaves the rest of `model`. */
pc_status blitz_model_options(const cli_request *request, pc_blitz_model *model, pc_error *error);

/* The tuned defaults of --strategy, then the other planner options. `changes` is NULL, or a list
 * such as "strategy=quad,beam=50,holes=-400" that overrides them. */
pc_status blitz_planner_options(const cli_request *request, const char *changes,
                                pc_blitz_options *options, pc_error *error);

typedef struct {
    pc_blitz_start start; /* without a queue if neither --queue nor --seed is given */
    pc_piece queue[PC_BLITZ_MAX_PIECES + 2];
} blitz_position;

/* Changes what the options name, and leaves the rest of `position`. */
pc_status blitz_start_options(cli_request *request, blitz_position *position, pc_error *error);

#endif
