#include "query/preview/tables/value_search.h"

#include "game/support/array.h"

#include <assert.h>

enum { FIRST_SLOTS = 1024, FIRST_WORDS = 4096, CHECK_EVERY = 1 << 14 };

typedef struct {
    uint64_t solved, points;
} sums;

typedef struct {
    uint64_t key; /* 0: free */
    sums value;   /* for a class's own key, `solved` is where it lies in the arena */
} memo_slot;

/* A class as read; its edges follow it in the arena. */
typedef struct {
    stored_rows rows;
    uint32_t first[PC_PIECES + 1];
} class_head;

enum { HEAD_WORDS = sizeof(class_head) / sizeof(uint32_t) };

/* After a failure every value is 0 and the recursion unwinds. */
typedef struct {
    class_source source;
    const scoring *constants;
    uint32_t point_unit;
    job *work;
    pc_status status;
    pc_error *error;
    memo_slot *slots;
    size_t slot_count, slots_used;
    uint32_t *arena;
    size_t arena_words, arena_used;
} search;

static memo_slot *slot_for(const search *at, uint64_t key)
{
    size_t slot = (size_t)(key * UINT64_C(0x9e3779b97f4a7c15) >> 32) & (at->slot_count - 1);
    while (at->slots[slot].key && at->slots[slot].key != key)
        slot = (slot + 1) & (at->slot_count - 1);
    return &at->slots[slot];
}

static pc_status grow_memo(search *at)
{
    memo_slot *old = at->slots;
    size_t old_count = at->slot_count;
    size_t count = old ? old_count * 4 : FIRST_SLOTS;
    memo_slot *slots = job_alloc(at->work, count, sizeof *slots, at->error);
    if (!slots)
        return PC_ERR_MEMORY;
    at->slots = slots;
    at->slot_count = count;
    for (size_t i = 0; old && i < old_count; i++)
        if (old[i].key)
            *slot_for(at, old[i].key) = old[i];
    job_free(old);
    return PC_OK;
}

static void remember(search *at, uint64_t key, sums value)
{
    if (at->status == PC_OK && ++at->slots_used % CHECK_EVERY == 0)
        at->status = job_check(at->work, at->error);
    if (at->status == PC_OK && at->slots_used * 2 > at->slot_count)
        at->status = grow_memo(at);
    if (at->status == PC_OK)
        *slot_for(at, key) = (memo_slot){key, value};
}

static uint64_t class_key(blind_state state)
{
    return state.to_go * (UINT64_C(1) << CLASS_BITS) + state.number;
}

static uint64_t state_key(blind_state state)
{
    uint64_t rest = ((uint64_t)state.streak << 3 | state.held) << 7 | state.bag;
    return rest << 32 | class_key(state);
}

static pc_status append_class(search *at, blind_state state)
{
    size_t words = max_size(at->arena_used + HEAD_WORDS + MOST_CLASS_EDGES, FIRST_WORDS);
    TRY(ARRAY_REACH(at->arena, at->arena_words, words - 1, at->work, at->error));
    class_head head = {0};
    class_edge *edges = at->arena + at->arena_used + HEAD_WORDS;
    uint32_t count;
    if (at->source.file) {
        TRY(value_file_class(at->source.file, state.to_go, state.number, &head.rows, edges, &count,
                             at->error));
    } else {
        const class_layer *layer = &at->source.live->layers[state.to_go];
        count = layer->first[state.number + 1] - layer->first[state.number];
        memcpy(edges, layer->edges + layer->first[state.number], count * sizeof *edges);
    }
    for (uint32_t i = 0; i < count; i++) {
        pc_piece piece = edge_piece(edges[i]);
        head.first[piece + 1]++;
        bool is_searched = !head.rows.streaks && (bag_has(state.bag, piece) || piece == state.held);
        if (at->source.file && is_searched)
            value_file_prefetch(at->source.file, state.to_go - 1, edge_child(edges[i]));
    }
    for (int piece = 0; piece < PC_PIECES; piece++)
        head.first[piece + 1] += head.first[piece];
    memcpy(at->arena + at->arena_used, &head, sizeof head);
    at->arena_used += HEAD_WORDS + count;
    return PC_OK;
}

/* The arena moves as it grows, so a class is held by its offset. */
typedef struct {
    class_head head;
    size_t edges;
} loaded_class;

static bool load_class(search *at, blind_state state, loaded_class *loaded)
{
    const memo_slot *known = slot_for(at, class_key(state));
    size_t offset = known->key ? known->value.solved : at->arena_used;
    if (!known->key) {
        at->status = append_class(at, state);
        remember(at, class_key(state), (sums){.solved = offset});
    }
    if (at->status != PC_OK)
        return false;
    assert(at->arena);
    memcpy(&loaded->head, at->arena + offset, sizeof loaded->head);
    loaded->edges = offset + HEAD_WORDS;
    return true;
}

static bool has_row(stored_rows rows, uint32_t streak)
{
    streak = streak_that_matters(streak, rows.traits);
    return streak < STORED_STREAKS && rows.streaks >> streak & 1;
}

static sums read_stored(search *at, stored_rows rows, blind_state state)
{
    value_address address = {VALUE_CHANCE, rows.record, 0, state.to_go, state.bag, state.held};
    uint32_t solved = 0;
    uint32_t points = 0;
    at->status = value_file_read(at->source.file, address, &solved, at->error);
    address.kind = VALUE_SCORE;
    address.row = streak_row(rows.streaks, streak_that_matters(state.streak, rows.traits));
    if (at->status == PC_OK)
        at->status = value_file_read(at->source.file, address, &points, at->error);
    return (sums){solved, (uint64_t)points * at->point_unit};
}

