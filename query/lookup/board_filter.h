/* A Bloom filter of boards, one word to a board: small enough for the cache, and tested without a
 * branch. */
#ifndef QUERY_LOOKUP_BOARD_FILTER_H
#define QUERY_LOOKUP_BOARD_FILTER_H

#include "game/board.h"
#include "game/support/job.h"

typedef struct {
    _Atomic uint64_t *words; /* free with job_free */
    size_t word_count;
} board_filter;

pc_status board_filter_make(board_filter *filter, size_t bits, job *work, pc_error *error);

/* Any number of threads at once. */
void board_filter_add(const board_filter *filter, const bitboard *boards, size_t count);

enum { FILTER_BATCH = 256 };

/* Lists, in order, the places of those of at most FILTER_BATCH boards that may be members. */
size_t board_filter_pick(const board_filter *filter, const bitboard *boards, size_t count,
                         uint8_t places[FILTER_BATCH]);

#endif
