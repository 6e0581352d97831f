/* pcbase: what a position is worth before its pieces are dealt. */
#ifndef PCBASE_VALUES_H
#define PCBASE_VALUES_H

#include "pcbase/potential.h"

/* Sums over the `total` ways to deal n pieces (n + 1 with nothing held). Each is under the play
 * that is best for it, so one player cannot always have both. */
typedef struct {
    uint64_t total;
    uint64_t solved; /* the deals that end in a perfect clear */
    uint64_t points; /* as PC_OBJECTIVE_SCORE counts them (pcbase/best.h) */
} pc_blind_value;

/* The value of a state to a player with no preview, taken before the current piece is dealt.
 * `combo` is how many placements in a row have just cleared lines.
 *
 * Answers from a `values` table where one holds the board, and otherwise by a search within the
 * session's limits. Four-line boards with nine or ten to go need the table (PC_ERR_NO_TABLE), and
 * no board may have more than PC_MAX_COUNTED_TO_GO. Writes `value` only on PC_OK. */
PC_API pc_status pc_values(pc_session *session, const pc_state *state, int32_t combo,
                           bool back_to_back, pc_blind_value *value, pc_error *error);

/* For each leftover of a perfect clear, as [held][bag]: on how many deals a player who sees seven
 * pieces makes the next four-line one. Column 0 repeats the fresh bag. Needs the `leftovers` table
 * (PC_ERR_NO_TABLE). */
PC_API pc_status pc_leftovers(pc_session *session, pc_chance chances[PC_PIECES][PC_FULL_BAG + 1],
                              pc_error *error);

#endif