static sums greater_of_each(sums a, sums b)
{
    return (sums){a.solved > b.solved ? a.solved : b.solved,
                  a.points > b.points ? a.points : b.points};
}

static void add_sums(sums *total, sums part)
{
    total->solved += part.solved;
    total->points += part.points;
}

static sums state_value(search *at, blind_state state);

/* Which moves to try: those that clear lines or not, and only until one has `enough` points. */
typedef struct {
    bool clearing, quiet;
    uint64_t enough;
} move_filter;

#define ALL_MOVES ((move_filter){true, true, UINT64_MAX})

/* The best placement of `piece`. `after` has the bag and the hold that then remain. */
static sums best_placement(search *at, const loaded_class *from, pc_piece piece, blind_state after,
                           move_filter tried)
{
    sums best = {0};
    uint32_t i = from->head.first[piece], end = from->head.first[piece + 1];
    if (i == end)
        return best;
    uint32_t streak = after.streak;
    after.to_go--;
    uint64_t deals = bag_deal_count(after.bag, after.to_go + (after.held == PC_NO_PIECE));
    for (; i < end && best.points < tried.enough; i++) {
        class_edge edge = at->arena[from->edges + i];
        if (!(event_lines(edge_event(edge)) ? tried.clearing : tried.quiet))
            continue;
        after.number = edge_child(edge);
        after.streak = streak;
        int32_t points = event_points(at->constants, edge_event(edge), &after.streak);
        sums value = after.to_go ? state_value(at, after) : (sums){.solved = deals};
        value.points += (uint64_t)points * deals;
        best = greater_of_each(best, value);
    }
    return best;
}

/* Holding `current` into an empty hold reveals a piece, which must be placed. */
static sums value_of_first_hold(search *at, const loaded_class *from, pc_piece current,
                                blind_state state)
{
    blind_state after = state;
    after.held = current;
    sums total = {0};
    for (unsigned left = state.bag; left; left &= left - 1) {
        pc_piece revealed = (pc_piece)__builtin_ctz(left);
        after.bag = bag_deal(state.bag, revealed);
        add_sums(&total, best_placement(at, from, revealed, after, ALL_MOVES));
    }
    return total;
}

/* Once `current` is dealt. A hold into the empty hold counts as clearing, since it may be. */
static sums best_move(search *at, const loaded_class *from, pc_piece current, blind_state state,
                      move_filter tried)
{
    state.bag = bag_deal(state.bag, current);
    sums best = best_placement(at, from, current, state, tried);
    pc_piece held = state.held;
    if (held == current || best.points >= tried.enough)
        return best;
    if (held == PC_NO_PIECE)
        return tried.clearing ? greater_of_each(best, value_of_first_hold(at, from, current, state))
                              : best;
    state.held = current;
    return greater_of_each(best, best_placement(at, from, held, state, tried));
}

static sums sum_over_deals(search *at, const loaded_class *from, blind_state state)
{
    sums total = {0};
    for (unsigned left = state.bag; left; left &= left - 1)
        add_sums(&total, best_move(at, from, (pc_piece)__builtin_ctz(left), state, ALL_MOVES));
    return total;
}

/* A class is stored because it is slow to search, but only for the combos that play can bring to
 * it. Another combo changes the points only where a clear at once is the best move. */
static sums value_with_combo(search *at, const loaded_class *from, blind_state state,
                             blind_state without)
{
    const move_filter clears = {.clearing = true, .enough = UINT64_MAX};
    sums value = read_stored(at, from->head.rows, without);
    for (unsigned left = state.bag; left; left &= left - 1) {
        pc_piece current = (pc_piece)__builtin_ctz(left);
        uint64_t raised = best_move(at, from, current, state, clears).points;
        uint64_t plain = best_move(at, from, current, without, clears).points;
        if (raised == plain)
            continue;
        move_filter others = {.quiet = true, .enough = max_size(raised, plain)};
        uint64_t quiet = best_move(at, from, current, without, others).points;
        value.points += max_size(raised, quiet) - max_size(plain, quiet);
    }
    return value;
}

static sums state_value(search *at, blind_state state)
{
    const memo_slot *known = slot_for(at, state_key(state));
    if (known->key)
        return known->value;
    loaded_class from;
    if (at->status != PC_OK || !load_class(at, state, &from))
        return (sums){0};
    blind_state without_combo = state;
    without_combo.streak %= 2;
    sums value = has_row(from.head.rows, state.streak) ? read_stored(at, from.head.rows, state)
                 : has_row(from.head.rows, without_combo.streak)
                     ? value_with_combo(at, &from, state, without_combo)
                     : sum_over_deals(at, &from, state);
    remember(at, state_key(state), value);
    return value;
}

pc_status value_search(class_source source, const scoring *constants, blind_state state, job *work,
                       pc_blind_value *value, pc_error *error)
{
    search at = {.source = source, .constants = constants, .work = work, .error = error};
    if (source.file)
        TRY(value_file_unit(source.file->file, &at.point_unit, error));
    TRY(grow_memo(&at));
    sums found = state_value(&at, state);
    value->solved = found.solved;
    value->points = found.points;
    job_free(at.slots);
    job_free(at.arena);
    return at.status;
}
