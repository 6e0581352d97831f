/* Listing the sets of placements that meet a goal. */
#ifndef QUERY_SOLVE_PATHS_TILING_SEARCH_H
#define QUERY_SOLVE_PATHS_TILING_SEARCH_H

#include "query/solve/paths/live_boards.h"
#include "query/solve/paths/queue_flow.h"
#include "query/solve/paths/tiling.h"

typedef struct {
    size_t row;      /* with a flow: where its row starts */
    uint32_t counts; /* the number of its playable counts */
    uint32_t board;  /* for the search: the number of the board that it makes */
} tiling_note;

/* Tilings of one start and one size, four bytes a tile. */
typedef struct {
    bitboard start;
    int size;
    key_set sets;
    tiling_note *notes;
    uint64_t *rows;
    size_t note_capacity, row_capacity, row_words;
} packed_tilings;

/* Finds, once each, the tilings with a workable order whose counts are playable at every step. One
 * queue need not allow all those steps. With the `flow` of the goal's queues, each tiling has a row
 * of the queues that do, and some that have none are left out; with NULL, ask an assembler. Free
 * `found` whether or not this succeeds. */
pc_status tiling_search(const search_goal *goal, const queue_flow *flow, job *work,
                        packed_tilings *found, pc_error *error);
void tilings_free(packed_tilings *found);

/* Its tiles are sorted by piece, then by cells. */
void tiling_unpack(const packed_tilings *found, size_t number, tiling *setup);

/* A fixed order that does not depend on how the search ran. */
int tilings_compare(const packed_tilings *found, size_t a, size_t b);

#endif
