#include "query/solve/last_pieces.h"

#include <stdlib.h>

/* With two to go, the eight empty cells have at most this many places for one piece. */
enum { MOST_LAST_PLACEMENTS = 70 };

static pc_status solve_batch(last_pieces *known, const mover *moves, int to_go, int count,
                             job *work, pc_error *error)
{
    last_layer *layer = &known->layers[to_go - 1];
    const bitboard *boards = key_set_key(&layer->boards, layer->solved, sizeof(bitboard));
    uint64_t *orders = layer->orders + layer->solved;
    memset(orders, 0, (size_t)count * sizeof *orders);
    for (int piece = 0; piece < PC_PIECES; piece++) {
        const expansion *next = layer->next;
        mover_expand(moves, boards, count, piece, layer->next);
        if (to_go == 1) {
            for (int i = 0; i < count; i++)
                orders[i] |= (uint64_t)(next->first[i] != next->first[i + 1]) << piece;
            continue;
        }
        uint32_t numbers[EXPAND_BOARDS * MOST_LAST_PLACEMENTS];
        uint8_t owners[EXPAND_BOARDS * MOST_LAST_PLACEMENTS];
        size_t made = next->first[count];
        TRY(last_pieces_solve(known, moves, 1, next->boards, made, numbers, work, error));
        expansion_owners(next, count, owners);
        for (size_t i = 0; i < made; i++)
            orders[owners[i]] |= last_pieces_orders(known, 1, numbers[i]) << 8 * piece;
    }
    layer->solved += (uint32_t)count;
    return PC_OK;
}

pc_status last_pieces_solve(last_pieces *known, const mover *moves, int to_go,
                            const bitboard *boards, size_t count, uint32_t *numbers, job *work,
                            pc_error *error)
{
    last_layer *layer = &known->layers[to_go - 1];
    for (size_t i = 0; i < count; i++)
        TRY(key_set_add(&layer->boards, &boards[i], sizeof(bitboard), &numbers[i], work, error));
    /* Not zeroed, so that a small search touches only the pages that it uses. */
    if (!layer->next && !(layer->next = malloc(sizeof *layer->next)))
        return FAIL_MEMORY(error);
    TRY(ARRAY_REACH(layer->orders, layer->capacity, layer->boards.count, work, error));
    while (layer->solved < layer->boards.count) {
        int batch = (int)min_size(EXPAND_BOARDS, layer->boards.count - layer->solved);
        TRY(solve_batch(known, moves, to_go, batch, work, error));
    }
    return PC_OK;
}

void last_pieces_free(last_pieces *known)
{
    for (size_t i = 0; i < COUNT_OF(known->layers); i++) {
        key_set_free(&known->layers[i].boards);
        job_free(known->layers[i].orders);
        free(known->layers[i].next);
    }
    *known = (last_pieces){0};
}
