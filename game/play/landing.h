/* Placement generation under gravity, for stacks of up to six rows.
 *
 * The kernel (mover.h) knows no gravity, and from about level 15 many of its moves cannot be made.
 * Here a piece gets a few inputs in the air, and from then on falls to the ground after each one.
 * Soft drops make any such route work under lighter gravity too.
 */
#ifndef GAME_PLAY_LANDING_H
#define GAME_PLAY_LANDING_H

#include "game/play/falling.h"

enum {
    MOST_AIR_INPUTS = 7, /* enough for any column and facing */
    MAX_LANDINGS = FACINGS * PC_WIDTH * NARROW_LINES / 2,
};

/* Cells, or places of a piece's lower left corner. Each column runs downwards, so that a carry is a
 * fall:
 *
 *    0  12 ... 108   row 10
 *    ...
 *   10  22 ... 118   row 0
 *   11  23 ... 119   under the floor: never set
 */
typedef unsigned __int128 column_set;

typedef struct {
    column_set sources; /* from which the shift does not wrap */
    int shift;
    bool full_spin;
} column_kick;

typedef struct {
    column_set inside;                      /* between the walls */
    column_set starts[MOST_AIR_INPUTS + 1]; /* in row 10, after so many inputs in the air */
    int cell_shifts[4];
    int kick_counts[FACINGS]; /* by the facing turned to */
    column_kick kicks[FACINGS][MAX_KICKS];
} column_facing;

typedef struct {
    bool hard_drop_only;
    column_set floor_row[FULL_ROW + 1]; /* a row's cells, in row 0 */
    column_set under[NARROW_LINES + 1]; /* the lowest rows */
    column_facing facings[PC_PIECES][FACINGS];
    struct t_corner {
        column_set outside; /* places where a wall or the floor fills it */
        int shift;
    } corners[FACINGS][4]; /* the two in front come first */
} lander;

void lander_init(lander *air, const rule_set *rules);

/* How many shifts and turns are sure to act above a stack of `rows` rows. */
int lander_air_inputs(const handling *controls, int rows);

/* Each set of cells under `rows` (at most NARROW_LINES) once, in canonical form with its best spin.
 * The board has no full rows. */
int lander_list(const lander *air, uint64_t board, int rows, pc_piece piece, int air_inputs,
                pc_move out[MAX_LANDINGS]);

#endif
