/* The ways to build a configuration. Each takes one that meets Theorem 3 and has no empty row on
 * top, and appends its drops to `drops`. */
#ifndef QUERY_CONSTRUCT_METHODS_H
#define QUERY_CONSTRUCT_METHODS_H

#include "query/construct/workshop.h"

/* The fewest rows that the paper's method clears for a row of pixels. */
enum { PAPER_ROWS = 10 };

/* Building one row on top of the last. */
typedef struct {
    int width;
    uint64_t below;          /* the last row; full for the floor */
    overflow_group overflow; /* on top of it */
    uint64_t pixels;         /* 0 after the top row, when only the overflow is left to clear */
} row_task;

typedef struct {
    overflow_group overflow;
    int cleared;
} row_outcome;

static inline row_task row_task_at(const pc_configuration *target, int y, overflow_group overflow)
{
    return (row_task){target->width, y ? target->rows[y - 1] : row_span(0, target->width), overflow,
                      y < target->height ? target->rows[y] : 0};
}

static inline int cell_count(const pc_configuration *target)
{
    int cells = 0;
    for (int y = 0; y < target->height; y++)
        cells += __builtin_popcountll(target->rows[y]);
    return cells;
}

/* Never fails for want of a gadget: `pcbase build gadgets` checks every case. */
pc_status paper_row(workshop *shop, row_task task, byte_buffer *drops, row_outcome *outcome,
                    pc_error *error);
pc_status build_by_paper(workshop *shop, const pc_configuration *target, byte_buffer *drops,
                         pc_error *error);

pc_status build_by_thin_scaffolds(workshop *shop, const pc_configuration *target,
                                  byte_buffer *drops, pc_error *error);

/* Whether the exact search can take on building `target` with this many pieces. */
bool exact_search_fits(const pc_configuration *target, int pieces);

/* Exact search for a build of just `pieces` pieces, which must leave a whole number of cleared
 * rows. Undecided after `steps`, or when the job is stopped. */
fill_outcome build_exactly(filler *search, const pc_configuration *target, int pieces,
                           const piece_supply *supply, int64_t steps, byte_buffer *drops);

#endif
