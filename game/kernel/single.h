/* The kernel for one board at a time. The including file first includes scalar_word.h. */
#ifndef GAME_KERNEL_SINGLE_H
#define GAME_KERNEL_SINGLE_H

#include "game/kernel/placed.h"
#include "game/kernel/seams.h"

/* Follows drop_straight. Without spins it stops once every resting place is reached in some facing.
 */
KERNEL_INLINE void flood(const mover *moves, const compiled_piece *piece, bool with_spins,
                         positions *at)
{
    int facings = piece->facing_count;
    if (moves->hard_drop_only || (!with_spins && !unreached_locks(piece, facings, at)))
        return;
    turn_from_above(piece, facings, with_spins, at);
    word tried[FACINGS] = {0};
    for (bool grew = true; grew && (with_spins || unreached_locks(piece, facings, at));) {
        grew = false;
        for (int f = 0; f < facings; f++) {
            if (at->reached[f] == tried[f])
                continue;
            grew = true;
            do {
                tried[f] = at->reached[f];
                at->reached[f] = slide(tried[f], at->free[f]);
            } while (at->reached[f] != tried[f]);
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
        filled[i] = corner->shift >= 0 ? board >> corner->shift : board << -corner->shift;
        filled[i] |= (lane)corner->outside;
    }
    word front = filled[0] & filled[1];
    word three =
        (front & (filled[2] | filled[3])) | ((filled[0] | filled[1]) & filled[2] & filled[3]);
    word reached = at->reached[facing], locks = reached & at->resting[facing];
    word unturned = reached >> PC_WIDTH | reached << 1 | reached >> 1;
    word full = front | at->turned_full[facing];
    word spun = locks & three & at->turned[facing];
    by_spin[PC_SPIN_NONE] = locks & (unturned | ~three);
    by_spin[PC_SPIN_MINI] = spun & ~full;
    by_spin[PC_SPIN_FULL] = spun & full;
}

static void find_locks(const mover *moves, bitboard cells, pc_piece piece, bool with_spins,
                       lock_sets *out)
{
    const compiled_piece *compiled = &moves->pieces[piece];
    word board = (word)cells;
    *out = (lock_sets){0};
    if (with_spins && piece == PC_T) {
        positions at = {0};
        drop_straight(compiled, FACINGS, moves->lines, board, &at);
        flood(moves, compiled, true, &at);
        for (int f = 0; f < FACINGS; f++)
            classify_spins(moves, board, &at, f, out->by_spin[f]);
        return;
    }
    positions at;
    drop_straight(compiled, compiled->facing_count, moves->lines, board, &at);
    flood(moves, compiled, false, &at);
    for (int f = 0; f < compiled->facing_count; f++)
        out->by_spin[f][PC_SPIN_NONE] = at.reached[f] & at.resting[f];
}

KERNEL_INLINE size_t expand_within(const mover *moves, int lines, word board,
                                   const compiled_piece *piece, bitboard *out)
{
    int facings = piece->facing_count;
    positions at;
    drop_straight(piece, facings, lines, board, &at);
    drop_uneven_places(piece, facings, lines, board, &at);
    flood(moves, piece, false, &at);
    size_t made = 0;
    for (int f = 0; f < facings; f++)
        if (piece->facings[f].first_alike == f)
            for (word locks = locks_alike(piece, facings, f, &at); locks; locks &= locks - 1)
                out[made++] = settled(board | piece_at(&piece->facings[f], locks & -locks));
    return made;
}

static size_t expand_one(const mover *moves, bitboard board, pc_piece piece, bitboard *out)
{
    /* A constant height unrolls the loops over rows. */
    if (sizeof(word) < sizeof board && moves->lines == 4)
        return expand_within(moves, 4, (word)board, &moves->pieces[piece], out);
    return expand_within(moves, moves->lines, (word)board, &moves->pieces[piece], out);
}

#endif
