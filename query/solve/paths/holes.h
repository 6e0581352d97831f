/* Testing a filled outline for holes, after edits such as the T that is to be spun into it. */
#ifndef QUERY_SOLVE_PATHS_HOLES_H
#define QUERY_SOLVE_PATHS_HOLES_H

#include "game/board.h"
#include "pcbase/outline.h"

enum { MAX_EDITS = 64 };

typedef struct {
    pc_holes rule;
    bitboard free;
    int edit_count;
    bitboard edits[MAX_EDITS]; /* cells to fill; 0 clears the full rows */
} hole_test;

/* `edits` may be NULL. */
pc_status hole_test_read(hole_test *test, int32_t rule, bitboard free, const char *edits,
                         pc_error *error);
bool hole_test_passes(const hole_test *test, bitboard board);

#endif
