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

typedef struct {
    bitboard between_walls, under_ceiling;
    int cell_shifts[4];
    int first_alike;
    int turn_count, entry_count;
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
    void (*expand)(const mover *moves, const bitboard *boards, int count, pc_piece piece,
                   expansion *out);
} kernel;

SIMD_DECLARE(kernel, vector_kernel); /* several boards of up to six rows */
SIMD_DECLARE(kernel, narrow_kernel); /* one of up to six rows */
SIMD_DECLARE(kernel, wide_kernel);   /* one of up to twelve */

struct mover {
    int lines;
    bool hard_drop_only;
    simd_set instruction_set;
    const kernel *for_one, *for_many;
    compiled_piece pieces[PC_PIECES];
    compiled_corner corners[FACINGS][4]; /* the two front ones first */
    size_t kick_count;
    compiled_kick kicks[];
};

#endif
