/* pcbase: planning, simulating and scoring Blitz games, offline.
 *
 * Time is in ticks, a tenth of a frame or 1/600 s. Results are written only on PC_OK.
 */
#ifndef PCBASE_BLITZ_H
#define PCBASE_BLITZ_H

#include "pcbase/base.h"

enum {
    PC_BLITZ_TICKS_PER_SECOND = 600,
    PC_BLITZ_MAX_PIECES = 20000, /* in one game */
    PC_BLITZ_MAX_KEYS = 97,      /* of one move */
    PC_BLITZ_MAX_KEY_TICKS = 300,
    PC_BLITZ_MAX_EXACT_HORIZON = 15,
    PC_BLITZ_MAX_BEAM = 10000000,
    PC_BLITZ_MAX_LEVEL = 1000,
    PC_BLITZ_MAX_WEIGHT = 1000000,
};

enum { PC_PROFILE_BOT, PC_PROFILE_HUMAN };
enum { PC_GRAVITY_LEVEL, PC_GRAVITY_NONE, PC_GRAVITY_FULL /* to the ground after every input */ };

/* The game and the player's hands. */
typedef struct {
    const char *scoring; /* the path of a scoring file; NULL for Blitz */
    double seconds;      /* left to play; 0: the scoring file's duration */
    int32_t pieces;      /* the game also ends after this many; 0: no such limit */
    double pps;          /* piece n, from 0, locks no sooner than n / pps seconds in; 0: no pace */
    /* The time before a key acts; `base_ticks` is the hard drop's, so every move has it. */
    int32_t base_ticks, move_ticks, rotate_ticks, hold_ticks, soft_ticks;
    int32_t tick;            /* those five are rounded up to a multiple of this */
    int32_t gravity;         /* PC_GRAVITY_LEVEL... */
    int64_t top_out_penalty; /* counts in the planners' choices, not in the game's score */
} pc_blitz_model;

PC_API pc_blitz_model pc_blitz_profile(int profile);

typedef struct {
    pc_field field; /* without full rows */
    pc_piece held;  /* or PC_NO_PIECE */
    pc_bag bag;     /* before queue[0] was dealt */
    int32_t level;  /* from 1 */
    int32_t progress, combo, back_to_back;
    const pc_piece *queue; /* current piece first; the game ends when these and the hold run out */
    size_t queue_count;
} pc_blitz_start;

/* The empty board at level 1, with no queue yet. */
PC_API pc_blitz_start pc_blitz_new_game(void);

/* The first `count` pieces that TETR.IO deals from `seed`. With `no_szo`, the game does not start
 * with S, Z or O. */
PC_API void pc_blitz_deal(int64_t seed, bool no_szo, pc_piece *queue, size_t count);

enum {
    PC_STRATEGY_BEST,   /* chains of perfect clears, chosen by their points */
    PC_STRATEGY_GREEDY, /* the most points now */
    PC_STRATEGY_QUAD,   /* the beam, keeping a well */
    PC_STRATEGY_PC,     /* the beam, led by pcPotential */
    PC_STRATEGY_EXACT,  /* the optimum over the horizon */
};

/* H, in points at level 1 for each unit. */
typedef struct {
    double holes, bumpiness, height, well, pc_potential, flexibility;
    /* The rest are for PC_STRATEGY_BEST alone. */
    double overhangs, crevices;    /* empty cells right under a filled one, and between two */
    double t_notch, t_slot, t_gap; /* room for a T-spin double; its roof; cells its rows lack */
    double held_t, held_i, back_to_back;
    double line;          /* what a line is expected to earn later on */
    double miss, distant; /* a perfect clear that fails, and one too far off to work out */
} pc_blitz_weights;

typedef struct {
    int32_t strategy;
    int32_t see;     /* pieces known: held, current and previews, from 2; 0: the whole queue */
    int32_t horizon; /* pieces planned at a time */
    int32_t beam;    /* states kept for each piece */
    double alpha;    /* rank = score + alpha x level x H */
    pc_blitz_weights weights; /* with a pc_potential of 0, no table is used */
    bool compress;            /* lossy: merge states whose boards have equal features */
    bool dominance;           /* lossy: drop a state that is behind on score, time and H */
    double threshold;         /* by at least this much of H */
} pc_blitz_options;

/* A strategy's tuned defaults. */
PC_API pc_blitz_options pc_blitz_strategy(int strategy, int see);

