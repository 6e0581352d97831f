/* pcbase: whether a perfect clear is possible, and on how many deals. */
#ifndef PCBASE_POTENTIAL_H
#define PCBASE_POTENTIAL_H

#include "pcbase/base.h"

typedef struct {
    pc_board board;
    pc_bag bag;
    pc_piece held; /* or PC_NO_PIECE */
} pc_state;

/* With n pieces to go, `total` counts the ways to deal n pieces (n + 1 with nothing held) from the
 * bag and then fresh bags, and `solved` those that allow a perfect clear when all are known. */
typedef struct {
    uint64_t solved, total;
} pc_chance;

/* Every state of one board, as [held][bag]. Column 0 repeats the fresh bag. */
typedef struct {
    bool reachable[PC_PIECES + 1][PC_FULL_BAG + 1];
    pc_chance chance[PC_PIECES + 1][PC_FULL_BAG + 1];
} pc_spread;

/* Deals are counted for boards with at most this many pieces to go. */
enum { PC_MAX_COUNTED_TO_GO = 11 };

/* Each call below answers from a table where one holds the board, and otherwise by a search
 * within the session's limits. Results are written only on PC_OK. */

/* pcPotential: whether some deal allows a perfect clear. */
PC_API pc_status pc_reachable(pc_session *session, const pc_state *state, bool *reachable,
                              pc_error *error);

/* pc_reachable for `count` states, faster than one by one. Stops at the first failure. */
PC_API pc_status pc_reachable_many(pc_session *session, const pc_state *states, size_t count,
                                   bool *reachable, pc_error *error);

PC_API pc_status pc_potential(pc_session *session, const pc_state *state, pc_chance *chance,
                              pc_error *error);

/* pc_potential for `count` states. Stops at the first failure. */
PC_API pc_status pc_potential_many(pc_session *session, const pc_state *states, size_t count,
                                   pc_chance *chances, pc_error *error);

/* Fills `spread->reachable`, and `spread->chance` too if `with_counts`. */
PC_API pc_status pc_potential_spread(pc_session *session, pc_board board, bool with_counts,
                                     pc_spread *spread, pc_error *error);

/* Whether a table holds the board's counts, so that pc_potential will not search. */
PC_API pc_status pc_potential_is_stored(pc_session *session, pc_board board, bool *stored,
                                        pc_error *error);

/* Unpacks the base's `reach` tables into memory (about 0.6 GB for a full one), for callers that
 * ask millions of times. It speeds up every session of the base and may be called while they
 * work. PC_ERR_NO_TABLE if there is no such table. */
PC_API pc_status pc_preload(pc_session *session, pc_error *error);

#endif
