/* pcbase: the ways to fill an outline with pieces. */
#ifndef PCBASE_OUTLINE_H
#define PCBASE_OUTLINE_H

#include "pcbase/cover.h"

/* Four sets of cells that do not overlap, within twelve rows. */
typedef struct {
    pc_field filled; /* beforehand */
    pc_field fill;   /* to be covered */
    pc_field margin; /* may be covered */
    pc_field free;   /* may be covered, and is never counted as a hole */
} pc_outline;

/* Which colours of a picture mean what: piece letters, such as "IO". NULL means none, but for
 * `fill` it means every colour that the other two leave. */
typedef struct {
    const char *fill, *margin, *free;
} pc_outline_colours;

/* `text` is a coloured picture, as a fumen or as rows of piece letters, in which grey is filled. Or
 * it is rows with '*' for fill, '.' for margin, '+' for free, 'X' for filled and '_' for empty.
 * `page` counts from 1, and `colours` may be NULL. No file is opened. */
PC_API pc_status pc_parse_outline(const char *text, int page, const pc_outline_colours *colours,
                                  pc_outline *outline, pc_error *error);

typedef enum {
    PC_HOLES_ALLOWED = 0,
    PC_HOLES_NONE_COVERED = 1,  /* no empty cell has a filled one above it */
    PC_HOLES_NONE_ENCLOSED = 2, /* every empty cell can be reached going down and sideways */
} pc_holes;

typedef struct {
    pc_outline outline;
    const pc_pattern *pattern;
    pc_conditions conditions;
    bool avoid_hold;
    bool any_order; /* a queue is only a supply of pieces */
    /* How many to place. 0 is as many as the queues and the outline allow; with `any_order`, it is
     * any number, each of which covers some of the fill. */
    int32_t pieces;
    int32_t holes; /* a pc_holes, tested once `edits` are made and full rows cleared */
    /* NULL, or such as "T-Reverse(2,2) row(1) clear() block(0,3)". */
    const char *edits;
} pc_outline_question;

/* An answer. It belongs to the session that made it: use it on that session's thread, and free it
 * before the session closes. */
typedef struct pc_fillings pc_fillings;

typedef struct {
    uint64_t builds; /* sets of placements */
    /* Distinct coloured pictures of the pieces that cover the fill; the rest lie in the margin. */
    uint64_t shapes;
    /* Distinct queues, cut to the pieces placed and, with hold, one more; and of those, the ones
     * that can build some. Both are 0 with `any_order`. */
    uint64_t covered, total;
} pc_filling_counts;

typedef struct {
    int32_t count;
    pc_tile tiles[PC_MAX_TO_GO];
    pc_move moves[PC_MAX_TO_GO]; /* one way to build it */
    uint64_t shape;              /* from 0; the builds of one shape are together */
    uint64_t orders;             /* in which the tiles can be placed, whatever the queue */
    uint64_t served;             /* queues that can build it; 0 with `any_order` */
} pc_filling;

/* The pieces that cover the fill must be able to stand without those in the margin. */
PC_API pc_status pc_fill_outline(pc_session *session, const pc_outline_question *question,
                                 pc_fillings **fillings, pc_error *error);

/* NULL is allowed. */
PC_API void pc_fillings_free(pc_fillings *fillings);

PC_API void pc_fillings_count(const pc_fillings *fillings, pc_filling_counts *counts);

/* `number` is under `builds`. The shape whose best build serves most queues comes first. */
PC_API pc_status pc_fillings_get(const pc_fillings *fillings, uint64_t number, pc_filling *filling,
                                 pc_error *error);

#endif
