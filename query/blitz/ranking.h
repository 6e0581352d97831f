/* Keeping the best of many states. */
#ifndef QUERY_BLITZ_RANKING_H
#define QUERY_BLITZ_RANKING_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    double rank;
    uint32_t number; /* distinct; the lower wins a tie */
} ranked;

/* Moves the best `keep` to the front, in no set order, and returns how many that is. */
size_t ranking_select(ranked *items, size_t count, size_t keep);

/* Best first. */
void ranking_sort(ranked *items, size_t count);

#endif
