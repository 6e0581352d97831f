/* Following pc_conditions through a build, one piece at a time. */
#ifndef QUERY_SOLVE_PATHS_CONDITIONS_H
#define QUERY_SOLVE_PATHS_CONDITIONS_H

#include "game/rules.h"
#include "game/support/error.h"
#include "pcbase/cover.h"

/* What the pieces so far have done. A count that no condition limits stays 0, so that builds which
 * differ only in it merge. */
typedef struct {
    uint8_t soft_drops, clears, b2b_clears;
    bool goal_met;
} build_progress;

/* One piece locking where it can be brought. */
typedef struct {
    pc_piece piece;
    bool hard_drop; /* a hard drop would do */
    uint8_t spin;   /* the best of any route; needed only if conditions_need_spins */
    int rows;       /* cleared by it */
    bool empties_board;
    int pieces_left; /* this one included */
} build_step;

/* PC_ERR_INPUT for values out of range, or ones that the rule set cannot meet. */
pc_status conditions_check(const pc_conditions *conditions, const rule_set *rules, pc_error *error);

bool conditions_need_spins(const pc_conditions *conditions);
bool conditions_allow_soft_drop(const pc_conditions *conditions, pc_piece piece, int pieces_left);

/* False if the step breaks a condition, or is the last and leaves one unmet. */
bool conditions_advance(const pc_conditions *conditions, const build_step *step,
                        build_progress *progress);

#endif
