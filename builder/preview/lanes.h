/* The lanes of one slice of the see-7 pass.
 *
 * Name the pieces by how many are to go when each is current: c6, c5 ... c1. A slice fixes c6, c5
 * and c4, which every decision from ten to go down to seven sees. Its lanes are the ways in which
 * the bag goes on, as a tree:
 *
 *   depth 0   a residue after c4                    at most 18
 *   depth 1   then c3, and the residue after it     at most 50
 *   depth 2   then c2, and the residue after it     at most 168
 */
#ifndef BUILDER_PREVIEW_LANES_H
#define BUILDER_PREVIEW_LANES_H

#include "game/piece.h"

enum { SLICE_PIECES = 3, LANE_DEPTHS = 3, VECTOR_LANES = 32, WINDOW_LANES = 16 };
enum { MOST_LANES = 192, NO_LANE = 0x80 };

typedef struct {
    pc_bag bag;
    pc_piece dealt[LANE_DEPTHS - 1];
    uint8_t parent;
} lane;

/* Adds byte picks[i] of a 16-byte window of the source to lane i, or nothing for NO_LANE. */
typedef struct {
    uint8_t picks[VECTOR_LANES];
    uint32_t window; /* its offset */
} lane_term;

/* Each lane of the result is the sum of some source bytes. Vector v of the result takes
 * terms[first[v] .. first[v + 1]). */
typedef struct {
    int vectors;
    int first[MOST_LANES / VECTOR_LANES + 1];
    lane_term terms[MOST_LANES];
} lane_map;

typedef struct {
    int count[LANE_DEPTHS];
    lane lanes[LANE_DEPTHS][MOST_LANES];
    uint8_t last_bags[MOST_LANES];   /* of the depth-2 lanes; 0 past the end */
    lane_map spread;                 /* from 49 bytes, [c3][c2], to the depth-2 lanes */
    lane_map folds[LANE_DEPTHS - 1]; /* folds[d] sums depth d + 1 into depth d */
} slice_lanes;

static inline int lane_vectors(int lanes)
{
    return (lanes + VECTOR_LANES - 1) / VECTOR_LANES;
}

/* There are no lanes if no run of bags deals the three pieces in a row. */
void slice_lanes_make(slice_lanes *slice, const pc_piece pieces[SLICE_PIECES]);

#endif
