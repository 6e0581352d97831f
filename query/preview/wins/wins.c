#include "query/preview/wins/wins.h"

#include "game/support/bit_runs.h"
#include "query/preview/wins/last_four.h"

enum {
    BATCH_BOARDS = MEMO_AT_ONCE,
    MOST_WAITING = 4 * BATCH_BOARDS,
    GUESS_BITS = 10,
    HOPEFUL_TO_GO = 6, /* from here up, a board costs enough to be worth sparing */
    HOPEFUL_GROWTH = 4,
};

/* Boards are solved in batches that share a slice, so that the placement kernel fills its lanes and
 * memory is fetched for many at once. One for each number of pieces to go. */
struct wins_scratch {
    size_t count;
    bitboard boards[BATCH_BOARDS];
    pc_piece helds[BATCH_BOARDS];
    win_key keys[BATCH_BOARDS];
    /* The boards of a request that wait for the batch, which has each only once. */
    size_t waiting_count;
    struct {
        uint16_t parent, place;
    } waiting[MOST_WAITING];
    uint8_t place_by_hash[1 << GUESS_BITS]; /* a guess */
    /* Those that the held pieces make, then those of one dealt piece. */
    successor next[2 * BATCH_BOARDS * MAX_PLACEMENTS];
    /* A board's worth for copying, the batch's winning deals, and room for the unions of a request
     * about these boards. */
    uint64_t words[];
};

/* Asks for the winning deals of some boards to be ORed into those of their parents. */
typedef struct {
    slice of;
    word_run wanted;
    uint64_t *unions;
    bool may_stop_early; /* once a parent wins every deal */
} request;

static win_memo *memo_of(engine *game, slice of)
{
    bool is_wide = engine_deal(game, of.deal)->left > game->slice_depth;
    return is_wide ? &game->wide_wins[of.to_go] : &game->wins[of.to_go];
}

/* The most words that a board's winning deals may take. */
static size_t room_at(const engine *game, int to_go)
{
    size_t words =
        max_size(win_memo_words(&game->wins[to_go]), win_memo_words(&game->wide_wins[to_go]));
    return max_size(words, 1);
}

static uint64_t *batch_words(const player *me, int to_go)
{
    return me->wins[to_go]->words + room_at(me->game, to_go);
}

/* NULL sets the player's status. */
static wins_scratch *scratch_for(player *me, int to_go)
{
    if (me->wins[to_go])
        return me->wins[to_go];
    size_t words = (1 + BATCH_BOARDS + PC_MAX_CHOICES) * room_at(me->game, to_go);
    wins_scratch *batch = player_scratch(me, sizeof *batch + words * sizeof(uint64_t));
    if (batch) {
        batch->count = batch->waiting_count = 0;
        memset(batch->place_by_hash, 0, sizeof batch->place_by_hash);
    }
    return me->wins[to_go] = batch;
}

/* Clears room for the unions of `parents` boards. False sets the player's status. */
static bool request_prepare(player *me, request *asked, size_t parents)
{
    int to_go = asked->of.to_go;
    if (!scratch_for(me, to_go))
        return false;
    asked->unions = batch_words(me, to_go) + BATCH_BOARDS * room_at(me->game, to_go);
    memset(asked->unions, 0, parents * asked->wanted.count * sizeof(uint64_t));
    return true;
}

static void unite(player *me, const request *asked, const successor *boards, size_t count);

/* Places `piece` on the batch's boards that hold one of `helds`. */
static size_t place_on(player *me, const wins_scratch *batch, unsigned helds, pc_piece piece,
                       successor *out)
{
    bitboard boards[BATCH_BOARDS];
    uint16_t parents[BATCH_BOARDS];
    pc_piece kept[BATCH_BOARDS];
    size_t count = 0;
    for (size_t i = 0; i < batch->count; i++) {
        boards[count] = batch->boards[i];
        parents[count] = (uint16_t)i;
        kept[count] = batch->helds[i];
        count += helds >> batch->helds[i] & 1;
    }
    return successors_make(me, (parent_list){count, boards, parents, kept}, piece, out);
}

static size_t place_held_pieces(player *me, wins_scratch *batch)
{
    unsigned helds = 0;
    for (size_t i = 0; i < batch->count; i++)
        helds |= 1u << batch->helds[i];
    size_t made = 0;
    for (; helds; helds &= helds - 1)
        made += place_on(me, batch, helds & -helds, __builtin_ctz(helds), batch->next + made);
    return made;
}

/* Finds and remembers the winning deals of the batch's boards. */
static void solve_batch(player *me, slice of)
{
    engine *game = me->game;
    wins_scratch *batch = me->wins[of.to_go];
    uint64_t *words = batch_words(me, of.to_go);
    size_t stride = win_memo_words(memo_of(game, of));
    memset(words, 0, batch->count * stride * sizeof *words);
    const alias_map *map = unpacked_map(game->unpacked, of.to_go - 1);
    size_t by_held = successors_sift(game, map, batch->next, place_held_pieces(me, batch));
    for (unsigned rest = slice_first_pieces(game, of); rest; rest &= rest - 1) {
        pc_piece piece = (pc_piece)__builtin_ctz(rest);
        uint32_t first = 0;
        request next = {.of = slice_after(game, of, piece, &first)};
        next.wanted.count = slice_words(game, next.of);
        if (!request_prepare(me, &next, batch->count))
            return;
        for (size_t i = 0; i < by_held; i++)
            batch->next[i].held = piece;
        size_t made = place_on(me, batch, ~(1u << piece), piece, batch->next + by_held);
        made = by_held + successors_sift(game, map, batch->next + by_held, made);
        /* Sorting mixes the two kinds, so no other piece may come after it. */
        next.may_stop_early = next.of.to_go >= HOPEFUL_TO_GO && rest == 1u << piece &&
                              made <= PC_MAX_CHOICES && player_is_hopeful(me);
        if (next.may_stop_early)
            successors_sort_smoothest_first(batch->next, made, game->lines);
        unite(me, &next, batch->next, made);
        for (size_t i = 0; i < batch->count; i++)
            or_at_bit(words + i * stride, first * game->deal_bits,
                      next.unions + i * next.wanted.count, next.wanted.count);
    }
    if (me->status == PC_OK)
        me->status = win_memo_put(memo_of(game, of), batch->keys, batch->count, words, &me->error);
}

