#include "query/preview/score/ledger.h"

#include "query/preview/pages.h"
#include "query/preview/score/lanes.h"

/* An empty hold is taken as one that has the current piece. Either way there are the same two
 * pieces to choose from, but holding into it reveals another before the second is placed. */
typedef enum { HOLD_FREE, HOLD_EMPTY, HOLD_SPENT } hold_state;

/* Before a piece is revealed. */
typedef struct {
    windows *seen;
    uint32_t class, streak;
    pc_piece held;
    uint8_t hold;
} state;

typedef struct {
    uint64_t key; /* 0: free */
    void *lanes;
} memo_slot;

/* For the lanes of the longer windows, until they are summed. */
typedef struct {
    uint8_t *bytes;
    size_t capacity;
} unsummed_room;

struct ledger {
    player *me;
    const class_layer *layers;
    uint32_t unit;               /* lanes count points in these */
    bool wide[PC_MAX_TO_GO + 2]; /* by the number of pieces hidden */
    window_book book;
    arena memory;
    memo_slot *slots;
    size_t slot_count, slots_used;
    unsummed_room unsummed[PC_MAX_TO_GO + 1][2];
};

enum { FIRST_SLOTS = 256, STATES_BETWEEN_CHECKS = 1024 };

ledger *ledger_new(player *me, const play_graph *graph, int32_t combo)
{
    const engine *game = me->game;
    ledger *values = job_alloc(game->work, 1, sizeof *values, &me->error);
    memo_slot *slots = job_alloc(game->work, FIRST_SLOTS, sizeof *slots, &me->error);
    if (!values || !slots) {
        job_free(values);
        job_free(slots);
        me->status = PC_ERR_MEMORY;
        return NULL;
    }
    *values = (ledger){.me = me,
                       .layers = graph->classes.layers,
                       .unit = game->point_unit,
                       .slots = slots,
                       .slot_count = FIRST_SLOTS};
    uint64_t most = events_most_points(&game->points, graph->classes.to_go, game->lines, combo);
    for (size_t hidden = 0; hidden < COUNT_OF(values->wide); hidden++)
        values->wide[hidden] = most / values->unit * game->deals.most_deals[hidden] > MOST_NARROW;
    return values;
}

void ledger_free(ledger *values)
{
    if (!values)
        return;
    window_book_free(&values->book);
    arena_free(&values->memory);
    job_free(values->slots);
    for (size_t i = 0; i < COUNT_OF(values->unsummed); i++)
        for (size_t spent = 0; spent < 2; spent++)
            job_free(values->unsummed[i][spent].bytes);
    job_free(values);
}

void ledger_turn_to(ledger *values, const situation *at)
{
    window_book_turn_to(&values->book, values->me->game, at);
    arena_empty(&values->memory);
    if (values->slots_used)
        memset(values->slots, 0, values->slot_count * sizeof *values->slots);
    values->slots_used = 0;
}

/* Windows tell the pieces to go. Of the combos with one number to go, only that which has run since
 * the start can be long. */
static uint64_t key_of(state at)
{
    enum { STREAK_BITS = 6, LONG_STREAK = (1 << STREAK_BITS) - 2 };
    uint64_t streak = at.streak < LONG_STREAK ? at.streak : LONG_STREAK + at.streak % 2;
    uint64_t rest = ((uint64_t)(at.seen->number + 1) << STREAK_BITS | streak) << 5;
    return (rest | (uint64_t)at.hold << 3 | at.held) << CLASS_BITS | at.class;
}

static memo_slot *home_of(const ledger *values, uint64_t key)
{
    return &values->slots[board_hash(key) & (values->slot_count - 1)];
}

static memo_slot *slot_of(const ledger *values, uint64_t key)
{
    memo_slot *slot = home_of(values, key);
    while (slot->key && slot->key != key)
        slot = slot + 1 < values->slots + values->slot_count ? slot + 1 : values->slots;
    return slot;
}

static pc_status remember(ledger *values, uint64_t key, void *found, pc_error *error)
{
    *slot_of(values, key) = (memo_slot){key, found};
    if (++values->slots_used % STATES_BETWEEN_CHECKS == 0)
        TRY(job_check(values->me->game->work, error));
    if (values->slots_used < values->slot_count / 2)
        return PC_OK;
    memo_slot *old = values->slots, *end = old + values->slot_count;
    memo_slot *grown =
        job_alloc(values->me->game->work, values->slot_count, 2 * sizeof *old, error);
    if (!grown)
        return PC_ERR_MEMORY;
    touch_pages(grown, 2 * values->slot_count * sizeof *grown);
    values->slots = grown;
    values->slot_count *= 2;
    for (const memo_slot *slot = old; slot < end; slot++)
        if (slot->key)
            *slot_of(values, slot->key) = *slot;
    job_free(old);
    return PC_OK;
}

static void *value_of(ledger *values, state at, int to_go);

/* Raises `best` to the value of each placement of `piece`. `after` has the windows and the hold
 * that follow, and the class and streak of before. */
