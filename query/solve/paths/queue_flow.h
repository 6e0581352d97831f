/* Which queues can play a set of placements, worked out one piece at a time.
 *
 * After k pieces a player has seen k + 1, so a *row* needs a bit for each start of a queue of that
 * length, and only for the starts that hold the pieces played. Starts with the same counts of
 * pieces form a *group*, and a row has a group for each piece that may be left in hold.
 *
 * A group lists its starts by the group that they came from, in that group's order. So dealing one
 * more piece moves whole runs of bits.
 */
#ifndef QUERY_SOLVE_PATHS_QUEUE_FLOW_H
#define QUERY_SOLVE_PATHS_QUEUE_FLOW_H

#include "game/support/simd.h"
#include "query/solve/paths/queue_set.h"

enum { HELD_STATES = PC_PIECES + 1 };

/* Where the starts of a group go when one piece is dealt. */
typedef struct {
    uint32_t count; /* of those that the piece can follow */
    uint32_t place; /* of the first, in the longer group */
    size_t mask;    /* unless it follows all: the word in `masks` where a bitset of them starts */
} group_deal;

typedef struct {
    uint32_t size;
    uint32_t first_word; /* with the groups of its length laid end to end, each from a new word */
    group_deal deals[PC_PIECES];
} start_group;

/* One group's words in a row. */
typedef struct {
    uint32_t group, at, words;
} row_part;

/* The rows for one count of played pieces. */
typedef struct {
    row_part parts[HELD_STATES]; /* by the piece in hold */
    uint32_t words;
    uint8_t held;  /* bit h: part h has words */
    bool sees_all; /* no piece is left to deal */
} row_shape;

typedef struct queue_flow queue_flow;

/* Adds to the row `after` the starts that can play what `before` stands for, and then `piece`. */
typedef void flow_step(const queue_flow *flow, const row_shape *from, const uint64_t *before,
                       pc_piece piece, const row_shape *to, uint64_t *after);

/* Read-only once made, so threads may share it. */
struct queue_flow {
    flow_step *step;
    start_group *groups;
    row_shape *shapes; /* numbered like the queue set's `played`; 0 is for no pieces */
    uint64_t *masks;
    size_t group_capacity, mask_capacity, mask_words;
    /* The groups of whole queues laid end to end: their words, the queue at each bit, and each
     * queue's bit. */
    size_t words;
    uint32_t *queue_at, *bit_of;
    uint32_t *least_queues; /* of each word */
};

typedef flow_step *flow_step_variant;
SIMD_DECLARE(flow_step_variant, flow_step);

/* The queues must be distinct and sorted. Free the flow whether or not this succeeds. */
pc_status queue_flow_make(queue_flow *flow, const queue_set *queues, job *work, pc_error *error);
void queue_flow_free(queue_flow *flow);

/* Writes the row of no pieces, which every start can play. */
void queue_flow_start(const queue_flow *flow, uint64_t *row);

#endif
