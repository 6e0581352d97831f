/* The plain simulator that every construction and gadget is checked on. It shares no logic with
 * the searches: a piece falls one row at a time until it meets something. */
#ifndef QUERY_CONSTRUCT_SIMULATOR_H
#define QUERY_CONSTRUCT_SIMULATOR_H

#include "query/construct/drop.h"

enum { SIMULATOR_ROWS = PC_CONSTRUCT_MAX_HEIGHT + PC_CONSTRUCT_HEADROOM };

/* Starts as {.width = W, .ceiling = C}. */
typedef struct {
    int width;
    int ceiling; /* no cell may land in this row or higher; at most SIMULATOR_ROWS */
    int height;  /* the rows from here up are empty */
    uint64_t rows[SIMULATOR_ROWS + 4];
} simulator;

/* Drops a piece and clears the rows that it fills. False, with the board unchanged, if the piece is
 * malformed, sticks out at a side or lands past the ceiling. */
bool simulator_drop(simulator *board, drop move, pc_drop *landed);

bool simulator_shows(const simulator *board, const uint64_t *rows, int height);

#endif