static void try_piece(ledger *values, lanes best, pc_piece piece, state after, int to_go)
{
    const class_layer *layer = &values->layers[to_go];
    const class_edge *edge = layer->edges + layer->first[after.class];
    const class_edge *end = layer->edges + layer->first[after.class + 1];
    while (edge < end && edge_piece(*edge) < piece)
        edge++;
    state next[MAX_PLACEMENTS];
    uint32_t points[MAX_PLACEMENTS];
    size_t count = 0;
    if (!after.seen->hidden && after.hold == HOLD_EMPTY)
        after.hold = HOLD_FREE;
    for (; edge < end && edge_piece(*edge) == piece; edge++, count++) {
        next[count] = after;
        next[count].class = edge_child(*edge);
        points[count] = (uint32_t)event_points(&values->me->game->points, edge_event(*edge),
                                               &next[count].streak);
        __builtin_prefetch(home_of(values, key_of(next[count])));
        __builtin_prefetch(&layer[-1].first[next[count].class]);
    }
    const void *later[MAX_PLACEMENTS];
    for (size_t i = 0; i < count; i++) {
        later[i] = value_of(values, next[i], to_go - 1);
        lanes_prefetch(later[i], after.seen->count * lane_bytes(best.wide));
    }
    for (size_t i = 0; i < count; i++)
        lanes_raise(best, later[i], after.seen, points[i] / values->unit);
}

/* The value for each of the longer windows, once the piece is revealed and the best move made. */
static void try_moves(ledger *values, lanes best, state at, int to_go)
{
    lanes part = best;
    for (unsigned rest = at.seen->pieces; rest; rest &= rest - 1) {
        pc_piece current = (pc_piece)__builtin_ctz(rest);
        state after = at;
        after.seen = windows_after(&values->book, values->me, at.seen, current);
        if (!after.seen)
            return;
        after.hold = at.hold == HOLD_EMPTY ? HOLD_EMPTY : HOLD_FREE;
        memset(part.first, 0, whole_groups(after.seen->count) * lane_bytes(part.wide));
        if (at.hold != HOLD_EMPTY)
            try_piece(values, part, current, after, to_go);
        after.held = current;
        if (at.hold == HOLD_EMPTY || (at.hold == HOLD_FREE && at.held != current))
            try_piece(values, part, at.held, after, to_go);
        part = lanes_from(part, after.seen->count);
    }
    if (at.hold == HOLD_EMPTY) {
        at.hold = HOLD_SPENT;
        at.seen = at.seen->longer;
        lanes_raise(best, value_of(values, at, to_go), at.seen, 0);
    }
}

static size_t room_for(const ledger *values, const windows *seen)
{
    return (seen->count + LANE_GROUP) * lane_bytes(values->wide[seen->hidden]);
}

static void find_value(ledger *values, lanes found, state at, int to_go)
{
    player *me = values->me;
    if (!at.seen->hidden) {
        try_moves(values, found, at, to_go);
        return;
    }
    const windows *longer = windows_longer(&values->book, me, at.seen);
    /* An empty hold asks for a spent one with as many to go, while it uses its own room. */
    unsummed_room *room = &values->unsummed[to_go][at.hold == HOLD_SPENT];
    if (longer)
        me->status = ARRAY_REACH(room->bytes, room->capacity, room_for(values, longer),
                                 me->game->work, &me->error);
    if (!longer || me->status != PC_OK)
        return;
    lanes best = {room->bytes, values->wide[longer->hidden]};
    try_moves(values, best, at, to_go);
    lanes_sum_reveals(found, best, at.seen);
}

/* The lanes of `at.seen`; NULL if they are all 0, or if the player must stop. */
static void *value_of(ledger *values, state at, int to_go)
{
    player *me = values->me;
    const uint32_t *first = values->layers[to_go].first;
    if (first[at.class] == first[at.class + 1])
        return NULL;
    uint64_t key = key_of(at);
    const memo_slot *known = slot_of(values, key);
    if (known->key)
        return known->lanes;
    if (me->status != PC_OK)
        return NULL;
    void *found = arena_take(&values->memory, me, room_for(values, at.seen));
    if (found)
        find_value(values, (lanes){found, values->wide[at.seen->hidden]}, at, to_go);
    if (me->status == PC_OK)
        me->status = remember(values, key, found, &me->error);
    return me->status == PC_OK ? found : NULL;
}

gain ledger_points(ledger *values, const situation *after, uint32_t class)
{
    const engine *game = values->me->game;
    situation rest = *after;
    state at = {.class = class,
                .streak = streak_of(after->combo, after->back_to_back),
                .held = after->held,
                .hold = after->hold_spent ? HOLD_SPENT : HOLD_FREE};
    if (at.held == PC_NO_PIECE && !game->avoid_hold) {
        at.held = situation_take(game, &rest);
        at.hold = engine_deal(game, rest.far)->left ? HOLD_EMPTY : HOLD_FREE;
    }
    int length = engine_deal(game, rest.near)->left - engine_deal(game, rest.far)->left;
    at.seen = windows_of(&values->book, values->me, rest.near, length);
    void *found = at.seen ? value_of(values, at, after->to_go) : NULL;
    gain sum = 0;
    for (size_t lane = 0; found && lane < at.seen->count; lane++)
        sum += lane_get((lanes){found, values->wide[at.seen->hidden]}, lane);
    return sum * values->unit;
}
