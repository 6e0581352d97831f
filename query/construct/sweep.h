/* Filling a band of rows, as wide as the board, by dynamic programming across the columns.
 *
 *       . . + + . . . .   overflow, wherever it fits
 *       . # # . . # . #   rows that stay
 *       = = = = = = = =   scaffold: full rows,
 *       = = = = = = = =   which clear
 *       # . . # # . # .   row 0, the base, which stays
 *
 * The band is tiled with pieces that each rest on something. Dropped from the bottom up they all
 * land in place, unless the scaffold clears from under them. So one piece of the lowest scaffold
 * row, the key, goes in late, with everything above it. No row can clear before the key, and the
 * late pieces must be steady: held up even when every scaffold row under them has gone.
 */
#ifndef QUERY_CONSTRUCT_SWEEP_H
#define QUERY_CONSTRUCT_SWEEP_H

#include "game/support/job.h"
#include "query/construct/drop.h"

enum { BAND_ROWS = 8, MAX_SCAFFOLD = BAND_ROWS - 3 };

typedef struct {
    int width;
    int scaffold;             /* rows 1 to this one */
    int overflow;             /* cells wanted in row scaffold + 2; 0 to 3 */
    uint64_t ground;          /* the filled cells under row 0 */
    uint64_t have[BAND_ROWS]; /* filled already; never above a cell still to fill */
    uint64_t want[BAND_ROWS]; /* filled in the end; the scaffold rows are taken as full */
} band;

/* Scratch space. Free it with job_free. */
typedef struct sweeper sweeper;
sweeper *sweeper_new(job *work, pc_error *error);

/* Appends the drops that fill the band and says where the overflow went. False if there are none,
 * or if `effort` steps a column did not find them. */
bool sweep_band(sweeper *scratch, const band *task, int effort, byte_buffer *drops,
                overflow_group *overflow);

#endif