static inline uint64_t *union_of(const request *asked, size_t parent)
{
    return asked->unions + parent * asked->wanted.count;
}

static inline void deliver(const request *asked, size_t parent, const uint64_t *words)
{
    uint64_t *target = union_of(asked, parent);
    for (size_t i = 0; i < asked->wanted.count; i++)
        target[i] |= words[i];
}

static inline void add_waiting(wins_scratch *batch, const successor *next, const win_key *key)
{
    uint64_t hash = verdict_hash((uint64_t)key->name ^ key->tag);
    uint8_t *place = &batch->place_by_hash[hash >> (64 - GUESS_BITS)];
    /* Written as if new, since a branch on that would be mispredicted. */
    size_t end = batch->count;
    batch->boards[end] = next->board;
    batch->helds[end] = next->held;
    batch->keys[end] = *key;
    size_t guess = min_size(*place, end);
    const win_key *there = &batch->keys[guess];
    size_t found = (there->name ^ key->name) | (there->tag ^ key->tag) ? end : guess;
    *place = (uint8_t)found;
    batch->count += found == end;
    batch->waiting[batch->waiting_count].parent = next->parent;
    batch->waiting[batch->waiting_count++].place = *place;
}

static void serve_waiting(player *me, const request *asked)
{
    int to_go = asked->of.to_go;
    solve_batch(me, asked->of);
    wins_scratch *batch = me->wins[to_go];
    const uint64_t *words = batch_words(me, to_go) + asked->wanted.first;
    size_t stride = win_memo_words(memo_of(me->game, asked->of));
    for (size_t i = 0; i < batch->waiting_count; i++)
        deliver(asked, batch->waiting[i].parent, words + batch->waiting[i].place * stride);
    batch->count = batch->waiting_count = 0;
}

/* False if the board has yet to be solved. */
static inline bool unite_at_once(const player *me, const request *asked, const successor *next,
                                 const win_key *key, bool is_known)
{
    const engine *game = me->game;
    int to_go = asked->of.to_go;
    size_t bits = engine_deal(game, asked->of.deal)->count * game->deal_bits;
    uint64_t *copy = me->wins[to_go]->words;
    if (engine_is_won(game, next->board, to_go)) {
        fill_bits(copy, bits);
        deliver(asked, next->parent, copy + asked->wanted.first);
        return true;
    }
    if (is_known && win_memo_get(memo_of(me->game, asked->of), *key, asked->wanted.first,
                                 asked->wanted.count, copy)) {
        deliver(asked, next->parent, copy);
        return true;
    }
    return asked->may_stop_early && count_bits(union_of(asked, next->parent), 0, bits) == bits;
}

static void unite_by_search(player *me, const request *asked, const successor *boards, size_t count)
{
    const engine *game = me->game;
    wins_scratch *batch = me->wins[asked->of.to_go];
    uint32_t number = slice_number(game, asked->of);
    size_t most = asked->may_stop_early ? FIRST_HOPEFUL_BOARDS : BATCH_BOARDS;
    for (const successor *end = boards + count; boards < end; boards += count) {
        count = min_size(MEMO_AT_ONCE, (size_t)(end - boards));
        win_key keys[MEMO_AT_ONCE];
        win_lead leads[MEMO_AT_ONCE];
        for (size_t i = 0; i < count; i++)
            keys[i] = (win_key){successor_name(&boards[i]), situation_tag(number, boards[i].held)};
        size_t lead_count = win_memo_leads(memo_of(me->game, asked->of), keys, count, leads);
        for (const win_lead *lead = leads; lead < leads + lead_count; lead++) {
            if (unite_at_once(me, asked, &boards[lead->place], &keys[lead->place], lead->is_known))
                continue;
            add_waiting(batch, &boards[lead->place], &keys[lead->place]);
            if (batch->count == most || batch->waiting_count == MOST_WAITING) {
                serve_waiting(me, asked);
                most = min_size(HOPEFUL_GROWTH * most, BATCH_BOARDS);
            }
        }
    }
    if (batch->count)
        serve_waiting(me, asked);
}

static void unite(player *me, const request *asked, const successor *boards, size_t count)
{
    const engine *game = me->game;
    if (asked->of.to_go == 0) {
        for (size_t i = 0; i < count; i++)
            asked->unions[boards[i].parent] |= game->deal_bits > 1 ? 1u << boards[i].held : 1;
    } else if (count && wins_are_stored(asked->of.to_go, boards)) {
        SIMD_PICK(last_four, game->instruction_set)
            ->unite(game, asked->of, boards, count, asked->unions);
    } else {
        unite_by_search(me, asked, boards, count);
    }
}

const uint64_t *wins_find(player *me, slice of, const successor *boards, size_t count,
                          word_run wanted)
{
    request asked = {.of = of, .wanted = wanted};
    if (!request_prepare(me, &asked, count))
        return NULL;
    unite(me, &asked, boards, count);
    return me->status == PC_OK ? asked.unions : NULL;
}
