/* The inside of a pattern: a deterministic automaton without cycles.
 *
 * A node stands for the ways to go on after some first pieces. Every path from the root has
 * `length` steps and spells one distinct queue, and no path is a dead end.
 */
#ifndef GAME_NOTATION_PATTERN_PATTERN_H
#define GAME_NOTATION_PATTERN_PATTERN_H

#include "game/piece.h"
#include "game/support/error.h"
#include "pcbase/pattern.h"

/* Node 0 holds no queue: its counts are 0 and it leads only to itself. */
enum { NO_QUEUES = 0 };

typedef struct {
    uint32_t next[PC_PIECES]; /* NO_QUEUES if the piece cannot come next */
    /* What the set that dealt the last piece still holds: the undealt bag, for saves. 0 is empty.
     */
    uint8_t undealt;
    uint64_t queues; /* distinct ways to go on; 1 at a queue's end */
    uint64_t weight; /* the same, with repeats, and with the longer queues that a cut merged */
} pattern_node;

struct pc_pattern {
    int length;
    uint32_t root, node_count;
    pattern_node *nodes; /* each after all that it leads to */
};

/* The order in which the community sorts pieces: T I L J S Z O. */
extern const pc_piece listing_order[PC_PIECES];

/* The distinct first `length` pieces of the queues; a copy if they are no longer than that. */
pc_status pattern_cut(const pc_pattern *pattern, int length, pc_pattern **cut, pc_error *error);

/* The queues as a perfect clear of `to_go` pieces sees them: cut to one more than that, or to just
 * that without hold. PC_ERR_INPUT if they are too short. */
pc_status pattern_for_clear(const pc_pattern *pattern, int to_go, bool use_hold, pc_pattern **cut,
                            pc_error *error);

/* The node after `count` first pieces, or NO_QUEUES. */
uint32_t pattern_follow(const pc_pattern *pattern, const pc_piece *pieces, int count);

pc_bag pattern_next_pieces(const pc_pattern *pattern, uint32_t node);

/* The bag that, with fresh bags after it, deals just the queues that follow `node`; 0 if none. */
pc_status pattern_as_bag(const pc_pattern *pattern, uint32_t node, pc_bag *bag, pc_error *error);

/* Lists the queues in the order of pc_pattern_queue, in constant time each on average:
 *
 *   for (pattern_walk walk = pattern_walk_start(pattern); pattern_walk_next(&walk);)
 *       use(walk.queue, walk.end->weight, walk.end->undealt);
 */
typedef struct {
    const pc_pattern *pattern;
    pc_piece queue[PC_MAX_PATTERN_LENGTH];
    const pattern_node *end;
    int unchanged; /* how many first pieces are those of the queue before */
    uint32_t path[PC_MAX_PATTERN_LENGTH + 1];
    uint8_t turns[PC_MAX_PATTERN_LENGTH + 1];
} pattern_walk;

pattern_walk pattern_walk_start(const pc_pattern *pattern);
bool pattern_walk_next(pattern_walk *walk);

#endif
