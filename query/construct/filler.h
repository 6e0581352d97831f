/* Exact search for drops that fill a given region, in any order and with any line clears.
 *
 * The region shows the rows that will clear where they lie among the rows that stay, so every cell
 * to be filled is known in advance. It finds the block gadgets and answers the exact questions.
 */
#ifndef QUERY_CONSTRUCT_FILLER_H
#define QUERY_CONSTRUCT_FILLER_H

#include "game/support/job.h"
#include "query/construct/drop.h"

enum { REGION_ROWS = PC_CONSTRUCT_EXACT_ROWS, REGION_PIECES = PC_CONSTRUCT_EXACT_PIECES };

typedef struct {
    int width, height;
    int ceiling;                /* no cell may land in this row or higher */
    bool has_floor;             /* without one, every piece must rest on a filled cell */
    uint64_t clearing;          /* bit y: row y goes once it has all that it wants */
    uint64_t have[REGION_ROWS]; /* part of `want` */
    uint64_t want[REGION_ROWS]; /* at most 4 x REGION_PIECES cells more than `have` */
} region;

typedef struct {
    const pc_piece *pieces; /* at least as many as the region takes */
    size_t count;
    bool use_hold;
} piece_supply;

typedef enum { FILL_FOUND, FILL_IMPOSSIBLE, FILL_UNDECIDED } fill_outcome;

/* Remembers up to 2^memo_bits dead ends, across regions but for one supply only. Free it with
 * job_free. */
typedef struct filler filler;
filler *filler_new(job *work, int memo_bits, pc_error *error);

/* Makes the next searches independent of the earlier ones. */
void filler_forget(filler *search);

/* Whether its job has been cancelled or has run out of time. */
bool filler_stopped(const filler *search);

/* Appends the drops if it finds them. `supply` is NULL for any pieces. Undecided when `*steps` runs
 * down to 0 or the job is stopped. */
fill_outcome fill_region(filler *search, const region *task, const piece_supply *supply,
                         int64_t *steps, byte_buffer *drops);

#endif
