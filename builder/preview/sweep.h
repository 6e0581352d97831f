/* One step of the see-7 pass: a layer's rows from those of the layer below, for one slice.
 *
 * With six or fewer to go the player sees everything. A class then has a row for each held piece:
 * 49 bytes, [c3][c2] (see lanes.h), each the set of last pieces c1 that win. With six to go these
 * become counts, one nibble a lane.
 *
 * From seven to go up, a row holds the deals won in each lane, for one way to fill the places in
 * front of the slice: the held and current pieces, whose order does not matter, and the rest.
 */
#ifndef BUILDER_PREVIEW_SWEEP_H
#define BUILDER_PREVIEW_SWEEP_H

#include "builder/preview/lanes.h"
#include "game/support/simd.h"
#include "query/preview/merging/class_graph.h"

enum { SEEN_TO_GO = 6, WINS_ROW_BYTES = 64, PIECE_PAIRS = 28 };
enum { SWEEP_SCRATCH_BYTES = 128 << 10 };

static inline uint32_t pair_number(unsigned a, unsigned b)
{
    return a < b ? b * (b + 1) / 2 + a : a * (a + 1) / 2 + b;
}

/* The ways to fill the places between the current piece and the slice, for 7 or more to go. */
static inline uint32_t fillings(int to_go)
{
    uint32_t count = 1;
    for (; to_go > SEEN_TO_GO + 1; to_go--)
        count *= PC_PIECES;
    return count;
}

static inline uint32_t rows_of_a_class(int to_go)
{
    return to_go <= SEEN_TO_GO ? PC_PIECES : PIECE_PAIRS * fillings(to_go);
}

typedef struct {
    uint8_t *rows;
    size_t row_bytes;
    uint8_t *useful; /* up to six to go, for each class: the held pieces whose rows are not zero */
} layer_rows;

typedef struct {
    int to_go;
    const class_layer *classes;
    const layer_rows *below;
    const layer_rows *out;
    const slice_lanes *lanes;
    pc_piece current; /* up to six to go */
    bool folds;       /* above: sum over the piece that was revealed last */
    uint8_t *scratch; /* SWEEP_SCRATCH_BYTES for each worker */
} sweep;

typedef struct {
    job_task *classes; /* its context is a `sweep` */
} sweep_kernel;

SIMD_DECLARE(sweep_kernel, sweep_kernel);

#endif
