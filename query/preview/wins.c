#include "query/preview/wins.h"

enum { MOST_SUCCESSORS = EXPAND_BOARDS * MAX_PLACEMENTS, MOST_WAITING = 2 * EXPAND_BOARDS };

/* Boards are solved in batches that share the hold and the deals, so that the placement kernel
 * fills its lanes and memory is fetched for many at once. One for each number of pieces to go. */
struct wins_scratch {
    bitboard boards[EXPAND_BOARDS];
    cache_key keys[EXPAND_BOARDS];
    successor by_current[MOST_SUCCESSORS], by_held[MOST_SUCCESSORS];
    uint64_t hashes[MOST_SUCCESSORS];
    /* The batch's winning deals, then those that start with one piece, then room for one board's.
     */
    uint64_t words[];
};

/* A request for the winning deals of some boards, and what to do with each answer. */
typedef struct {
    int to_go;
    pc_piece held;
    uint32_t deal;
    size_t first_word, word_count;
    uint64_t *unions;     /* if set, a board's words are ORed into its parent's */
    win_counts *counts;   /* otherwise they are counted */
    const deal_node *far; /* in these runs, */
    uint32_t first_deal;  /* from this bit of the words */
} request;

static size_t words_of(const deal_node *node)
{
    return ((size_t)node->count + 63) / 64;
}

static uint32_t count_bits(const uint64_t *words, uint32_t first, uint32_t count)
{
    uint32_t last = first + count - 1, found = 0;
    uint64_t word = words[first / 64] & UINT64_MAX << first % 64;
    for (uint32_t i = first / 64; i < last / 64; word = words[++i])
        found += __builtin_popcountll(word);
    return found + __builtin_popcountll(word << (63 - last % 64));
}

static void fill_bits(uint64_t *words, const deal_node *node)
{
    memset(words, 0xff, words_of(node) * sizeof *words);
    words[words_of(node) - 1] >>= -node->count % 64;
}

static void or_at_bit(uint64_t *target, uint32_t bit, const uint64_t *source, size_t words)
{
    target += bit / 64;
    for (size_t i = 0; i < words; i++) {
        target[i] |= source[i] << bit % 64;
        uint64_t carried = source[i] >> 1 >> (63 - bit % 64);
        if (carried)
            target[i + 1] |= carried;
    }
}

static inline void deliver(const engine *game, const request *asked, const successor *boards,
                           size_t which, const uint64_t *words)
{
    if (asked->unions) {
        uint64_t *target = asked->unions + boards[which].parent * asked->word_count;
        for (size_t i = 0; i < asked->word_count; i++)
            target[i] |= words[i];
        return;
    }
    uint32_t *counts = asked->counts[which].by_piece;
    asked->counts[which] = (win_counts){0};
    if (!asked->far->pieces)
        counts[PC_NO_PIECE] = count_bits(words, asked->first_deal, 1);
    for (unsigned rest = asked->far->pieces; rest; rest &= rest - 1) {
        int piece = __builtin_ctz(rest);
        counts[piece] = count_bits(words, asked->first_deal + asked->far->first[piece],
                                   engine_deal(game, asked->far->next[piece])->count);
    }
}

static wins_scratch *scratch_for(player *me, int to_go)
{
    size_t words = (2 * EXPAND_BOARDS + 1) * me->game->wins[to_go].value_words;
    if (!me->wins[to_go])
        me->wins[to_go] = player_scratch(me, sizeof(wins_scratch) + words * sizeof(uint64_t));
    return me->wins[to_go];
}

static void answer(player *me, const request *asked, const successor *boards, size_t count);

static void unite(player *me, const request *asked, const successor *boards, size_t count)
{
    if (asked->to_go > 0) {
        answer(me, asked, boards, count);
        return;
    }
    for (size_t i = 0; i < count; i++)
        asked->unions[boards[i].parent] = 1;
}

