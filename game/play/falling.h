/* A piece in play: what each key and gravity do to it. Time is in ticks, a tenth of a frame. */
#ifndef GAME_PLAY_FALLING_H
#define GAME_PLAY_FALLING_H

#include "game/play/playfield.h"
#include "game/rules.h"

enum { TICKS_PER_FRAME = 10, TICKS_PER_SECOND = 600, SPAWN_X = 4, SPAWN_Y = 21 };

typedef enum {
    KEY_LEFT,
    KEY_RIGHT,
    KEY_CW,
    KEY_CCW,
    KEY_HALF_TURN,
    KEY_SOFT_DROP, /* as far as the piece can fall */
    KEY_DOWN,      /* one row */
    KEY_HARD_DROP,
    KEY_HOLD,
    KEYS
} game_key;

/* "left", "right", "cw", "ccw", "180", "soft", "down", "hard", "hold" */
const char *key_name(game_key pressed);

typedef struct {
    const rule_set *rules;
    int32_t ticks[KEYS]; /* the time before each key acts, in which the piece falls; at least 1 */
    double gravity;      /* rows a tick */
    int ground_moves;    /* shifts and turns on the ground between new lowest rows; 0: any number */
    bool single_steps;   /* whether KEY_DOWN exists */
} handling;

/* No gravity and no limit on moves; every key takes one tick. */
handling handling_untimed(const rule_set *rules);

typedef struct {
    pc_move pose;  /* with the spin that a lock here would have */
    int32_t ticks; /* since it appeared */
    uint8_t soft;  /* rows fallen by soft drop */
    uint8_t hard;  /* and by hard drop */
    uint8_t ground_moves;
    int8_t lowest;
} falling_piece;

falling_piece falling_at(pc_move pose);

/* False for a top-out. Straight after a line clear a blocked piece is pushed up instead. */
bool falling_spawn(const pc_field *field, pc_piece piece, bool after_clear, falling_piece *out);

/* Lets time pass, and gravity act. */
void falling_wait(const handling *controls, const pc_field *field, falling_piece *piece,
                  int32_t ticks);

/* Applies a key other than KEY_HOLD at once. False, with no change, if it cannot act. After
 * KEY_HARD_DROP the pose is where the piece locks. */
bool falling_press(const handling *controls, const pc_field *field, falling_piece *piece,
                   game_key pressed);

/* From a T's centre, clockwise from the upper left: facing f has corners f and f + 1 in front. */
extern const int8_t t_corners[FACINGS][2];

/* The spin of a piece that a turn has just brought to `pose`, by the three-corner rule. */
int spin_after_turn(const pc_field *field, pc_move pose, bool full_spin_kick);

#endif
