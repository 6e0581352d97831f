/* Where a piece can get to: a flood fill by shifts, over any word type.
 *
 * The including file first includes scalar_word.h or vector_word.h. `facings` is the piece's
 * facing_count, passed apart so that it can be a constant.
 */
#ifndef GAME_KERNEL_REACH_H
#define GAME_KERNEL_REACH_H

#include "game/kernel/compiled.h"

#define KERNEL_INLINE static inline __attribute__((always_inline))

typedef struct {
    word free[FACINGS];    /* the piece fits */
    word resting[FACINGS]; /* it fits, under the ceiling, and cannot fall */
    word reached[FACINGS];
    word turned[FACINGS], turned_full[FACINGS]; /* by any kick; by one that makes a full spin */
} positions;

KERNEL_INLINE void find_free(const compiled_piece *piece, int facings, word board, positions *at)
{
    for (int f = 0; f < facings; f++) {
        const int *shifts = piece->facings[f].cell_shifts;
        word blocked =
            board >> shifts[0] | board >> shifts[1] | board >> shifts[2] | board >> shifts[3];
        at->free[f] = ~blocked & (lane)piece->facings[f].between_walls;
    }
}

/* Starts the flood. */
KERNEL_INLINE void drop_straight(const compiled_piece *piece, int facings, int lines, word board,
                                 positions *at)
{
    lane top_row = (lane)FULL_ROW << (PC_WIDTH * (lines - 1));
    find_free(piece, facings, board, at);
    for (int f = 0; f < facings; f++) {
        word free = at->free[f], reached = free & top_row;
        for (int y = 1; y < lines; y++)
            reached |= reached >> PC_WIDTH & free;
        at->reached[f] = reached;
        at->resting[f] = free & ~(free << PC_WIDTH) & (lane)piece->facings[f].under_ceiling;
    }
}

/* A step sideways, one down and another sideways. */
KERNEL_INLINE word slide(word reached, word free)
{
    word enters_rightward = free & ~(lane)LEFT_COLUMN;
    word enters_leftward = free & ~(lane)(LEFT_COLUMN << (PC_WIDTH - 1));
    reached |= (reached << 1 & enters_rightward) | (reached >> 1 & enters_leftward);
    reached |= reached >> PC_WIDTH & free;
    return reached | (reached << 1 & enters_rightward) | (reached >> 1 & enters_leftward);
}

KERNEL_INLINE void apply_turn(const compiled_turn *turn, word sources, bool with_spins,
                              positions *at)
{
    word free = at->free[turn->to], arrived = {0};
    for (const compiled_kick *step = turn->kicks; step != turn->end; step++) {
        word fits = moved_down(free, step->shift) & (lane)step->sources;
        word targets = moved_up(sources & fits, step->shift);
        sources &= ~fits;
        arrived |= targets;
        if (with_spins && step->full_spin)
            at->turned_full[turn->to] |= targets;
    }
    at->reached[turn->to] |= arrived;
    if (with_spins)
        at->turned[turn->to] |= arrived;
}

KERNEL_INLINE void turn_from_above(const compiled_piece *piece, int facings, bool with_spins,
                                   positions *at)
{
    word nothing = {0};
    for (int f = 0; f < facings; f++)
        for (int t = 0; t < piece->facings[f].entry_count; t++)
            apply_turn(&piece->facings[f].entries[t], ~nothing, with_spins, at);
}

/* Facings with the same cells lie two apart, but for the O, whose four are all alike. */
KERNEL_INLINE word unreached_locks(const compiled_piece *piece, int facings, const positions *at)
{
    word unreached = {0};
    for (int f = 0; f < facings; f++) {
        int twin = (f + 2) % FACINGS;
        word reached = at->reached[f];
        if (twin < facings && piece->facings[twin].first_alike == f)
            reached |= at->reached[twin];
        if (piece->facings[f].first_alike == f)
            unreached |= at->resting[f] & ~reached;
    }
    return unreached;
}

/* The locks on the cells of facing `first`, in whichever facing they were reached. */
KERNEL_INLINE word locks_alike(const compiled_piece *piece, int facings, int first,
                               const positions *at)
{
    word reached = at->reached[first];
    for (int f = first + 1; f < facings; f++)
        if (piece->facings[f].first_alike == first)
            reached |= at->reached[f];
    return reached & at->resting[first];
}

#endif
