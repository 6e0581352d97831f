/* A straight drop: a piece, a facing and a column. Where it lands follows from the board. */
#ifndef QUERY_CONSTRUCT_DROP_H
#define QUERY_CONSTRUCT_DROP_H

#include "game/piece.h"
#include "game/support/bytes.h"
#include "pcbase/construct.h"

enum {
    SHAPE_CODES = PC_PIECES * FACINGS,
    DISTINCT_SHAPES = 19,
    MAX_COLUMNS = PC_CONSTRUCT_MAX_WIDTH,
};

typedef struct {
    uint8_t shape; /* FACINGS x piece + facing */
    uint8_t x;     /* of its leftmost column */
} drop;

static inline const piece_shape *shape_of(int code)
{
    return &piece_shapes[code / FACINGS][code % FACINGS];
}

/* False for a facing that repeats the cells of a lower one. */
static inline bool shape_is_distinct(int code)
{
    return shape_of(code)->first_alike == code % FACINGS;
}

static inline uint64_t shape_row(const piece_shape *shape, int y)
{
    return shape->cells >> (PC_WIDTH * y) & 15;
}

/* Bit y for each cell of the shape in column x. */
static inline unsigned shape_column(const piece_shape *shape, int x)
{
    uint64_t cells = shape->cells >> x;
    return (cells & 1) | (cells >> 9 & 2) | (cells >> 18 & 4) | (cells >> 27 & 8);
}

/* `count` cells of a row, from column x on. */
static inline uint64_t row_span(int x, int count)
{
    return count > 0 ? UINT64_MAX >> (MAX_COLUMNS - count) << x : 0;
}

uint64_t row_mirrored(uint64_t row, int width);

/* A list of drops is a byte_buffer. */
static inline size_t drop_count(const byte_buffer *list)
{
    return list->size / sizeof(drop);
}

static inline drop *drops_of(const byte_buffer *list)
{
    return (drop *)list->data;
}

static inline void drops_add(byte_buffer *list, int shape, int x)
{
    buffer_append(list, &(drop){(uint8_t)shape, (uint8_t)x}, sizeof(drop));
}

/* Reflects the drops from number `first` on. */
void drops_mirror(byte_buffer *list, size_t first, int width);

/* The overflow: up to four cells on top of the last row built. They make the cells placed so far a
 * multiple of four, and the next scaffold takes them in. They lie side by side, except that three
 * may be bent: two, with a cap on one of them. */
enum { FLAT, CAP_LEFT, CAP_RIGHT };

typedef struct {
    uint8_t x, size, bend;
} overflow_group;

static inline int group_width(overflow_group group)
{
    return group.size - (group.bend != FLAT);
}

static inline uint64_t group_cells(overflow_group group)
{
    return row_span(group.x, group_width(group));
}

/* Its cell in the next row up, if it is bent. */
static inline uint64_t group_cap(overflow_group group)
{
    return row_span(group.x + (group.bend == CAP_RIGHT), group.bend != FLAT);
}

static inline overflow_group group_mirrored(overflow_group group, int width)
{
    if (group.size)
        group.x = (uint8_t)(width - group.x - group_width(group));
    if (group.bend != FLAT)
        group.bend = group.bend == CAP_LEFT ? CAP_RIGHT : CAP_LEFT;
    return group;
}

/* The size of the overflow after `cleared` full rows and then `pixels`, starting from `before`. */
static inline int overflow_after(int before, int width, int cleared, uint64_t pixels)
{
    return (before - width * cleared - __builtin_popcountll(pixels)) & 3;
}

#endif