enum {
    PC_KEY_LEFT,
    PC_KEY_RIGHT,
    PC_KEY_CW,
    PC_KEY_CCW,
    PC_KEY_HALF_TURN,
    PC_KEY_SOFT_DROP, /* to the ground */
    PC_KEY_DOWN,      /* one row; the planners do not use it */
    PC_KEY_HARD_DROP,
    PC_KEY_HOLD,
};

/* "left", "right", "cw", "ccw", "180", "soft", "down", "hard" or "hold"; NULL for no key. */
PC_API const char *pc_key_name(int pressed);

typedef struct {
    pc_move move;
    uint8_t key_count, keys[PC_BLITZ_MAX_KEYS];
    uint8_t soft, hard; /* rows dropped */
    uint8_t lines;
    bool all_clear;
    int32_t tick;                       /* of the lock */
    int32_t level, combo, back_to_back; /* afterwards */
    int64_t score;                      /* so far */
} pc_blitz_move;

enum { PC_ENDED_BY_TIME, PC_ENDED_BY_PIECES, PC_ENDED_BY_TOP_OUT };

typedef struct {
    int64_t score;
    int32_t pieces, lines, all_clears, quads, spins, level;
    int32_t ending; /* PC_ENDED_BY_TIME... */
    int32_t dealt;  /* pieces taken from the queue */
} pc_blitz_totals;

typedef struct {
    pc_blitz_totals totals;
    pc_blitz_move *moves; /* totals.pieces of them */
} pc_blitz_game;

/* Frees the moves. Do so before closing the session. */
PC_API void pc_blitz_game_free(pc_blitz_game *game);

/* Plans a game. PC_ERR_NO_TABLE if the strategy weighs pcPotential and `reach` is not built. */
PC_API pc_status pc_blitz_plan(pc_session *session, const pc_blitz_model *model,
                               const pc_blitz_start *start, const pc_blitz_options *options,
                               pc_blitz_game *game, pc_error *error);

/* The Bellman value of the start: the most points in options->horizon pieces, less any penalty,
 * and in expectation over the bag where options->see hides pieces. */
PC_API pc_status pc_blitz_value(pc_session *session, const pc_blitz_model *model,
                                const pc_blitz_start *start, const pc_blitz_options *options,
                                double *value, pc_error *error);

/* A move to be scored: its keys, or else its placement. */
typedef struct {
    pc_move move; /* `piece` may be PC_NO_PIECE; the rest is read where flagged below */
    uint8_t key_count, keys[PC_BLITZ_MAX_KEYS];
    uint8_t soft, hard;
    bool has_pose, has_hold, has_spin, has_drops;
} pc_blitz_input;

/* Replays moves. One with keys is played under gravity and the clock, and must end in its pose and
 * spin if it has them. One without must be reachable without gravity, and takes no time; its spin
 * defaults to the best and its drops to those of the fewest keys. With no queue, the pieces are
 * taken as given. An illegal move is PC_ERR_INPUT, with its number in the message. */
PC_API pc_status pc_blitz_score(pc_session *session, const pc_blitz_model *model,
                                const pc_blitz_start *start, const pc_blitz_input *moves,
                                size_t count, pc_blitz_game *game, pc_error *error);

typedef struct {
    int32_t strategy; /* whose first move this is */
    pc_blitz_move move;
    int64_t reward;
    int64_t future;     /* the most points that any strategy compared made after the move */
    int64_t own_future; /* the points that this strategy made after it */
} pc_blitz_family;

enum { PC_BLITZ_FAMILIES = 3 };

/* Compares the first moves of the greedy, quad and best strategies, each followed up to `pieces`
 * pieces in all. `best` has the options of the last; its `see` applies to all. */
PC_API pc_status pc_blitz_explain(pc_session *session, const pc_blitz_model *model,
                                  const pc_blitz_start *start, const pc_blitz_options *best,
                                  int pieces, pc_blitz_family families[PC_BLITZ_FAMILIES],
                                  pc_error *error);

typedef struct {
    pc_blitz_totals totals;
    double seconds; /* of processor time spent planning */
} pc_blitz_result;

/* Plans whole games from seeds first_seed, first_seed + 1... on the session's threads, and checks
 * each by replaying its keys. `results` has room for `games`, and may be partly written on
 * failure. */
PC_API pc_status pc_blitz_simulate(pc_session *session, const pc_blitz_model *model,
                                   const pc_blitz_options *options, int64_t first_seed,
                                   size_t games, pc_blitz_result *results, pc_error *error);

#endif
