#include "query/solve/last_pieces.h"

enum { CHECK_EVERY = 64 * OFFSPRING_PARENTS };

/* Only a piece of the hole's shape is worth a search. */
uint64_t last_piece_orders(const mover *moves, bitboard board)
{
    bitboard hole = board ^ board_full(mover_lines(moves));
    uint64_t outline = (uint64_t)(hole >> board_lowest_bit(hole));
    for (int piece = 0; piece < PC_PIECES; piece++) {
        bool alike = false;
        for (int facing = 0; facing < FACINGS; facing++) {
            uint64_t cells = piece_shapes[piece][facing].cells;
            alike |= outline * (cells & -cells) == cells;
        }
        placement places[MAX_PLACEMENTS];
        if (alike && mover_placements(moves, board, piece, false, places))
            return 1u << piece;
    }
    return 0;
}

pc_status last_pairs_solve(last_pairs *known, const mover *moves, offspring *next, job *work,
                           pc_error *error)
{
    TRY(ARRAY_REACH(known->orders, known->capacity, known->boards.count, work, error));
    while (known->solved < known->boards.count) {
        int count = (int)min_size(OFFSPRING_PARENTS, known->boards.count - known->solved);
        const bitboard *boards = key_set_key(&known->boards, known->solved, sizeof(bitboard));
        uint64_t *orders = known->orders + known->solved;
        memset(orders, 0, (size_t)count * sizeof *orders);
        for (int piece = 0; piece < PC_PIECES; piece++) {
            mover_offspring(moves, boards, count, piece, next);
            for (size_t i = 0; i < next->count; i++)
                orders[next->parents[i]] |= last_piece_orders(moves, next->boards[i]) << 8 * piece;
        }
        known->solved += (uint32_t)count;
        if (known->solved % CHECK_EVERY < (uint32_t)count)
            TRY(job_check(work, error));
    }
    return PC_OK;
}

void last_pairs_free(last_pairs *known)
{
    key_set_free(&known->boards);
    job_free(known->orders);
    *known = (last_pairs){0};
}
