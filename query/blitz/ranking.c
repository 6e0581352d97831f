#include "query/blitz/ranking.h"

#include <stdbool.h>

static inline bool better(ranked a, ranked b)
{
    return (a.rank > b.rank) | ((a.rank == b.rank) & (a.number < b.number));
}

/* Moves those better than the middle item before it, and returns its place. */
static size_t partition(ranked *items, size_t count)
{
    size_t split = 0;
    ranked pivot = items[count / 2];
    items[count / 2] = items[count - 1];
    for (size_t i = 0; i + 1 < count; i++) {
        ranked item = items[i];
        items[i] = items[split];
        items[split] = item;
        split += better(item, pivot);
    }
    items[count - 1] = items[split];
    items[split] = pivot;
    return split;
}

size_t ranking_select(ranked *items, size_t count, size_t keep)
{
    if (count <= keep)
        return count;
    for (size_t low = 0, high = count; low < keep && keep < high;) {
        size_t split = low + partition(items + low, high - low);
        if (split < keep)
            low = split + 1;
        else
            high = split;
    }
    return keep;
}

void ranking_sort(ranked *items, size_t count)
{
    while (count > 1) {
        size_t split = partition(items, count), after = count - split - 1;
        /* The shorter side recurses, so that the stack stays shallow. */
        if (split < after) {
            ranking_sort(items, split);
            items += split + 1;
            count = after;
        } else {
            ranking_sort(items + split + 1, after);
            count = split;
        }
    }
}
