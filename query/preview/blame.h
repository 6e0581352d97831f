/* Which revealed piece has lately hurt most after each visible queue. Trying it first refutes a bad
 * move soonest, and makes refutations meet the same deals again. It only orders the search, so
 * queues may share an entry and threads may lose each other's updates. */
#ifndef QUERY_PREVIEW_BLAME_H
#define QUERY_PREVIEW_BLAME_H

#include "query/preview/deals.h"

enum { BLAME_BITS = 9, BLAME_MEMORY = 8 };

typedef struct {
    _Atomic float share_lost[DEALT_KINDS];
} blame;

static inline size_t blame_place(uint32_t near, uint32_t first)
{
    return (near * UINT32_C(0x9e3779b1) + first) * UINT32_C(0x85ebca6b) >> (32 - BLAME_BITS);
}

static inline float blame_of(const blame *entry, int piece)
{
    return atomic_load_explicit(&entry->share_lost[piece], memory_order_relaxed);
}

/* `pieces` is not 0. */
static inline pc_piece blame_worst(const blame *entry, unsigned pieces)
{
    int worst = __builtin_ctz(pieces);
    for (unsigned rest = pieces & (pieces - 1); rest; rest &= rest - 1)
        if (blame_of(entry, __builtin_ctz(rest)) > blame_of(entry, worst))
            worst = __builtin_ctz(rest);
    return (pc_piece)worst;
}

static inline void blame_note(blame *entry, pc_piece piece, float share_lost)
{
    float old = blame_of(entry, piece);
    atomic_store_explicit(&entry->share_lost[piece], old + (share_lost - old) / BLAME_MEMORY,
                          memory_order_relaxed);
}

#endif
