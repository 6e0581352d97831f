/* The ways in which some queues can be played, with no board in sight.
 *
 * A stage is a multiset of pieces played, with the distinct tails that the queues can then have. A
 * step plays one more piece, and links the tails that can play it to what they become.
 */
#ifndef QUERY_SOLVE_STAGES_H
#define QUERY_SOLVE_STAGES_H

#include "game/support/key_set.h"
#include "query/solve/tail.h"

/* Stages end with this many to go: last_pieces.h knows the rest. */
enum { LAST_STAGE_TO_GO = 2 };

/* No stage has more tails than there are queues, so 16 bits number them. */
enum { MAX_PLANNED_QUEUES = UINT16_MAX };

typedef struct {
    uint32_t first, end;
} span;

/* These are small, as a small search spends much of its time on first touching memory. */
typedef struct __attribute__((packed)) {
    tail pieces;
    unplayed_set wanted; /* only solutions that leave one of these are looked for */
} wanted_tail;

/* The last n pieces of some queues. Numbered among those of its length. */
typedef struct {
    uint16_t rest; /* the suffix after the first piece */
    pc_piece first;
    unplayed_set pieces;
} suffix;

/* A wanted_tail in a stage, whose `to_go` is the length of the suffix. */
typedef struct {
    uint16_t to_come;
    pc_piece held;
    unplayed_set wanted;
} stage_tail;

typedef struct {
    int to_go;
    uint8_t playable; /* bit p: some tail starts with p */
    span tails;
    span steps; /* that lead here */
} stage;

typedef struct {
    uint32_t from; /* a stage */
    pc_piece piece;
    span links;
} stage_step;

/* Tails are numbered within their stages. */
typedef struct {
    uint16_t from, to;
} tail_link;

/* Starts as {0} and may be used again. Stage 0 has the queues; the others follow by pieces played.
 */
typedef struct {
    stage *stages;
    stage_step *steps;
    tail_link *links;
    stage_tail *tails;
    wanted_tail *queues;
    suffix *suffixes;
    uint32_t first_suffix[PC_MAX_TO_GO + 2]; /* by length */
    uint32_t stage_count, step_count, link_count, tail_count;
    size_t stage_capacity, step_capacity, link_capacity, tail_capacity, queue_capacity,
        suffix_capacity;
    key_set played; /* the stages' piece_counts */
    /* By a suffix and a piece before it: that pair's number in the list being made, if it has one.
     * Never cleared, as the list tells a stale entry from a true one. */
    uint16_t *numbers;
    size_t number_capacity;
} stage_plan;

/* Room for the caller to write the queues in; NULL if out of memory. */
wanted_tail *stages_begin(stage_plan *plan, size_t count, job *work, pc_error *error);

/* `to_go` is more than LAST_STAGE_TO_GO. */
pc_status stages_plan(stage_plan *plan, int to_go, job *work, pc_error *error);
void stages_free(stage_plan *plan);

/* The pieces of a stage's tail `number`. */
tail stages_tail(const stage_plan *plan, const stage *at, uint32_t number);

static inline uint32_t span_size(span items)
{
    return items.end - items.first;
}

#endif
