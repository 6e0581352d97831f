/* A stack on its way to a perfect clear of at most six rows, in one word. Cleared rows vanish. */
#ifndef QUERY_BLITZ_LOW_STACK_H
#define QUERY_BLITZ_LOW_STACK_H

#include "game/play/playfield.h"
#include "pcbase/blitz.h"

typedef struct {
    uint64_t cells;
    int rows; /* still to be cleared */
} low_stack;

static inline uint64_t low_rows(int rows)
{
    return (UINT64_C(1) << (PC_WIDTH * rows)) - 1;
}

static inline int low_to_go(low_stack stack)
{
    return (PC_WIDTH * stack.rows - __builtin_popcountll(stack.cells)) / 4;
}

static inline int low_height(uint64_t cells)
{
    return cells ? (63 - __builtin_clzll(cells)) / PC_WIDTH + 1 : 0;
}

/* The stack after a move that lies within its rows. */
static inline low_stack low_lock(low_stack stack, pc_move move)
{
    const piece_shape *shape = &piece_shapes[move.piece][move.facing];
    stack.cells |= shape->cells << (move.x - shape->centre_x + PC_WIDTH * pose_bottom(move));
    for (uint64_t full; (full = (uint64_t)board_full_rows(stack.cells)); stack.rows--) {
        uint64_t below = (full & -full) - 1;
        stack.cells = (stack.cells & below) | (stack.cells >> PC_WIDTH & ~below);
    }
    return stack;
}

/* The part of H that the cells decide. A T-slot counts only `with_t`, and a well `with_i`. */
double low_worth(low_stack stack, bool with_t, bool with_i, const pc_blitz_weights *weights);

/* The part of H that outlasts a perfect clear. */
static inline double held_worth(pc_piece held, const pc_blitz_weights *weights)
{
    return held == PC_T ? weights->held_t : held == PC_I ? weights->held_i : 0;
}

#endif
