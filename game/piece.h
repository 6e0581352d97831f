/* The seven pieces, their shapes, and the bag that deals them. */
#ifndef GAME_PIECE_H
#define GAME_PIECE_H

#include "pcbase/core.h"

enum { FACINGS = 4 };

static inline char piece_letter(pc_piece piece)
{
    return "IJLOSTZ-"[piece];
}

static inline pc_piece mirrored_piece(pc_piece piece)
{
    static const pc_piece images[] = {PC_I, PC_L, PC_J, PC_O, PC_Z, PC_T, PC_S, PC_NO_PIECE};
    return images[piece];
}

/* Either case; PC_NO_PIECE for anything else. */
pc_piece piece_from_letter(int letter);

/* A piece in one facing, inside its bounding box. */
typedef struct {
    uint64_t cells; /* bit x + 10y, with the box's lower left corner at (0, 0) */
    int8_t width, height;
    int8_t centre_x, centre_y; /* from the corner */
    uint8_t first_alike;       /* the lowest facing with the same cells */
} piece_shape;

extern const piece_shape piece_shapes[PC_PIECES][FACINGS];

/* What is left after dealing `piece`: never empty, as the next bag then starts. */
static inline pc_bag bag_deal(pc_bag bag, pc_piece piece)
{
    pc_bag left = bag & ~(1u << piece);
    return left ? left : PC_FULL_BAG;
}

/* Callers of the library may give 0 for a fresh bag. */
static inline pc_bag bag_or_fresh(pc_bag bag)
{
    return bag ? bag : PC_FULL_BAG;
}

static inline bool bag_has(pc_bag bag, pc_piece piece)
{
    return bag >> piece & 1;
}

static inline int bag_size(pc_bag bag)
{
    return __builtin_popcount(bag);
}

/* The ways to deal `count` pieces from `bag` (not 0) and then fresh bags. Exact up to 31. */
static inline uint64_t bag_deal_count(pc_bag bag, int count)
{
    uint64_t deals = 1;
    for (int left = bag_size(bag); count > 0; count--, left = left > 1 ? left - 1 : PC_PIECES)
        deals *= (uint64_t)left;
    return deals;
}

/* The bag before `piece` was dealt, or 0 if `piece` cannot have left `bag`. */
static inline pc_bag bag_before(pc_bag bag, pc_piece piece)
{
    pc_bag left = bag == PC_FULL_BAG ? 0 : bag;
    return bag_has(left, piece) ? 0 : (pc_bag)(left | 1u << piece);
}

#endif
