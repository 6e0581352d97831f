/* Listing the sets of placements that meet a goal. */
#ifndef QUERY_SOLVE_PATHS_TILING_SEARCH_H
#define QUERY_SOLVE_PATHS_TILING_SEARCH_H

#include "query/solve/paths/live_boards.h"
#include "query/solve/paths/tiling.h"

/* Tilings of one start and one size, four bytes a tile. */
typedef struct {
    bitboard start;
    int size;
    key_set sets;
} packed_tilings;

/* Finds, once each, the tilings with a workable order whose counts are playable at every step. One
 * queue need not allow all those steps: an assembler settles that. Release `found->sets` whether or
 * not this succeeds. */
pc_status tiling_search(const search_goal *goal, job *work, packed_tilings *found, pc_error *error);

/* Its tiles are sorted by piece, then by cells. */
void tiling_unpack(const packed_tilings *found, size_t number, tiling *setup);

/* A fixed order that does not depend on how the search ran. */
int tilings_compare(const packed_tilings *found, size_t a, size_t b);

#endif
