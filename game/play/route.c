#include "game/play/route.h"

#include <string.h>

enum { DONE = UINT16_MAX };

/* The centre is one of the piece's cells, so a pose that fits has it inside the field. */
static int pose_number(pc_move pose)
{
    return ((pose.spin * FACINGS + pose.facing) * PC_FIELD_ROWS + pose.y) * PC_WIDTH + pose.x;
}

/* The step's number breaks ties, which puts shifts and turns before drops. */
static bool sooner(const route_finder *finder, uint16_t a, uint16_t b)
{
    int32_t first = finder->steps[a].piece.ticks, second = finder->steps[b].piece.ticks;
    return first != second ? first < second : a < b;
}

static void heap_put(route_finder *finder, int place, uint16_t step)
{
    finder->heap[place] = step;
    finder->steps[step].heap_place = (uint16_t)place;
}

static void heap_raise(route_finder *finder, int place, uint16_t step)
{
    for (; place > 0 && sooner(finder, step, finder->heap[(place - 1) / 2]);
         place = (place - 1) / 2)
        heap_put(finder, place, finder->heap[(place - 1) / 2]);
    heap_put(finder, place, step);
}

static uint16_t heap_take(route_finder *finder)
{
    uint16_t first = finder->heap[0], last = finder->heap[--finder->heap_size];
    int place = 0;
    for (int child = 1; child < finder->heap_size; place = child, child = 2 * place + 1) {
        if (child + 1 < finder->heap_size &&
            sooner(finder, finder->heap[child + 1], finder->heap[child]))
            child++;
        if (sooner(finder, last, finder->heap[child]))
            break;
        heap_put(finder, place, finder->heap[child]);
    }
    heap_put(finder, place, last);
    finder->steps[first].heap_place = DONE;
    return first;
}

static void offer(route_finder *finder, route_step step)
{
    uint16_t *known = &finder->step_at[pose_number(step.piece.pose)];
    int place = finder->heap_size;
    if (*known) {
        const route_step *old = &finder->steps[*known - 1];
        if (old->heap_place == DONE || old->piece.ticks <= step.piece.ticks)
            return;
        place = old->heap_place;
    } else {
        *known = (uint16_t)++finder->step_count;
        finder->heap_size++;
    }
    finder->steps[*known - 1] = step;
    heap_raise(finder, place, (uint16_t)(*known - 1));
}

static void note_lock(route_finder *finder, const falling_piece *locked, uint16_t step, int ceiling)
{
    pc_move move = pose_canonical(locked->pose);
    uint16_t *known = &finder->lock_at[pose_number(move)];
    if (*known || pose_bottom(move) + piece_shapes[move.piece][move.facing].height > ceiling)
        return;
    finder->locks[finder->lock_count] = (route_lock){move, locked->ticks, step};
    *known = (uint16_t)++finder->lock_count;
}

static void begin(route_finder *finder)
{
    finder->lock_count = finder->step_count = finder->heap_size = 0;
    memset(finder->step_at, 0, sizeof finder->step_at);
    memset(finder->lock_at, 0, sizeof finder->lock_at);
}

/* The first lock found on a set of cells is final, so the search can end at `wanted`, if given. */
static void explore(route_finder *finder, const handling *controls, const pc_field *field,
                    int ceiling, const pc_move *wanted)
{
    const uint16_t *found = wanted ? &finder->lock_at[pose_number(pose_canonical(*wanted))] : NULL;
    while (finder->heap_size && !(found && *found)) {
        uint16_t from = heap_take(finder);
        route_step step = finder->steps[from];
        falling_piece waited = step.piece;
        for (int pressed = 0; pressed <= KEY_HARD_DROP; pressed++) {
            if (waited.ticks != step.piece.ticks + controls->ticks[pressed]) {
                waited = step.piece;
                falling_wait(controls, field, &waited, controls->ticks[pressed]);
            }
            falling_piece piece = waited;
            if (!falling_press(controls, field, &piece, (game_key)pressed))
                continue;
            if (pressed == KEY_HARD_DROP)
                note_lock(finder, &piece, from, ceiling);
            else if (step.keys < MAX_ROUTE_KEYS)
                offer(finder,
                      (route_step){piece, from, (uint8_t)pressed, (uint8_t)(step.keys + 1), 0});
        }
    }
}

void route_search(route_finder *finder, const handling *controls, const pc_field *field,
                  falling_piece start)
{
    begin(finder);
    offer(finder, (route_step){.piece = start});
    explore(finder, controls, field, PC_FIELD_ROWS, NULL);
}

static bool has_pose_number(pc_move move)
{
    return playfield_fits(&(pc_field){{0}}, move) && move.spin < SPINS;
}

const route_lock *route_search_for(route_finder *finder, const handling *controls,
                                   const pc_field *field, falling_piece start, pc_move move)
{
    if (!has_pose_number(move))
        return NULL;
    begin(finder);
    offer(finder, (route_step){.piece = start});
    explore(finder, controls, field, PC_FIELD_ROWS, &move);
    return route_find(finder, move);
}

void route_search_under(route_finder *finder, const rule_set *rules, const pc_field *field,
                        pc_piece piece, int ceiling)
{
    /* From higher than this, no turn and kick reaches under the ceiling. */
    int highest = ceiling + MAX_KICK_OFFSET + 3;
    begin(finder);
    for (int facing = 0; facing < FACINGS; facing++)
        for (int y = ceiling; y <= highest && y < PC_FIELD_ROWS; y++)
            for (int x = 0; x < PC_WIDTH; x++) {
                pc_move pose = {piece, (uint8_t)facing, (int8_t)x, (int8_t)y, PC_SPIN_NONE, false};
                if (pose_bottom(pose) >= ceiling && playfield_fits(field, pose))
                    offer(finder, (route_step){.piece = falling_at(pose)});
            }
    handling controls = handling_untimed(rules);
    explore(finder, &controls, field, ceiling, NULL);
}

const route_lock *route_find(const route_finder *finder, pc_move move)
{
    move = pose_canonical(move);
    if (!has_pose_number(move))
        return NULL;
    uint16_t known = finder->lock_at[pose_number(move)];
    return known && finder->locks[known - 1].move.piece == move.piece ? &finder->locks[known - 1]
                                                                      : NULL;
}

unsigned route_spins(const route_finder *finder, pc_move move)
{
    unsigned spins = 0;
    for (move.spin = 0; move.spin < SPINS; move.spin++)
        spins |= (unsigned)(route_find(finder, move) != NULL) << move.spin;
    return spins;
}

route route_keys(const route_finder *finder, const route_lock *lock)
{
    const route_step *step = &finder->steps[lock->step];
    route found = {.count = step->keys + 1};
    found.keys[step->keys] = KEY_HARD_DROP;
    for (; step->keys; step = &finder->steps[step->previous])
        found.keys[step->keys - 1] = step->pressed;
    return found;
}

bool route_untimed(route_finder *finder, const rule_set *rules, const pc_field *field, pc_move move,
                   route *keys)
{
    falling_piece start;
    if (!falling_spawn(field, move.piece, true, &start))
        return false;
    handling controls = handling_untimed(rules);
    const route_lock *lock = route_search_for(finder, &controls, field, start, move);
    if (lock)
        *keys = route_keys(finder, lock);
    return lock != NULL;
}
