/* The gadgets of the paper's construction: short lists of drops, each found by search.
 *
 *     . . + + . . . . .   the next overflow
 *     . . # . # . . # #   the row of pixels
 *     a a b b c c d d d
 *     : : : : : : : : :   six rows: blocks a, b and c, and the final block d
 *     s a b b c c d d d   the state: 0 to 3 cells of a block's first column are there already
 *     = = = = = = = = d   the platform, which grew from the last overflow
 */
#ifndef QUERY_CONSTRUCT_GADGET_H
#define QUERY_CONSTRUCT_GADGET_H

#include "query/construct/filler.h"
#include "query/construct/sweep.h"

enum {
    PLATFORM_ROWS = 4, /* the platform itself, and the three that clear as it grows */
    LOWEST_BLOCK_ROWS = 3,
    BLOCK_ROWS = 6,
    MAX_GADGET_DROPS = 2 * MAX_COLUMNS + 2
};

typedef enum { GADGET_PLATFORM, GADGET_BLOCK, GADGET_FINAL } gadget_kind;

typedef struct {
    uint8_t kind;
    uint8_t width; /* of the board for a platform; else 2 to 5 */
    /* What a platform starts from; if that is empty, its x is a pixel to build on. For a block,
     * only the size of what it must leave. */
    overflow_group overflow;
    uint8_t rows, state, pixels; /* blocks */
} gadget_case;

typedef struct {
    uint8_t cleared;         /* platforms: 3 or 7 rows */
    uint8_t mirrored;        /* platforms: 1 if the gap is at the left and the state at the right */
    overflow_group overflow; /* blocks */
    uint8_t count;
    drop drops[MAX_GADGET_DROPS];
} gadget;

static inline int platform_state(int overflow)
{
    return (overflow + 1) & 3;
}

/* No platform grows from a bent group whose bare cell is against a wall. */
static inline bool is_boxed_in(overflow_group group, int width)
{
    uint64_t walls = row_span(0, 1) | row_span(width - 1, 1);
    return group.bend != FLAT && group_cells(group) & ~group_cap(group) & walls;
}

/* The state that a block hands on. */
static inline int block_state_after(gadget_case block)
{
    int cells = block.width * block.rows + __builtin_popcount(block.pixels) + block.overflow.size;
    return (block.state - cells) & 3;
}

/* The height of the blocks that, with a platform, get rid of the last overflow. */
static inline int closing_rows(int width, int overflow)
{
    int rows = LOWEST_BLOCK_ROWS;
    while (rows < BLOCK_ROWS && overflow_after(overflow, width, PLATFORM_ROWS + rows, 0))
        rows++;
    return rows;
}

/* The searches. They append drops to `drops` and set the other fields of `found`. */
bool search_platform(sweeper *scratch, gadget_case wanted, byte_buffer *drops, gadget *found);
bool search_block(filler *search, gadget_case wanted, byte_buffer *drops, gadget *found);

#endif
