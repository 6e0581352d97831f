/* The placement kernel's first half: flood fill by shifts, over any word type.
 *
 * The including file defines `word` (one board to a lane), `lane` (the type of one lane), LANES,
 * any_set(word) and all_if_set(word), and the lane accessors.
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

/* Bit b of the result is bit b + shift of `cells`. */
KERNEL_INLINE word seen_from(word cells, int shift)
{
    return shift >= 0 ? cells >> shift : cells << -shift;
}

KERNEL_INLINE word slide_and_fall(word reached, word free)
{
    word enters_rightward = free & ~(lane)LEFT_COLUMN;
    word enters_leftward = free & ~(lane)(LEFT_COLUMN << (PC_WIDTH - 1));
    word added;
    do {
        word before = reached;
        reached |= (reached << 1 & enters_rightward) | (reached >> 1 & enters_leftward);
        reached |= reached >> PC_WIDTH & free;
        reached |= (reached << 1 & enters_rightward) | (reached >> 1 & enters_leftward);
        added = reached ^ before;
    } while (any_set(added));
    return reached;
}

KERNEL_INLINE void apply_turn(const compiled_turn *turn, word sources, bool with_spins,
                              positions *at)
{
    word free = at->free[turn->to], arrived = {0};
    for (const compiled_kick *step = turn->kicks; step != turn->end; step++) {
        word fitting = sources & (lane)step->sources & seen_from(free, step->shift);
        word targets = seen_from(fitting, -step->shift);
        sources ^= fitting;
        arrived |= targets;
        if (with_spins && step->full_spin)
            at->turned_full[turn->to] |= targets;
    }
    at->reached[turn->to] |= arrived;
    if (with_spins)
        at->turned[turn->to] |= arrived;
}

KERNEL_INLINE void drop_straight(const mover *moves, const compiled_piece *piece, word board,
                                 positions *at)
{
    lane top_row = (lane)FULL_ROW << (PC_WIDTH * (moves->lines - 1));
    for (int f = 0; f < piece->facing_count; f++) {
        const compiled_facing *facing = &piece->facings[f];
        const int *shifts = facing->cell_shifts;
        word blocked =
            board >> shifts[0] | board >> shifts[1] | board >> shifts[2] | board >> shifts[3];
        word free = ~blocked & (lane)facing->between_walls;
        word reached = free & top_row;
        for (int y = 1; y < moves->lines; y++)
            reached |= reached >> PC_WIDTH & free;
        at->free[f] = free;
        at->resting[f] = free & ~(free << PC_WIDTH) & (lane)facing->under_ceiling;
        at->reached[f] = reached;
    }
}

/* Facings with the same cells lie two apart, but for the O, whose four are all alike. */
KERNEL_INLINE bool some_lock_unreached(const compiled_piece *piece, const positions *at)
{
    word unreached = {0};
    for (int f = 0; f < piece->facing_count; f++) {
        int twin = (f + 2) % FACINGS;
        word reached = at->reached[f];
        if (twin < piece->facing_count && piece->facings[twin].first_alike == f)
            reached |= at->reached[twin];
        if (piece->facings[f].first_alike == f)
            unreached |= at->resting[f] & ~reached;
    }
    return any_set(unreached);
}

/* Without spins it stops once every resting place is reached in some facing. */
KERNEL_INLINE void find_positions(const mover *moves, const compiled_piece *piece, word board,
                                  bool with_spins, positions *at)
{
    drop_straight(moves, piece, board, at);
    if (moves->hard_drop_only || (!with_spins && !some_lock_unreached(piece, at)))
        return;
    word nothing = {0};
    for (int f = 0; f < piece->facing_count; f++)
        for (int t = 0; t < piece->facings[f].entry_count; t++)
            apply_turn(&piece->facings[f].entries[t], ~nothing, with_spins, at);
    word tried[FACINGS] = {0};
    for (bool grew = true; grew && (with_spins || some_lock_unreached(piece, at));) {
        grew = false;
        for (int f = 0; f < piece->facing_count; f++) {
            if (!any_set(at->reached[f] ^ tried[f]))
                continue;
            grew = true;
            tried[f] = at->reached[f] = slide_and_fall(at->reached[f], at->free[f]);
            for (int t = 0; t < piece->facings[f].turn_count; t++)
                apply_turn(&piece->facings[f].turns[t], tried[f], with_spins, at);
        }
    }
}

KERNEL_INLINE void classify_spins(const mover *moves, word board, const positions *at, int facing,
                                  bitboard by_spin[PC_SPIN_FULL + 1])
{
    word filled[4];
    for (int i = 0; i < 4; i++) {
        const compiled_corner *corner = &moves->corners[facing][i];
        filled[i] = seen_from(board, corner->shift) | (lane)corner->outside;
    }
    word front = filled[0] & filled[1];
    word three =
        (front & (filled[2] | filled[3])) | ((filled[0] | filled[1]) & filled[2] & filled[3]);
    word reached = at->reached[facing], locks = reached & at->resting[facing];
    word unturned = reached >> PC_WIDTH | reached << 1 | reached >> 1;
    word full = front | at->turned_full[facing];
    word spun = locks & three & at->turned[facing];
    by_spin[PC_SPIN_NONE] = lane_of(locks & (unturned | ~three), 0);
    by_spin[PC_SPIN_MINI] = lane_of(spun & ~full, 0);
    by_spin[PC_SPIN_FULL] = lane_of(spun & full, 0);
}

static void kernel_locks(const mover *moves, bitboard cells, pc_piece piece, bool with_spins,
                         lock_sets *out)
{
    const compiled_piece *compiled = &moves->pieces[piece];
    word board = (word){0} | (lane)cells;
    *out = (lock_sets){0};
    if (with_spins && piece == PC_T) {
        positions at = {0};
        find_positions(moves, compiled, board, true, &at);
        for (int f = 0; f < compiled->facing_count; f++)
            classify_spins(moves, board, &at, f, out->by_spin[f]);
        return;
    }
    positions at;
    find_positions(moves, compiled, board, false, &at);
    for (int f = 0; f < compiled->facing_count; f++)
        out->by_spin[f][PC_SPIN_NONE] = lane_of(at.reached[f] & at.resting[f], 0);
}

#endif
