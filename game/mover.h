/* Placement generation: where a piece can lock on a board of up to twelve rows.
 *
 * A piece starts above the ceiling in any column and facing, moves left, right and down and turns
 * without limit, and must lock wholly under the ceiling.
 */
#ifndef GAME_MOVER_H
#define GAME_MOVER_H

#include "game/board.h"
#include "game/rules.h"

/* A rule set compiled for one height. Read-only once made, so threads may share it. */
typedef struct mover mover;

enum { MAX_PLACEMENTS = 224 /* of one piece on any board */ };

typedef struct {
    bitboard cells;
    uint8_t facing; /* one in which the piece can lock on these cells */
    uint8_t corner; /* the bit of the bounding box's lower left corner */
    uint8_t
        spins; /* bit s: a route can end with PC_SPIN_ value s (a mini is left out beside a full) */
} placement;

/* NULL if out of memory. Picks the best instruction set that the processor has, or the one that
 * $PCBASE_SIMD names (portable, avx2, avx512) if the processor has that. */
mover *mover_new(const rule_set *rules, int lines);
void mover_free(mover *moves);
int mover_lines(const mover *moves);
const char *mover_instruction_set(const mover *moves);

/* Each distinct set of cells once, in a fixed order. `board` must be settled; the board after a
 * placement is board_settle(board | cells). T-spins are looked for only if `with_spins`. */
int mover_placements(const mover *moves, bitboard board, pc_piece piece, bool with_spins,
                     placement out[MAX_PLACEMENTS]);

/* The placement as a move, with its best spin, on the board without its cleared rows. */
pc_move placement_move(bitboard board, pc_piece piece, const placement *placed);

enum { OFFSPRING_PARENTS = 256 };

/* What one piece can make of several boards, mixed, though each parent's keep the order of its
 * placements. Two placements that clear rows can give the same board, which then stands twice. */
typedef struct {
    size_t count;
    uint8_t parents[OFFSPRING_PARENTS * MAX_PLACEMENTS];
    bitboard boards[OFFSPRING_PARENTS * MAX_PLACEMENTS];
} offspring;

/* The fast path, one board to a vector lane: the settled boards that `piece` leads to from up to
 * OFFSPRING_PARENTS settled ones, less those that fail board_may_clear. */
void mover_offspring(const mover *moves, const bitboard *boards, int count, pc_piece piece,
                     offspring *out);

/* Lists the places in `next` by parent. `count` is the number of parents. */
void offspring_by_parent(const offspring *next, int count, uint16_t *places);

enum { EXPAND_BOARDS = 32 };

/* Offspring by parent: board i leads to boards[first[i] .. first[i + 1]). */
typedef struct {
    uint16_t first[EXPAND_BOARDS + 1];
    bitboard boards[EXPAND_BOARDS * MAX_PLACEMENTS];
} expansion;

/* mover_offspring for up to EXPAND_BOARDS boards, and a little slower. */
void mover_expand(const mover *moves, const bitboard *boards, int count, pc_piece piece,
                  expansion *out);

#endif
