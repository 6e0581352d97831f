/* The boards that play can reach with some deals, and the locks between them. */
#ifndef QUERY_PREVIEW_SCORE_LISTING_H
#define QUERY_PREVIEW_SCORE_LISTING_H

#include "game/support/key_set.h"
#include "query/preview/engine.h"
#include "query/preview/merging/class_layer.h"

/* Sets of pieces have a bit for each. */
typedef struct {
    bitboard root;
    int to_go;
    unsigned helds;                   /* on the root; none without hold */
    unsigned dealt[PC_MAX_TO_GO + 1]; /* the pieces that can be current with so many to go */
} play_outline;

/* Board i has edges[first[i] .. first[i + 1]), whose children are boards of the layer below. */
typedef struct {
    key_set boards;
    uint8_t *helds; /* the pieces that can be in hold on each */
    uint32_t *first;
    class_edge *edges;
    size_t helds_capacity, edge_capacity;
    bool all_finishable; /* otherwise some may have no perfect clear */
} listed_layer;

/* Uses all of the engine's threads. The layers start as {0}; free them whether or not it succeeds.
 */
pc_status list_play(engine *game, const play_outline *outline, listed_layer *layers,
                    pc_error *error);
void listed_layer_free(listed_layer *layer);

static inline bitboard listed_board(const listed_layer *layer, uint32_t number)
{
    bitboard board;
    memcpy(&board, key_set_key(&layer->boards, number, sizeof board), sizeof board);
    return board;
}

#endif
