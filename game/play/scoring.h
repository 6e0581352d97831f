/* Blitz scoring: points, levels and gravity. The constants come from a file (tables/scoring/). */
#ifndef GAME_PLAY_SCORING_H
#define GAME_PLAY_SCORING_H

#include "pcbase/core.h"

enum { MOST_LINES_AT_ONCE = 4 };

/* All integers, so that the hash is the same everywhere. */
typedef struct {
    int32_t clear[3][MOST_LINES_AT_ONCE + 1]; /* [spin][lines] */
    int32_t back_to_back_percent;
    int32_t combo, all_clear;
    int32_t soft_drop, hard_drop; /* a row, at any level */
    int32_t level_tenths;         /* level L lasts ceil(L x level_tenths / 10) lines */
    int32_t fall_base, fall_step; /* a row takes ((base - step x (L - 1)) / 1000)^(L - 1) seconds */
    int32_t seconds;
    int32_t ground_moves; /* shifts and turns that restart the lock delay */
} scoring;

/* What the next lock's points depend on. A game starts as {.level = 1}. */
typedef struct {
    int32_t level;
    int32_t progress;     /* lines towards the next level */
    int32_t combo;        /* clearing locks in a row */
    int32_t back_to_back; /* the length of the chain */
} score_state;

static inline int32_t scoring_level_lines(const scoring *constants, int32_t level)
{
    return (constants->level_tenths * level + 9) / 10;
}

/* A lock's points at level 1, without drops. Updates `combo` and `back_to_back` only. */
static inline int32_t scoring_base(const scoring *constants, score_state *state, int lines,
                                   int spin, bool all_clear)
{
    int32_t points = constants->clear[spin][lines];
    if (lines == 0) {
        state->combo = 0;
        return points;
    }
    bool difficult = lines == MOST_LINES_AT_ONCE || spin != PC_SPIN_NONE;
    state->back_to_back = difficult ? state->back_to_back + 1 : 0;
    if (state->back_to_back >= 2)
        points = points * constants->back_to_back_percent / 100;
    points += constants->combo * state->combo++;
    return points + (all_clear ? constants->all_clear : 0);
}

/* A lock's points, without drops, at the level that its lines reach. Updates all of `state`. */
static inline int64_t scoring_lock(const scoring *constants, score_state *state, int lines,
                                   int spin, bool all_clear)
{
    state->progress += lines;
    while (state->progress >= scoring_level_lines(constants, state->level))
        state->progress -= scoring_level_lines(constants, state->level++);
    return (int64_t)scoring_base(constants, state, lines, spin, all_clear) * state->level;
}

static inline int32_t scoring_drops(const scoring *constants, int soft_rows, int hard_rows)
{
    return constants->soft_drop * soft_rows + constants->hard_drop * hard_rows;
}

/* Rows a frame. */
double scoring_gravity(const scoring *constants, int32_t level);

/* Of the constants, whatever the file's layout and comments. */
uint64_t scoring_hash(const scoring *constants);

#endif
