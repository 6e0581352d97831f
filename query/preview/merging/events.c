#include "query/preview/merging/events.h"

#include "game/support/bytes.h"

uint32_t events_point_unit(const scoring *constants)
{
    /* Points rise evenly with the combo, so two combos speak for all. */
    uint32_t unit = 0;
    for (uint32_t streak = 0; streak <= streak_of(1, true); streak++) {
        for (unsigned event = 0; event < EVENT_COUNT; event++) {
            uint32_t after = streak;
            for (uint32_t rest = (uint32_t)event_points(constants, event, &after); rest > 0;) {
                uint32_t remainder = unit % rest;
                unit = rest;
                rest = remainder;
            }
        }
    }
    return unit ? unit : 1;
}

uint64_t events_most_points(const scoring *constants, int to_go, int lines, int32_t combo)
{
    /* No game beats the best quiet lock for every piece and the best clear for every line. */
    uint64_t most[2] = {0};
    for (unsigned event = 0; event < EVENT_COUNT; event++) {
        uint32_t streak = streak_of(combo + lines - 1, true);
        uint64_t points = (uint64_t)event_points(constants, event, &streak);
        int cleared = event_lines(event);
        if (cleared > 0)
            points = (points + (uint64_t)cleared - 1) / (uint64_t)cleared;
        most[cleared > 0] = max_size(most[cleared > 0], points);
    }
    return most[0] * (uint64_t)to_go + most[1] * (uint64_t)lines;
}
