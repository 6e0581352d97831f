#include "query/solve/paths/conditions.h"

static bool is_piece_count(int32_t value)
{
    return value >= 0 && value <= PC_MAX_TO_GO;
}

pc_status conditions_check(const pc_conditions *conditions, const rule_set *rules, pc_error *error)
{
    if (conditions->drop < 0 || conditions->drop > PC_DROP_TST || conditions->mode < 0 ||
        conditions->mode > PC_MODE_B2B)
        return FAIL(error, PC_ERR_INPUT, "the drop or the mode is not one of the listed values");
    if (conditions->least_rows < 0 || conditions->least_rows > 4)
        return FAIL(error, PC_ERR_INPUT, "a piece clears at most four rows");
    if (!is_piece_count(conditions->last_soft_drops) || !is_piece_count(conditions->starting_b2b) ||
        !is_piece_count(conditions->max_soft_drops) || !is_piece_count(conditions->max_clears))
        return FAIL(error, PC_ERR_INPUT, "a count of drops or clears must be from 0 to %d",
                    PC_MAX_TO_GO);
    if (rules->hard_drop_only && (conditions->drop > PC_DROP_HARD || conditions->last_soft_drops))
        return FAIL(error, PC_ERR_INPUT,
                    "the rule set '%s' has no soft drop to allow; pick one with kicks and limit "
                    "its drops",
                    rules->name);
    return PC_OK;
}

static bool mode_is_spin(int32_t mode)
{
    return mode >= PC_MODE_TSM && mode <= PC_MODE_TST;
}

bool conditions_need_spins(const pc_conditions *conditions)
{
    return conditions->drop >= PC_DROP_T_SPIN || mode_is_spin(conditions->mode) ||
           conditions->mode == PC_MODE_B2B || conditions->starting_b2b;
}

bool conditions_allow_soft_drop(const pc_conditions *conditions, pc_piece piece, int pieces_left)
{
    return conditions->drop == PC_DROP_ANY || pieces_left <= conditions->last_soft_drops ||
           (conditions->drop != PC_DROP_HARD && piece == PC_T);
}

/* With `full_rows` 0, any spin that clears; otherwise a full spin that clears so many. */
static bool spin_clears(const build_step *step, int full_rows)
{
    if (full_rows == 0)
        return step->spin != PC_SPIN_NONE && step->rows > 0;
    return step->spin == PC_SPIN_FULL && step->rows >= full_rows;
}

static bool drop_is_allowed(const pc_conditions *conditions, const build_step *step)
{
    if (!conditions_allow_soft_drop(conditions, step->piece, step->pieces_left))
        return step->hard_drop;
    if (conditions->drop < PC_DROP_T_SPIN || step->pieces_left <= conditions->last_soft_drops)
        return true;
    if (conditions->drop == PC_DROP_T_SPIN)
        return step->spin != PC_SPIN_NONE;
    return spin_clears(step, conditions->drop - PC_DROP_TSM);
}

static bool clear_is_allowed(const pc_conditions *conditions, const build_step *step,
                             build_progress *progress)
{
    bool keeps_b2b = step->rows == 4 || step->spin != PC_SPIN_NONE;
    bool starting = progress->b2b_clears < conditions->starting_b2b;
    if (!keeps_b2b && (starting || conditions->mode == PC_MODE_B2B))
        return false;
    if (starting)
        progress->b2b_clears++;
    if (conditions->limit_clears && ++progress->clears > conditions->max_clears)
        return false;
    return step->rows >= conditions->least_rows ||
           (conditions->or_perfect_clear && step->empties_board);
}

static bool meets_goal(int32_t mode, const build_step *step)
{
    if (mode_is_spin(mode))
        return spin_clears(step, mode - PC_MODE_TSM);
    if (mode == PC_MODE_QUAD)
        return step->rows == 4;
    return step->pieces_left == 1 && (mode != PC_MODE_QUAD_LAST || step->rows == 4);
}

bool conditions_advance(const pc_conditions *conditions, const build_step *step,
                        build_progress *progress)
{
    if (!drop_is_allowed(conditions, step))
        return false;
    if (conditions->limit_soft_drops && !step->hard_drop &&
        ++progress->soft_drops > conditions->max_soft_drops)
        return false;
    if (step->rows && !clear_is_allowed(conditions, step, progress))
        return false;
    progress->goal_met = progress->goal_met || meets_goal(conditions->mode, step);
    return step->pieces_left > 1 ||
           (progress->goal_met && progress->b2b_clears >= conditions->starting_b2b);
}
