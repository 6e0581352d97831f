/* Sets of placements with no order: a setup, or a solution.
 *
 * Cells are given in the rows of the starting board, as if cleared rows stayed where they were, so
 * a piece is split where a cleared row ran through it.
 */
#ifndef QUERY_SOLVE_PATHS_TILING_H
#define QUERY_SOLVE_PATHS_TILING_H

#include "game/notation/field/picture.h"
#include "game/support/job.h"
#include "pcbase/cover.h"

typedef struct {
    bitboard cells;
    pc_piece piece;
} tile;

typedef struct {
    bitboard start; /* filled beforehand; full rows may lie anywhere */
    int count;
    tile tiles[PC_MAX_TO_GO];
} tiling;

/* Starts as {0}. */
typedef struct {
    tiling *items;
    size_t count, capacity;
} tiling_list;

pc_status tiling_list_add(tiling_list *list, const tiling *added, job *work, pc_error *error);
void tiling_list_free(tiling_list *list);

/* The start and every tile. Settle it to get the board that the build leaves. */
bitboard tiling_cells(const tiling *setup);

int tiling_height(const tiling *setup);

tiling tiling_mirror(const tiling *setup);

/* The start in grey and the tiles in colour. */
picture tiling_picture(const tiling *setup);

/* Moves, each on the board as it then stands, as tiles. PC_ERR_INPUT if one overlaps or leaves the
 * field, PC_ERR_LIMIT above twelve rows. Whether they can be played is not checked. */
pc_status tiling_of_moves(bitboard start, const pc_move *moves, size_t count, tiling *setup,
                          pc_error *error);

/* Where `cells`, which miss the full rows of `board`, lie once the board is settled. */
bitboard cells_settled(bitboard cells, bitboard board);

/* The reverse: where cells of the settled board lie on `board`. */
bitboard cells_unsettled(bitboard cells, bitboard board);

/* The column-0 cell of each row that splits a tile. */
bitboard cells_skipped_rows(bitboard cells);

/* The number of rows up to the highest cell. */
static inline int cells_height(bitboard cells)
{
    if (!cells)
        return 0;
    uint64_t high = (uint64_t)(cells >> 64);
    int top = high ? 127 - __builtin_clzll(high) : 63 - __builtin_clzll((uint64_t)cells);
    return top / PC_WIDTH + 1;
}

void tiling_public(const tiling *setup, pc_tile tiles[PC_MAX_TO_GO]);

#endif
