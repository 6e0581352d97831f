/* Many queues of one length, tested all at once: a set of them is a bit for each.
 *
 * With hold, a queue can play an order exactly when, for each k, the order's first k pieces are
 * among the queue's first k + 1. So what a queue allows depends only on how many of each piece
 * have been played, and one bitset for each such count says it for every queue.
 */
#ifndef QUERY_SOLVE_PATHS_QUEUE_SET_H
#define QUERY_SOLVE_PATHS_QUEUE_SET_H

#include "game/notation/pattern/pattern.h"
#include "game/support/key_set.h"
#include "query/solve/paths/bit_matrix.h"

/* How many of each piece: byte p for piece p. */
typedef uint64_t piece_counts;

static inline piece_counts one_piece(pc_piece piece)
{
    return (piece_counts)1 << 8 * piece;
}

static inline int count_of_piece(piece_counts counts, pc_piece piece)
{
    return (int)(counts >> 8 * piece & 255);
}

static inline piece_counts count_pieces(const pc_piece *pieces, int count)
{
    piece_counts counts = 0;
    for (int i = 0; i < count; i++)
        counts += one_piece(pieces[i]);
    return counts;
}

static inline int counts_total(piece_counts counts)
{
    return (int)(counts * UINT64_C(0x0101010101010101) >> 56);
}

/* How many pieces `counts` has that `supply` lacks. */
static inline int counts_beyond(piece_counts counts, piece_counts supply)
{
    const piece_counts high_bits = UINT64_C(0x8080808080808080);
    piece_counts over = (counts | high_bits) - supply;
    return counts_total(over & ((over & high_bits) >> 7) * 127);
}

#define ANY_COUNTS UINT64_C(0x7f7f7f7f7f7f7f)

enum { MAX_LISTED_QUEUES = 1 << 21 };

/* Read-only once made, so threads may share it. */
typedef struct {
    size_t count;
    size_t words; /* of a bitset: bitset_words(count); bits past `count` are 0 */
    int length;
    bool use_hold;
    piece_counts most; /* no more of any piece is asked about */
    pc_piece *pieces;  /* queue i starts at i * length */
    /* From the pattern's node at each queue's end; NULL unless made from a pattern. */
    uint64_t *weights, *continuations;
    uint8_t *undealt;
    key_set played; /* the piece_counts that some queue allows */
    uint64_t **allowing;
    size_t allowing_capacity;
} queue_set;

/* `pieces` is copied. A piece already in hold comes first in its queue. Free the set whether or
 * not this succeeds. */
pc_status queue_set_of_pieces(queue_set *queues, const pc_piece *pieces, size_t count, int length,
                              bool use_hold, job *work, pc_error *error);

/* Every queue of a pattern, in its order; cut it first. PC_ERR_LIMIT past MAX_LISTED_QUEUES. */
pc_status queue_set_of_pattern(queue_set *queues, const pc_pattern *pattern, bool use_hold,
                               job *work, pc_error *error);

/* The same, with the queues cut to what placing so many pieces can use. */
pc_status queue_set_for_build(queue_set *queues, const pc_pattern *pattern, int pieces,
                              bool use_hold, job *work, pc_error *error);

/* The walk's next `count` queues, which it must have. Leaves out the counts beyond `most`. */
pc_status queue_set_of_walk(queue_set *queues, pattern_walk *walk, size_t count, bool use_hold,
                            piece_counts most, job *work, pc_error *error);
void queue_set_free(queue_set *queues);

/* The queues that can play just these pieces first, in some order; NULL if none can. */
const uint64_t *queue_set_allowing(const queue_set *queues, piece_counts played);

/* Whether one of the queues in `among` can play the pieces in this order. */
bool queue_set_can_play(const queue_set *queues, const uint64_t *among, const pc_piece *order,
                        int count);

static inline const pc_piece *queue_set_queue(const queue_set *queues, size_t number)
{
    return queues->pieces + number * (size_t)queues->length;
}

#endif
