/* pcbase: which queues can build a setup. */
#ifndef PCBASE_COVER_H
#define PCBASE_COVER_H

#include "pcbase/base.h"
#include "pcbase/pattern.h"

/* A placement in the rows of the starting board, as if cleared rows stayed where they were. It is
 * split where a cleared row ran through it. */
typedef struct {
    pc_piece piece;
    pc_cell cells[4];
} pc_tile;

/* How pieces may reach their places. */
typedef enum {
    PC_DROP_ANY = 0, /* whatever the rule set allows */
    PC_DROP_HARD = 1,
    /* In the rest, every piece but T is hard-dropped, and each T... */
    PC_DROP_T_SOFT = 2, /* may take any route */
    PC_DROP_T_SPIN = 3, /* must spin */
    PC_DROP_TSM = 4,    /* must spin and clear a row; a mini counts */
    PC_DROP_TSS = 5,    /* must make a full spin that clears at least one row */
    PC_DROP_TSD = 6,    /* ... two rows */
    PC_DROP_TST = 7,    /* ... three rows */
} pc_drop_rule;

/* What must happen on the way. */
typedef enum {
    PC_MODE_NORMAL = 0,
    PC_MODE_QUAD = 1,      /* some piece clears four rows */
    PC_MODE_QUAD_LAST = 2, /* the last piece does */
    PC_MODE_TSM = 3,       /* some T-spin clears a row; a mini counts */
    PC_MODE_TSS = 4,       /* some full T-spin clears at least one row */
    PC_MODE_TSD = 5,       /* ... two rows */
    PC_MODE_TST = 6,       /* ... three rows */
    PC_MODE_B2B = 7,       /* every clear is a T-spin or a quad */
} pc_mode;

/* All zero allows every build. */
typedef struct {
    int32_t drop;            /* a pc_drop_rule */
    int32_t last_soft_drops; /* this many last pieces are free of `drop` */
    int32_t mode;            /* a pc_mode */
    int32_t starting_b2b;    /* the build starts with this many T-spin or quad clears, no other */
    int32_t least_rows;      /* every clear takes at least this many rows... */
    bool or_perfect_clear;   /* ...or, if this is set, empties the board */
    bool limit_soft_drops, limit_clears;
    int32_t max_soft_drops; /* pieces that a hard drop cannot place, if limit_soft_drops */
    int32_t max_clears;     /* pieces that clear rows, if limit_clears */
} pc_conditions;

enum { PC_MAX_SETUPS = 10000 };

typedef struct {
    /* Each is a fumen with one locked piece a page, or a coloured picture: a fumen, or rows of
     * piece letters. A fumen may end in "#a:b" to pick pages. No file is opened. */
    const char *const *setups;
    size_t setup_count;
    const pc_pattern *pattern;
    pc_conditions conditions;
    bool avoid_hold;
    bool mirror;   /* each setup is followed by its mirror image, which doubles the entries */
    bool priority; /* a queue counts only for the first entry that it can build */
    /* If set, called for each queue, sorted TILJSZO, with a flag for each entry. It may return
     * false to stop the call. */
    bool (*each_queue)(void *context, const pc_piece *queue, int length, const bool *builds);
    void *context;
} pc_cover_question;

/* Counts of the pattern's distinct queues, which are not cut: pc_pattern_count is their total. */
typedef struct {
    uint64_t covered;  /* by this entry */
    uint64_t any, all; /* by this entry and those before it; the last entry's are the set's */
} pc_cover_count;

/* Writes a count for each entry. A queue that is too short builds nothing, and is no error. More
 * than 2^32 queues, once cut to what the largest setup can use, is PC_ERR_LIMIT. */
PC_API pc_status pc_cover(pc_session *session, const pc_cover_question *question,
                          pc_cover_count *counts, pc_error *error);

#endif
