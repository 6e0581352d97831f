/* A guess at how hard boards are to clear. It orders a search and never decides an answer. */
#ifndef QUERY_SOLVE_ROUGHNESS_H
#define QUERY_SOLVE_ROUGHNESS_H

#include "game/board.h"

enum { MAX_ROUGHNESS = 255 };

/* The boards are settled. */
void roughness_of_boards(const bitboard *boards, size_t count, int lines, uint32_t *roughness);

/* What it calls for up to NARROW_LINES. */
void roughness_of_narrow_boards(const bitboard *boards, size_t count, int lines,
                                uint32_t *roughness);

#endif
