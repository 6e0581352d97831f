/* pcbase: building a given configuration from the empty board, by straight drops only.
 *
 * After H. J. Hoogeboom and W. A. Kosters, "How to construct Tetris configurations". No rule set
 * affects the answers, and the `gadgets` table only makes them come sooner.
 */
#ifndef PCBASE_CONSTRUCT_H
#define PCBASE_CONSTRUCT_H

#include "pcbase/base.h"

enum {
    PC_CONSTRUCT_MIN_WIDTH = 4,
    PC_CONSTRUCT_MAX_WIDTH = 64,
    PC_CONSTRUCT_MAX_HEIGHT = 1000,
    PC_CONSTRUCT_HEADROOM = 8, /* no piece lands more rows than this above the configuration */
    PC_CONSTRUCT_EXACT_PIECES = 256, /* the exact searches go up to this many pieces */
    PC_CONSTRUCT_EXACT_ROWS = 64,    /* and this many rows, the cleared ones included */
};

/* Cell (x, y), with y = 0 at the floor, is bit x of rows[y]. Empty rows on top are ignored. */
typedef struct {
    int32_t width, height;
    const uint64_t *rows;
} pc_configuration;

typedef enum {
    PC_CONSTRUCT_THIN = 0, /* thin scaffolds; never more pieces than PC_CONSTRUCT_PAPER */
    PC_CONSTRUCT_PAPER = 1,
    /* The fewest pieces. If the session's time limit passes first, the answer is that of
     * PC_CONSTRUCT_THIN, with `least_pieces` below `pieces`. Set a time limit. */
    PC_CONSTRUCT_SHORTEST = 2,
} pc_construct_method;

typedef enum {
    PC_CONSTRUCTED = 0,
    PC_REFUSED_FULL_ROW = 1, /* 1 to 3: the condition of the paper's Theorem 3 that fails */
    PC_REFUSED_EMPTY_ROW = 2,
    PC_REFUSED_CELL_COUNT = 3,
    PC_REFUSED_QUEUE = 4, /* some sequence builds it, but not the given one */
} pc_construct_verdict;

/* A landed piece, on the board as it then stands: rows cleared earlier are gone. */
typedef struct {
    pc_piece piece;
    uint8_t facing;   /* PC_NORTH... */
    bool hold;        /* hold was pressed before this piece */
    uint8_t cleared;  /* the rows that it clears */
    pc_cell cells[4]; /* lowest row first and left to right */
} pc_drop;

typedef struct {
    pc_construct_verdict verdict;
    char reason[164];     /* why it was refused; "" if it was built */
    int32_t pieces;       /* the length of `moves` */
    int32_t cleared;      /* rows, over all moves */
    int32_t least_pieces; /* no sequence is shorter; equal to `pieces` when that is proved least */
    int32_t rows_used;    /* the height of the highest cell of any move */
    pc_drop *moves;
} pc_construction;

/* Builds `target` or says why nothing can: a refusal is an answer, never an error. The moves have
 * been replayed on a plain simulator. Free `*result` with pc_construction_free, whatever the
 * status. A width or height outside the limits is PC_ERR_LIMIT. */
PC_API pc_status pc_construct(pc_session *session, const pc_configuration *target,
                              pc_construct_method method, pc_construction *result, pc_error *error);

/* Decides whether playing all of `queue` builds `target`. With `use_hold`, one piece may stay in
 * hold. The search is exact, so set a time limit; when it passes, the status is PC_ERR_STOPPED. */
PC_API pc_status pc_construct_with_queue(pc_session *session, const pc_configuration *target,
                                         const pc_piece *queue, size_t count, bool use_hold,
                                         pc_construction *result, pc_error *error);

/* Frees the moves and zeroes `*result`. */
PC_API void pc_construction_free(pc_construction *result);

#endif
