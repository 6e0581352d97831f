/* A rule set as masks and shifts, and the kernels that run it.
 *
 * A set of positions of one facing is a bitboard with a bit at each bounding box's lower left
 * corner. Only corners under the ceiling have bits: every position above it is free and reachable.
 */
#ifndef GAME_KERNEL_COMPILED_H
#define GAME_KERNEL_COMPILED_H

#include "game/mover.h"
#include "game/support/simd.h"

typedef struct {
    bitboard
        sources; /* from which this kick is tried and ends between the walls, under the ceiling */
    int shift;   /* from the source's bit to the target's */
    bool full_spin;
} compiled_kick;

typedef struct {
    const compiled_kick *kicks, *end;
    int to;
} compiled_turn;

/* A cell diagonal to the T's centre. */
typedef struct {
    bitboard outside; /* the positions that put it in a wall or the floor */
    int shift;
} compiled_corner;

/* A seam (seams.h) through a piece or beside it. */
typedef struct {
    int lowest, highest; /* shifts to the rows in which the piece touches it */
    int cells_left;      /* of the piece, modulo four */
} compiled_seam;

typedef struct {
    bitboard between_walls, under_ceiling;
    int cell_shifts[4];
    int first_alike;
    int seam_count, turn_count, entry_count;
    compiled_seam seams[5];
    compiled_turn turns[FACINGS - 1];
    compiled_turn entries[FACINGS - 1]; /* turns from the rows above the ceiling, numbered from 0 */
} compiled_facing;

typedef struct {
    int facing_count; /* 1 if no turn can move the piece's cells */
    compiled_facing facings[FACINGS];
} compiled_piece;

/* Where a piece can lock, by facing and by the spin that it ends with. */
typedef struct {
    bitboard by_spin[FACINGS][PC_SPIN_FULL + 1];
} lock_sets;

typedef struct {
    void (*locks)(const mover *moves, bitboard board, pc_piece piece, bool with_spins,
                  lock_sets *out);
    size_t (*expand)(const mover *moves, bitboard board, pc_piece piece, bitboard *out);
} single_kernel;

typedef struct {
    /* Returns how many boards it made, and may write a vector's worth beyond them. */
    size_t (*expand)(const mover *moves, const bitboard *from, int count, pc_piece piece,
                     bitboard *boards, uint8_t *parents);
} batch_kernel;

SIMD_DECLARE(single_kernel, narrow_kernel); /* up to six rows */
SIMD_DECLARE(single_kernel, wide_kernel);   /* up to twelve */
SIMD_DECLARE(batch_kernel, vector_kernel);  /* up to six */

struct mover {
    int lines;
    bool hard_drop_only;
    simd_set instruction_set;
    const single_kernel *for_one;
    const batch_kernel *for_many; /* NULL above six rows */
    compiled_piece pieces[PC_PIECES];
    compiled_corner corners[FACINGS][4]; /* the two front ones first */
    size_t kick_count;
    compiled_kick kicks[];
};

#endif
