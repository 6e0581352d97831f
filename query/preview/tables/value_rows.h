/* What the builder and the reader of a `values` table agree on.
 *
 * Every placement takes one piece from the bag, so (residue size - pieces to go) mod 7 never
 * changes in play. That number is a state's *phase*, and the seven phases are solved and stored
 * apart. A state with nothing held has yet to take the piece that fills the hold, so it belongs to
 * the phase of a residue one smaller.
 *
 * A *row* is one class's values in one phase: seven held pieces for each residue of the phase's
 * size, in ascending order, and then each residue one larger with nothing held.
 */
#ifndef QUERY_PREVIEW_TABLES_VALUE_ROWS_H
#define QUERY_PREVIEW_TABLES_VALUE_ROWS_H

#include "query/preview/merging/class_graph.h"

enum { VALUES_REVISION = 1, PHASES = PC_PIECES, MOST_BAGS_OF_A_SIZE = 35 };

typedef enum { VALUE_CHANCE, VALUE_SCORE, VALUE_KINDS } value_kind;

static inline int bags_of_size(int size)
{
    static const uint8_t counts[PC_PIECES + 1] = {0, 7, 21, 35, 35, 21, 7, 1};
    return counts[size];
}

static inline int size_before_dealing(int size)
{
    return size % PC_PIECES + 1;
}

/* The residue size of a phase's states with a piece held. */
static inline int phase_bag_size(int phase, int to_go)
{
    return (phase + to_go) % PHASES + 1;
}

static inline int state_phase(int to_go, pc_bag bag, pc_piece held)
{
    return (bag_size(bag) - 1 - (held == PC_NO_PIECE) - to_go + PHASES * PC_MAX_TO_GO) % PHASES;
}

static inline int row_length(int size)
{
    return bags_of_size(size) * PC_PIECES + bags_of_size(size_before_dealing(size));
}

/* Among the residues of its size. */
static inline int bag_rank(pc_bag bag)
{
    int rank = 0;
    for (int other = 1; other < bag; other++)
        rank += bag_size((pc_bag)other) == bag_size(bag);
    return rank;
}

static inline int row_place(pc_bag bag, pc_piece held)
{
    if (held != PC_NO_PIECE)
        return bag_rank(bag) * PC_PIECES + held;
    return bags_of_size((bag_size(bag) + PC_PIECES - 2) % PC_PIECES + 1) * PC_PIECES +
           bag_rank(bag);
}

/* A class's traits say which parts of a streak can change its score. */
enum { COMBO_MATTERS = 1, CHAIN_MATTERS = 2, STORED_STREAKS = 32 };

static inline uint32_t streak_that_matters(uint32_t streak, unsigned traits)
{
    return (traits & COMBO_MATTERS ? streak & ~1u : 0) | (traits & CHAIN_MATTERS ? streak & 1 : 0);
}

/* Which of a class's rows belongs to `streak`, given the set of streaks that have one. */
static inline uint32_t streak_row(uint32_t streaks, uint32_t streak)
{
    return (uint32_t)__builtin_popcount(streaks & ((1u << streak) - 1));
}

#endif
