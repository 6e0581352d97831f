/* The placement kernel's second half: from lock positions to the next boards. See reach.h. */
#ifndef GAME_KERNEL_EXPAND_H
#define GAME_KERNEL_EXPAND_H

#include "game/kernel/reach.h"

KERNEL_INLINE word full_rows(word board)
{
    word pairs = board & board >> 1;
    word fours = pairs & pairs >> 2;
    return fours & fours >> 4 & pairs >> 8 & (lane)LEFT_COLUMN;
}

KERNEL_INLINE word sink_rows(word board, word rows)
{
    while (any_set(rows)) {
        word lowest = rows & -rows;
        word through = ((lowest << PC_WIDTH) - 1) & all_if_set(lowest);
        board = (board & ~through) | ((board << PC_WIDTH | FULL_ROW) & through);
        rows ^= lowest;
    }
    return board;
}

/* Bit x becomes the parity of bits 0 to x, within the lowest row. */
KERNEL_INLINE word running_parity(word row)
{
    row ^= row << 1;
    row ^= row << 2;
    row ^= row << 4;
    return row ^ row << 8;
}

/* Non-zero where board_may_clear fails. Counts the empty cells of each column, then of all columns
 * up to it, modulo four in two bit planes. */
KERNEL_INLINE word uneven_walls(word board, int lines)
{
    word empty = ~board, joined = empty & empty >> 1;
    word ones = empty, twos = {0}, open_seams = joined;
    for (int y = 1; y < lines; y++) {
        empty >>= PC_WIDTH;
        joined >>= PC_WIDTH;
        twos ^= ones & empty;
        ones ^= empty;
        open_seams |= joined;
    }
    word sum_ones = running_parity(ones);
    word sum_twos = running_parity(twos ^ (ones & ~sum_ones));
    return (sum_ones | sum_twos) & ~open_seams & (FULL_ROW >> 1);
}

/* Writes one word of next boards for each step, with 0 in the lanes that have none. */
KERNEL_INLINE int next_boards(const mover *moves, const compiled_piece *piece, word board,
                              int lines, word steps[MAX_PLACEMENTS])
{
    positions at;
    find_positions(moves, piece, board, false, &at);
    for (int f = 0; f < piece->facing_count; f++)
        at.reached[piece->facings[f].first_alike] |= at.reached[f];
    word cleared = full_rows(board);
    int count = 0;
    for (int f = 0; f < piece->facing_count; f++) {
        if (piece->facings[f].first_alike != f)
            continue;
        const int *shifts = piece->facings[f].cell_shifts;
        for (word locks = at.reached[f] & at.resting[f]; any_set(locks); locks &= locks - 1) {
            word corner = locks & -locks;
            word next = board | corner << shifts[0] | corner << shifts[1] | corner << shifts[2] |
                        corner << shifts[3];
            steps[count++] = next & all_if_set(corner) & ~all_if_set(uneven_walls(next, lines));
        }
    }
    for (int i = 0; i < count; i++)
        steps[i] = sink_rows(steps[i], full_rows(steps[i]) & ~cleared);
    return count;
}

static void kernel_expand(const mover *moves, const bitboard *boards, int count, pc_piece piece,
                          expansion *out)
{
    const compiled_piece *compiled = &moves->pieces[piece];
    size_t made = 0;
    for (int first = 0; first < count; first += LANES) {
        int used = count - first < LANES ? count - first : LANES;
        word board = {0}, steps[MAX_PLACEMENTS];
        for (int i = 0; i < LANES; i++)
            set_lane(&board, i, (lane)boards[first + (i < used ? i : 0)]);
        /* A constant height unrolls the column sums of the full tables. */
        int step_count = moves->lines == 4
                             ? next_boards(moves, compiled, board, 4, steps)
                             : next_boards(moves, compiled, board, moves->lines, steps);
        for (int i = 0; i < used; i++) {
            out->first[first + i] = (uint16_t)made;
            for (int step = 0; step < step_count; step++) {
                lane next = lane_of(steps[step], i);
                out->boards[made] = next;
                made += next != 0;
            }
        }
    }
    out->first[count] = (uint16_t)made;
}

#endif
