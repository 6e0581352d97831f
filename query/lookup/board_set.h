/* A set of boards that many threads add to at once. The empty board cannot be a member. */
#ifndef QUERY_LOOKUP_BOARD_SET_H
#define QUERY_LOOKUP_BOARD_SET_H

#include "game/board.h"
#include "game/support/job.h"

typedef struct {
    _Atomic uint64_t *slots;
    size_t slot_count;
    bool wide; /* two words to a slot */
    _Alignas(64) atomic_size_t count;
} board_set;

/* Adds the boards that come of items first..end-1. Returns false as soon as board_set_add does;
 * it is then called again for those items, with a larger set. */
typedef bool board_set_filler(void *context, int worker, size_t first, size_t end, board_set *set);

/* Adds nothing and returns false if the boards might not fit. */
bool board_set_add(board_set *set, const bitboard *boards, size_t count);

/* Runs `fill` over `items` on the job's threads, and appends the distinct boards, in no fixed
 * order, to the job_alloc'd array `*boards` of `*count`. Room is made for `expected` at first. */
pc_status board_set_collect(job *work, const char *stage, int lines, size_t items, size_t expected,
                            board_set_filler *fill, void *context, bitboard **boards, size_t *count,
                            pc_error *error);

pc_status boards_sort(bitboard *boards, size_t count, int lines, job *work, pc_error *error);

static inline size_t slot_for(uint64_t hash, size_t slot_count)
{
    return (size_t)((bitboard)hash * slot_count >> 64);
}

#endif
