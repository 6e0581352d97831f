/* What is left of a queue: the piece in hold, then the pieces to come, four bits each from the
 * lowest. With n pieces to go it has n + 1, and each move plays one of the first two.
 *
 * PC_NO_PIECE is never played. It stands first when hold is not used, and last when the queue has
 * no piece to spare, so neither needs a case of its own.
 */
#ifndef QUERY_SOLVE_TAIL_H
#define QUERY_SOLVE_TAIL_H

#include "game/notation/pattern/saves.h"

typedef unsigned __int128 tail;

enum { TAIL_BITS = 4, ANY_UNPLAYED = 255 };

/* `pieces` has `to_go` pieces, or with hold perhaps one more. */
static inline tail tail_of_queue(const pc_piece *pieces, int length, int to_go, bool use_hold)
{
    tail queue = use_hold && length == to_go ? PC_NO_PIECE : 0;
    while (length--)
        queue = queue << TAIL_BITS | pieces[length];
    return use_hold ? queue : queue << TAIL_BITS | PC_NO_PIECE;
}

static inline pc_piece tail_held(tail queue)
{
    return (pc_piece)(queue & PC_NO_PIECE);
}

static inline pc_piece tail_current(tail queue)
{
    return tail_held(queue >> TAIL_BITS);
}

/* `piece` is the held or the current one. */
static inline tail tail_after(tail queue, pc_piece piece)
{
    return queue >> TAIL_BITS ^ (tail)(tail_held(queue) ^ piece);
}

static inline unplayed_set tail_pieces(tail queue, int to_go)
{
    unsigned pieces = 0;
    for (; to_go >= 0; to_go--, queue >>= TAIL_BITS)
        pieces |= 1u << tail_held(queue);
    return (unplayed_set)pieces;
}

/* What a tail can leave unplayed with two to go, given the board's winning orders (orders.h). */
static inline unplayed_set tail_last_two(tail queue, uint64_t orders)
{
    unsigned a = tail_held(queue), b = tail_current(queue), c = tail_held(queue >> 2 * TAIL_BITS);
    uint64_t after_a = orders >> 8 * a, after_b = orders >> 8 * b;
    return (unplayed_set)(((after_a >> b | after_b >> a) & 1) << c | (after_a >> c & 1) << b |
                          (after_b >> c & 1) << a);
}

/* The same for any number to go. */
unplayed_set tail_unplayed(tail queue, const uint64_t *orders, int to_go);

#endif
