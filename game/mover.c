#include <string.h>

#include "game/kernel/compiled.h"

int mover_lines(const mover *moves)
{
    return moves->lines;
}

const char *mover_instruction_set(const mover *moves)
{
    return simd_name(moves->instruction_set);
}

int mover_placements(const mover *moves, bitboard board, pc_piece piece, bool with_spins,
                     placement out[MAX_PLACEMENTS])
{
    lock_sets locks;
    moves->for_one->locks(moves, board, piece, with_spins, &locks);
    bitboard listed[FACINGS] = {0};
    int count = 0;
    for (int facing = 0; facing < moves->pieces[piece].facing_count; facing++) {
        const piece_shape *shape = &piece_shapes[piece][facing];
        const bitboard *by_spin = locks.by_spin[facing];
        bitboard spun = by_spin[PC_SPIN_MINI] | by_spin[PC_SPIN_FULL];
        bitboard corners = (by_spin[PC_SPIN_NONE] | spun) & ~listed[shape->first_alike];
        listed[shape->first_alike] |= corners;
        for (; corners; corners &= corners - 1) {
            int corner = board_lowest_bit(corners);
            unsigned spins = spun ? 0 : 1 << PC_SPIN_NONE;
            for (int spin = PC_SPIN_NONE; spun && spin <= PC_SPIN_FULL; spin++)
                spins |= (unsigned)(by_spin[spin] >> corner & 1) << spin;
            out[count++] = (placement){(bitboard)shape->cells << corner, (uint8_t)facing,
                                       (uint8_t)corner, (uint8_t)spins};
        }
    }
    return count;
}

pc_move placement_move(bitboard board, pc_piece piece, const placement *placed)
{
    const piece_shape *shape = &piece_shapes[piece][placed->facing];
    int row = placed->corner / PC_WIDTH - board_cleared_rows(board);
    return (pc_move){.piece = piece,
                     .facing = placed->facing,
                     .x = (int8_t)(placed->corner % PC_WIDTH + shape->centre_x),
                     .y = (int8_t)(row + shape->centre_y),
                     .spin = (uint8_t)(31 - __builtin_clz(placed->spins | 1u))};
}

static bool pays_to_batch(const mover *moves, int count)
{
    return moves->for_many && count > 1;
}

void mover_offspring(const mover *moves, const bitboard *boards, int count, pc_piece piece,
                     offspring *out)
{
    if (pays_to_batch(moves, count)) {
        out->count =
            moves->for_many->expand(moves, boards, count, piece, out->boards, out->parents);
        return;
    }
    out->count = 0;
    for (int i = 0; i < count; i++) {
        size_t made = moves->for_one->expand(moves, boards[i], piece, out->boards + out->count);
        memset(out->parents + out->count, i, made);
        out->count += made;
    }
}

/* Starts a counting sort: where each of `count` parents' boards end, and then the total. */
static void find_ends(const uint8_t *parents, size_t made, int count, uint16_t *ends)
{
    memset(ends, 0, (size_t)(count + 1) * sizeof *ends);
    for (size_t i = 0; i < made; i++)
        ends[parents[i]]++;
    for (int i = 0, sum = 0; i <= count; i++) {
        sum += ends[i];
        ends[i] = (uint16_t)sum;
    }
}

void offspring_by_parent(const offspring *next, int count, uint16_t *places)
{
    uint16_t ends[OFFSPRING_PARENTS + 1];
    find_ends(next->parents, next->count, count, ends);
    for (size_t i = next->count; i--;)
        places[--ends[next->parents[i]]] = (uint16_t)i;
}

void mover_expand(const mover *moves, const bitboard *boards, int count, pc_piece piece,
                  expansion *out)
{
    if (!pays_to_batch(moves, count)) {
        out->first[0] = 0;
        for (int i = 0; i < count; i++)
            out->first[i + 1] =
                (uint16_t)(out->first[i] + moves->for_one->expand(moves, boards[i], piece,
                                                                  out->boards + out->first[i]));
        return;
    }
    uint8_t parents[EXPAND_BOARDS * MAX_PLACEMENTS / 2];
    /* Half the rows give under half the placements, so the upper half is free to sort from. */
    bitboard *mixed = out->boards + sizeof parents;
    size_t made = moves->for_many->expand(moves, boards, count, piece, mixed, parents);
    find_ends(parents, made, count, out->first);
    while (made--)
        out->boards[--out->first[parents[made]]] = mixed[made];
}
