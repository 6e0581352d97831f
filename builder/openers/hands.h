/* The first five pieces of a game, and the orders in which hold lets four of them be placed. */
#ifndef BUILDER_OPENERS_HANDS_H
#define BUILDER_OPENERS_HANDS_H

#include "query/openers/openers_table.h"

enum { MAX_ORDERS = 24 };

typedef struct {
    pc_piece pieces[HAND_PIECES]; /* the first is in hold */
    pc_bag bag;                   /* what is left after them */
    piece_counts counts;
    /* By the piece that stays in hold: bit n for order n of the other four (setup_search.h). */
    uint32_t orders[PC_PIECES];
} hand;

/* Starts as {0}; release `items` with job_free. */
typedef struct {
    hand *items;
    size_t count, capacity;
} hand_list;

/* Appends every hand that `bag` deals after `held`, which may be PC_NO_PIECE. */
pc_status hands_deal(hand_list *hands, pc_piece held, pc_bag bag, job *work, pc_error *error);

/* The piece that stays in hold once `placed` are; PC_NO_PIECE if the hand lacks them. */
pc_piece hand_keeps(const hand *dealt, piece_counts placed);

#endif
