/* pcbase: the types that every call shares.
 *
 * The library has no global state and never prints or exits. A call that can fail returns a
 * pc_status and, unless `error` is NULL, explains the failure there. "No perfect clear" is an
 * answer, never an error.
 */
#ifndef PCBASE_CORE_H
#define PCBASE_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define PC_API extern "C" __attribute__((visibility("default")))
#else
#define PC_API __attribute__((visibility("default")))
#endif

typedef enum {
    PC_OK = 0,
    PC_ERR_INPUT = 1,    /* malformed or contradictory input */
    PC_ERR_LIMIT = 2,    /* valid input past a documented limit */
    PC_ERR_NO_TABLE = 3, /* out of reach without a table; the message names the build */
    PC_ERR_CORRUPT = 4,  /* a damaged, foreign or newer table file */
    PC_ERR_MEMORY = 5,   /* the memory cap, or the machine's memory, ran out */
    PC_ERR_STOPPED = 6,  /* the time limit passed or the caller cancelled: no answer is known */
    PC_ERR_SYSTEM = 7,   /* a file or thread operation failed */
} pc_status;

typedef struct {
    pc_status status;
    char message[508]; /* one line of UTF-8 that names the cause */
} pc_error;

enum { PC_I, PC_J, PC_L, PC_O, PC_S, PC_T, PC_Z, PC_NO_PIECE };
typedef uint8_t pc_piece;

/* The pieces not yet dealt from the current bag: bit p for piece p. 0 means a fresh bag too. */
typedef uint8_t pc_bag;

enum {
    PC_PIECES = 7,
    PC_FULL_BAG = 127,
    PC_WIDTH = 10,
    PC_MAX_LINES = 12,
    PC_MAX_TO_GO = 30,
    PC_FIELD_ROWS = 40,
};

/* A board on which exactly `lines` rows (1 to 12) are to be cleared. Cell (x, y), with y = 0 at
 * the floor, is bit x + 10y of the 128-bit number high:low. Full rows may lie anywhere and count
 * towards `lines`. */
typedef struct {
    uint64_t low, high;
    int32_t lines;
} pc_board;

/* A whole playfield: cell (x, y) is bit x of rows[y]. */
typedef struct {
    uint16_t rows[PC_FIELD_ROWS];
} pc_field;

enum { PC_NORTH, PC_EAST, PC_SOUTH, PC_WEST };
enum { PC_SPIN_NONE, PC_SPIN_MINI, PC_SPIN_FULL };

/* A locked piece, on the board as it then stands: rows cleared earlier are gone. */
typedef struct {
    pc_piece piece;
    uint8_t facing; /* PC_NORTH... */
    int8_t x, y;    /* the centre, as in fumens and the Tetris Bot Protocol */
    uint8_t spin;   /* PC_SPIN_NONE... */
    bool hold;      /* hold was pressed before this piece */
} pc_move;

typedef struct {
    int16_t x, y;
} pc_cell;

/* The four cells of a move, lowest row first and left to right. */
PC_API void pc_move_cells(pc_move move, pc_cell cells[4]);

/* What a search may spend. All zero gives the defaults. */
typedef struct {
    int32_t threads;       /* 0: every core */
    uint64_t memory_bytes; /* 0: 4 GiB */
    double seconds;        /* for each call; 0: no limit */
    const int *cancel;     /* if set, the search stops soon after *cancel becomes non-zero */
    /* If set, called now and then from the calling thread. `total` is 0 when unknown. */
    void (*progress)(void *context, const char *stage, uint64_t done, uint64_t total);
    void *progress_context;
} pc_limits;

#endif
