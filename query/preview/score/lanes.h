/* Vectors of points, each summed over the deals of a window (windows.h). Lanes have 16 bits where
 * that is sure to be enough, and are *wide*, with 64, elsewhere. */
#ifndef QUERY_PREVIEW_SCORE_LANES_H
#define QUERY_PREVIEW_SCORE_LANES_H

#include "query/preview/score/windows.h"

/* Signed, since every x86-64 can take the larger of two such vectors. */
typedef int16_t narrow_lane;
enum { MOST_NARROW = INT16_MAX };

typedef struct {
    void *first;
    bool wide;
} lanes;

static inline size_t lane_bytes(bool wide)
{
    return wide ? sizeof(uint64_t) : sizeof(narrow_lane);
}

static inline size_t whole_groups(size_t count)
{
    return (count + LANE_GROUP - 1) / LANE_GROUP * LANE_GROUP;
}

static inline lanes lanes_from(lanes all, size_t lane)
{
    return (lanes){(uint8_t *)all.first + lane * lane_bytes(all.wide), all.wide};
}

static inline uint64_t lane_get(lanes from, size_t lane)
{
    return from.wide ? ((uint64_t *)from.first)[lane] : (uint64_t)((narrow_lane *)from.first)[lane];
}

static inline void lane_set(lanes to, size_t lane, uint64_t value)
{
    if (to.wide)
        ((uint64_t *)to.first)[lane] = value;
    else
        ((narrow_lane *)to.first)[lane] = (narrow_lane)value;
}

/* The processor fetches the rest of a long vector by itself. */
static inline void lanes_prefetch(const uint8_t *first, size_t bytes)
{
    enum { LINE = 64, MOST_BYTES = 4 * LINE };
    for (size_t at = 0; first && at < min_size(bytes, MOST_BYTES); at += LINE)
        fetch_ahead(first + at);
}

static inline void raise_narrow(narrow_lane *restrict best, const narrow_lane *restrict later,
                                const windows *seen, uint64_t points)
{
    const uint32_t *restrict deals = seen->deals;
    for (size_t group = 0; group < seen->count; group += LANE_GROUP) {
        for (size_t i = 0; i < LANE_GROUP; i++) {
            uint16_t sum = (uint16_t)(later ? later[group + i] : 0);
            if (points)
                sum += (uint16_t)((uint32_t)points * (uint16_t)deals[group + i]);
            best[group + i] =
                (narrow_lane)sum > best[group + i] ? (narrow_lane)sum : best[group + i];
        }
    }
}

/* Raises each lane of `best` to that of `later` plus `points` for each of its deals; NULL stands
 * for zeros. It may spoil the lanes up to the end of the group. */
static inline void lanes_raise(lanes best, const void *later, const windows *seen, uint64_t points)
{
    if (best.wide) {
        for (size_t i = 0; i < seen->count; i++) {
            uint64_t sum = (later ? ((const uint64_t *)later)[i] : 0) + points * seen->deals[i];
            lane_set(best, i, max_size(sum, lane_get(best, i)));
        }
    } else if (!later) {
        raise_narrow(best.first, NULL, seen, points);
    } else if (!points) {
        raise_narrow(best.first, later, seen, 0);
    } else {
        raise_narrow(best.first, later, seen, points);
    }
}

/* Sums the lanes of the longer windows into those of `seen`. */
static inline void lanes_sum_reveals(lanes sums, lanes longer, const windows *seen)
{
    for (size_t lane = 0, from = 0; lane < seen->count; lane++) {
        uint64_t sum = 0;
        for (size_t end = from + seen->reveals[lane]; from < end; from++)
            sum += lane_get(longer, from);
        lane_set(sums, lane, sum);
    }
}

#endif
