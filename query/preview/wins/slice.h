/* A *slice* is the deals of a node that follow some known pieces.
 *
 * Its winning deals are a bit for each deal, in their order. For saves they are a byte for each,
 * with a bit for every piece that can be left over.
 */
#ifndef QUERY_PREVIEW_WINS_SLICE_H
#define QUERY_PREVIEW_WINS_SLICE_H

#include "query/preview/situation.h"

enum { KNOWN_BITS = 3 };

typedef struct {
    uint32_t deal;
    uint32_t known; /* KNOWN_BITS a piece, the first lowest */
    int to_go;      /* the known pieces and those of a deal */
} slice;

static inline int slice_known_count(const engine *game, slice of)
{
    return of.to_go - engine_deal(game, of.deal)->left;
}

/* A bit for each piece that can come first. */
static inline unsigned slice_first_pieces(const engine *game, slice of)
{
    return slice_known_count(game, of) ? 1u << of.known % (1 << KNOWN_BITS)
                                       : engine_deal(game, of.deal)->pieces;
}

/* The part that starts with `piece`, less that piece. Adds the number of its first deal to
 * `*first`. */
static inline slice slice_after(const engine *game, slice of, pc_piece piece, uint32_t *first)
{
    if (slice_known_count(game, of)) {
        of.known >>= KNOWN_BITS;
    } else {
        *first += engine_deal(game, of.deal)->first[piece];
        of.deal = engine_deal(game, of.deal)->next[piece];
    }
    of.to_go--;
    return of;
}

/* Tells apart the slices of a game with one number of pieces to go. */
static inline uint32_t slice_number(const engine *game, slice of)
{
    return of.deal << KNOWN_BITS * slice_known_count(game, of) | of.known;
}

static inline size_t slice_words(const engine *game, slice of)
{
    return engine_words(game, engine_deal(game, of.deal)->count);
}

#endif
