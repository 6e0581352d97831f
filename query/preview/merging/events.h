/* An *event* is what a lock scores for; event 0 is a plain lock that clears nothing. What it scores
 * also depends on the *streak*: 2 x combo + back-to-back. */
#ifndef QUERY_PREVIEW_MERGING_EVENTS_H
#define QUERY_PREVIEW_MERGING_EVENTS_H

#include "game/board.h"
#include "game/play/scoring.h"

enum { EVENT_BITS = 5, EVENT_COUNT = 30 };

/* Of the lock that turns one settled board into the other. */
static inline unsigned event_between(bitboard before, bitboard after, int spin)
{
    int cleared = board_cleared_rows(after), lines = cleared - board_cleared_rows(before);
    return (unsigned)(lines * 3 + spin) * 2 + (after == board_full(cleared));
}

static inline int event_lines(unsigned event)
{
    return (int)event / 6;
}

static inline int event_spin(unsigned event)
{
    return (int)event / 2 % 3;
}

static inline bool event_is_all_clear(unsigned event)
{
    return event & 1;
}

static inline uint32_t streak_of(int32_t combo, bool back_to_back)
{
    return (uint32_t)combo * 2 + back_to_back;
}

/* The event's points; moves the streak on. */
static inline int32_t event_points(const scoring *constants, unsigned event, uint32_t *streak)
{
    score_state state = {.combo = (int32_t)(*streak / 2), .back_to_back = (int32_t)(*streak & 1)};
    int32_t points = scoring_base(constants, &state, event_lines(event), event_spin(event),
                                  event_is_all_clear(event));
    *streak = streak_of(state.combo, state.back_to_back > 0);
    return points;
}

/* The largest number that divides every event's points. */
uint32_t events_point_unit(const scoring *constants);

/* No game of so many pieces and lines that starts at this combo scores more. */
uint64_t events_most_points(const scoring *constants, int to_go, int lines, int32_t combo);

#endif
