/* pcbase: what to build on the empty board, from the `openers`, `dpc` and `book` tables. A call
 * whose table is missing gives PC_ERR_NO_TABLE and names the build. */
#ifndef PCBASE_OPENER_H
#define PCBASE_OPENER_H

#include "pcbase/book.h"

enum { PC_MAX_OPENER_QUEUE = 32, PC_MAX_SET_SETUPS = 32 };

/* A setup with its figures. */
typedef struct {
    int32_t move_count; /* 0: there is no such setup */
    pc_move moves[PC_MAX_TO_GO];
    pc_chance build;   /* queues that can build it; 0/0 if it was picked for one queue */
    pc_chance clear;   /* deals that then end in the perfect clear; 0/0 if none follows */
    double mean_score; /* Blitz points at level 1 without drops, over the deals that finish */
} pc_opening;

typedef enum {
    PC_GOAL_PC,    /* the four placements after which a perfect clear is likeliest */
    PC_GOAL_SCORE, /* the most points expected */
    PC_GOAL_DPC,   /* a T-spin double, then a perfect clear with exactly the next bag */
} pc_opener_goal;

typedef struct {
    pc_piece held;                       /* or PC_NO_PIECE */
    pc_piece queue[PC_MAX_OPENER_QUEUE]; /* the current piece first */
    uint8_t queue_length;
    pc_bag bag;          /* what is left to deal after the queue */
    int32_t goal;        /* a pc_opener_goal */
    const pc_book *book; /* PC_GOAL_SCORE weighs its entries too, unless it is NULL */
} pc_opener_query;

typedef struct {
    pc_opening setup;                /* its moves follow the queue */
    int32_t pieces_used;             /* how many known pieces, the held one too, it rests on */
    char name[PC_OPENER_NAME_BYTES]; /* of the book entry, or "" */
    bool mirrored;
} pc_opener_advice;

PC_API pc_status pc_opener(pc_session *session, const pc_opener_query *query,
                           pc_opener_advice *advice, pc_error *error);

/* Setups to memorise: build the first one that the queue allows. */
typedef struct {
    size_t count;
    pc_opening setups[PC_MAX_SET_SETUPS];
    pc_chance build;   /* queues that can build one */
    pc_chance overall; /* deals that are then cleared, each followed through build and solve */
} pc_opening_set;

/* For a perfect clear that starts with the pieces of `leftover` (1 to 7) in any order, and then
 * fresh bags. One piece may stand twice: one of the two is then in hold. */
PC_API pc_status pc_opener_set(pc_session *session, const pc_piece *leftover, size_t count,
                               pc_opening_set *set, pc_error *error);

/* For `leftover` in hold before a fresh bag. No DPC setup gives any order a better chance. */
PC_API pc_status pc_dpc_set(pc_session *session, pc_piece leftover, pc_opening_set *set,
                            pc_error *error);

/* Every DPC setup of a leftover, best first: at most `capacity` are written and all are counted. */
PC_API pc_status pc_dpc_setups(pc_session *session, pc_piece leftover, pc_opening *setups,
                               size_t capacity, size_t *count, pc_error *error);

#endif