/* Finds and remembers the winning deals of the first `count` boards of the scratch space. */
static void solve_batch(player *me, const request *asked, int count)
{
    engine *game = me->game;
    int to_go = asked->to_go;
    wins_scratch *batch = me->wins[to_go];
    const deal_node *node = engine_deal(game, asked->deal);
    size_t stride = game->wins[to_go].value_words;
    memset(batch->words, 0, count * stride * sizeof(uint64_t));
    size_t by_held = successors_of(me, batch->boards, count, asked->held, batch->by_held);
    for (unsigned rest = node->pieces; rest; rest &= rest - 1) {
        pc_piece piece = (pc_piece)__builtin_ctz(rest);
        request next = {.to_go = to_go - 1,
                        .held = asked->held,
                        .deal = node->next[piece],
                        .word_count = words_of(engine_deal(game, node->next[piece])),
                        .unions = batch->words + EXPAND_BOARDS * stride};
        memset(next.unions, 0, count * next.word_count * sizeof(uint64_t));
        if (piece != asked->held) {
            size_t made = successors_of(me, batch->boards, count, piece, batch->by_current);
            unite(me, &next, batch->by_current, made);
        }
        next.held = piece;
        unite(me, &next, batch->by_held, by_held);
        for (int i = 0; i < count; i++)
            or_at_bit(batch->words + i * stride, node->first[piece],
                      next.unions + i * next.word_count, next.word_count);
    }
    for (int i = 0; i < count; i++)
        player_remember(me, &game->wins[to_go], &batch->keys[i], batch->words + i * stride);
}

/* The boards of a request that the cache did not have. */
typedef struct {
    int batched, count;
    uint32_t boards[MOST_WAITING];
    uint8_t places[MOST_WAITING]; /* in the batch, which has each only once */
} waiting_list;

static void add_waiting(waiting_list *waiting, wins_scratch *batch, const successor *boards,
                        size_t which, const cache_key *key)
{
    int place = 0;
    while (place < waiting->batched && (batch->keys[place].words[0] != key->words[0] ||
                                        batch->keys[place].words[1] != key->words[1]))
        place++;
    if (place == waiting->batched) {
        batch->boards[place] = boards[which].board;
        batch->keys[waiting->batched++] = *key;
    }
    waiting->boards[waiting->count] = (uint32_t)which;
    waiting->places[waiting->count++] = (uint8_t)place;
}

static void serve_waiting(player *me, const request *asked, const successor *boards,
                          waiting_list *waiting)
{
    solve_batch(me, asked, waiting->batched);
    size_t stride = me->game->wins[asked->to_go].value_words;
    const uint64_t *words = me->wins[asked->to_go]->words + asked->first_word;
    for (int i = 0; i < waiting->count; i++)
        deliver(me->game, asked, boards, waiting->boards[i], words + waiting->places[i] * stride);
    waiting->batched = waiting->count = 0;
}

static void answer(player *me, const request *asked, const successor *boards, size_t count)
{
    const engine *game = me->game;
    const cache *known = &game->wins[asked->to_go];
    wins_scratch *batch = count ? scratch_for(me, asked->to_go) : NULL;
    if (!batch)
        return;
    uint64_t *words = batch->words + (size_t)2 * EXPAND_BOARDS * known->value_words;
    uint32_t tag = situation_tag(asked->deal, asked->held);
    for (size_t i = 0; i < count; i++) {
        bitboard name = boards[i].alias ? boards[i].alias : boards[i].board;
        batch->hashes[i] = cache_key_of(name, tag, 0).hash;
        cache_prefetch(known, batch->hashes[i]);
    }
    waiting_list waiting;
    waiting.batched = waiting.count = 0;
    for (size_t i = 0; i < count; i++) {
        bitboard name = boards[i].alias ? boards[i].alias : boards[i].board;
        cache_key key = {{(uint64_t)name, (uint64_t)(name >> 64)}, batch->hashes[i], tag};
        if (engine_is_won(game, boards[i].board, asked->to_go)) {
            fill_bits(words, engine_deal(game, asked->deal));
            deliver(game, asked, boards, i, words + asked->first_word);
        } else if (cache_get(known, &key, asked->first_word, asked->word_count, words)) {
            deliver(game, asked, boards, i, words);
        } else {
            add_waiting(&waiting, batch, boards, i, &key);
            if (waiting.batched == EXPAND_BOARDS || waiting.count == MOST_WAITING)
                serve_waiting(me, asked, boards, &waiting);
        }
    }
    if (waiting.count)
        serve_waiting(me, asked, boards, &waiting);
}

void wins_count(player *me, const situation *at, const successor *boards, size_t count,
                win_counts *counts)
{
    const engine *game = me->game;
    situation filled = *at;
    /* For a player who knows the deal, an empty hold is as good as one with the next piece. */
    if (filled.held == PC_NO_PIECE && !game->avoid_hold)
        filled.held = situation_take(game, &filled);
    const deal_node *far = engine_deal(game, at->far);
    request asked = {.to_go = at->to_go,
                     .held = filled.held,
                     .deal = filled.near,
                     .first_word = filled.first / 64,
                     .word_count = (filled.first % 64 + far->count + 63) / 64,
                     .counts = counts,
                     .far = far,
                     .first_deal = filled.first % 64};
    answer(me, &asked, boards, count);
}
