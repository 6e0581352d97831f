/* The route finder: every place where a piece can lock, and the cheapest keys to each.
 *
 * It is plain on purpose: one piece, one key at a time, on the whole field. That makes it the
 * oracle for the bit-parallel kernel (mover.h).
 */
#ifndef GAME_PLAY_ROUTE_H
#define GAME_PLAY_ROUTE_H

#include "game/play/falling.h"

enum {
    SPINS = 3,
    ROUTE_POSES = SPINS * FACINGS * PC_FIELD_ROWS * PC_WIDTH,
    MAX_ROUTE_KEYS = 95, /* a longer route is not followed */
};

typedef struct {
    falling_piece piece;
    uint16_t previous;
    uint8_t pressed, keys;
    uint16_t heap_place;
} route_step;

/* One set of cells with one spin. */
typedef struct {
    pc_move move;  /* in canonical form (pose_canonical), with its spin */
    int32_t ticks; /* of the cheapest route, the hard drop included */
    uint16_t step; /* from which it is hard-dropped */
} route_lock;

/* About 200 kB; it needs no setting up and may be used again. */
typedef struct {
    int lock_count;
    route_lock locks[ROUTE_POSES];

    route_step steps[ROUTE_POSES];
    uint16_t heap[ROUTE_POSES];
    int heap_size;
    uint16_t step_at[ROUTE_POSES], lock_at[ROUTE_POSES]; /* by pose: an index + 1, or 0 */
    int step_count;
} route_finder;

typedef struct {
    int count;
    uint8_t keys[MAX_ROUTE_KEYS + 1]; /* the last is KEY_HARD_DROP; KEY_HOLD is never among them */
} route;

/* Lists the locks of a piece that starts as `start` (see falling_spawn), cheapest first. Of the
 * routes to a pose, only the earliest is carried on. */
void route_search(route_finder *finder, const handling *controls, const pc_field *field,
                  falling_piece start);

/* The same search, up to the lock with the cells and spin of `move`. NULL if there is none. */
const route_lock *route_search_for(route_finder *finder, const handling *controls,
                                   const pc_field *field, falling_piece start, pc_move move);

/* Lists the locks under solution-finder's rules: no gravity, the piece starts above `ceiling` rows
 * in any column and facing, and locks wholly under them. The field has no full rows. */
void route_search_under(route_finder *finder, const rule_set *rules, const pc_field *field,
                        pc_piece piece, int ceiling);

/* The last search's lock with the cells and spin of `move`, or NULL. */
const route_lock *route_find(const route_finder *finder, pc_move move);

/* Bit s is set if the last search locked on the cells of `move` with spin s. */
unsigned route_spins(const route_finder *finder, pc_move move);

route route_keys(const route_finder *finder, const route_lock *lock);

/* The fewest keys from the spawn pose to `move`, without gravity. False if there are none. */
bool route_untimed(route_finder *finder, const rule_set *rules, const pc_field *field, pc_move move,
                   route *keys);

#endif
