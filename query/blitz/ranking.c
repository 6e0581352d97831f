#include "query/blitz/ranking.h"

#include <stdbool.h>
#include <stdlib.h>

static inline bool better(ranked a, ranked b)
{
    return (a.rank > b.rank) | ((a.rank == b.rank) & (a.number < b.number));
}

size_t ranking_select(ranked *items, size_t count, size_t keep)
{
    if (count <= keep)
        return count;
    for (size_t low = 0, high = count; low < keep && keep < high;) {
        size_t middle = low + (high - low) / 2, split = low;
        ranked pivot = items[middle];
        items[middle] = items[high - 1];
        for (size_t i = low; i + 1 < high; i++) {
            ranked item = items[i];
            items[i] = items[split];
            items[split] = item;
            split += better(item, pivot);
        }
        items[high - 1] = items[split];
        items[split] = pivot;
        if (split < keep)
            low = split + 1;
        else
            high = split;
    }
    return keep;
}

static int compare(const void *a, const void *b)
{
    const ranked *first = a, *second = b;
    return better(*second, *first) - better(*first, *second);
}

void ranking_sort(ranked *items, size_t count)
{
    if (count)
        qsort(items, count, sizeof *items, compare);
}
