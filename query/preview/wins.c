#include "query/preview/wins.h"

#include "query/preview/last_four.h"

enum { MOST_SUCCESSORS = EXPAND_BOARDS * MAX_PLACEMENTS, MOST_WAITING = 4 * EXPAND_BOARDS };

/* Boards are solved in batches that share a slice, so that the placement kernel fills its lanes and
 * memory is fetched for many at once. One for each number of pieces to go. */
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
    slice of;
    size_t first_word, word_count;
    uint64_t *unions;    /* if set, a board's words are ORed into its parent's */
    win_bounds *bounds;  /* otherwise what they gain is summed */
    uint32_t far;        /* over this node's deals, */
    uint32_t first_deal; /* which start at this one of those words */
} request;

static gain gain_of_leftovers(const engine *game, uint32_t deal, const uint8_t *leftovers)
{
    const deal_node *node = engine_deal(game, deal);
    if (!node->pieces)
        return engine_best_reward(game, deal, *leftovers);
    gain sum = 0;
    for (unsigned rest = node->pieces; rest; rest &= rest - 1) {
        int piece = __builtin_ctz(rest);
        sum += gain_of_leftovers(game, node->next[piece], leftovers + node->first[piece]);
    }
    return sum;
}

static gain gain_of_run(const engine *game, uint32_t deal, const uint64_t *words, size_t first)
{
    uint32_t bits = count_bits(words, first * game->deal_bits,
                               engine_deal(game, deal)->count * game->deal_bits);
    return bits && game->deal_bits > 1
               ? gain_of_leftovers(game, deal, (const uint8_t *)words + first)
               : bits;
}

static void sum_gains(const engine *game, const request *asked, const uint64_t *words,
                      win_bounds *bounds)
{
    const deal_node *far = engine_deal(game, asked->far);
    bounds->in_all = bounds->by_piece[PC_NO_PIECE] =
        far->pieces ? 0 : gain_of_run(game, asked->far, words, asked->first_deal);
    for (unsigned rest = far->pieces; rest; rest &= rest - 1) {
        int piece = __builtin_ctz(rest);
        bounds->by_piece[piece] =
            gain_of_run(game, far->next[piece], words, asked->first_deal + far->first[piece]);
        bounds->in_all += bounds->by_piece[piece];
    }
}

static inline void deliver(const engine *game, const request *asked, const successor *boards,
                           size_t which, const uint64_t *words)
{
    if (!asked->unions) {
        sum_gains(game, asked, words, &asked->bounds[which]);
        return;
    }
    uint64_t *target = asked->unions + boards[which].parent * asked->word_count;
    for (size_t i = 0; i < asked->word_count; i++)
        target[i] |= words[i];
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
    if (asked->of.to_go > 0) {
        answer(me, asked, boards, count);
        return;
    }
    for (size_t i = 0; i < count; i++)
        asked->unions[boards[i].parent] |= me->game->deal_bits > 1 ? 1u << asked->of.held : 1;
}

/* Finds and remembers the winning deals of the first `count` boards of the scratch space. */
static void solve_batch(player *me, slice of, int count)
{
    engine *game = me->game;
    wins_scratch *batch = me->wins[of.to_go];
    size_t stride = game->wins[of.to_go].value_words;
    memset(batch->words, 0, count * stride * sizeof(uint64_t));
    size_t by_held = successors_of(me, batch->boards, count, of.to_go, of.held, batch->by_held);
    for (unsigned rest = slice_first_pieces(game, of); rest; rest &= rest - 1) {
        pc_piece piece = (pc_piece)__builtin_ctz(rest);
        uint32_t first = 0;
        request next = {.of = slice_after(game, of, piece, &first),
                        .unions = batch->words + EXPAND_BOARDS * stride};
        next.word_count = slice_words(game, next.of);
        memset(next.unions, 0, count * next.word_count * sizeof(uint64_t));
        if (piece != of.held) {
            size_t made =
                successors_of(me, batch->boards, count, of.to_go, piece, batch->by_current);
            unite(me, &next, batch->by_current, made);
        }
        next.of.held = piece;
        unite(me, &next, batch->by_held, by_held);
        for (int i = 0; i < count; i++)
            or_at_bit(batch->words + i * stride, first * game->deal_bits,
                      next.unions + i * next.word_count, next.word_count);
    }
    for (int i = 0; i < count; i++)
        player_remember(me, &game->wins[of.to_go], &batch->keys[i], batch->words + i * stride);
}

/* The boards of a request that the cache did not have. */
typedef struct {
    int batched, count;
    uint32_t boards[MOST_WAITING];
    uint8_t places[MOST_WAITING]; /* in the batch, which has each only once */
    uint8_t place_by_hash[256];   /* a guess */
} waiting_list;

static void add_waiting(waiting_list *waiting, wins_scratch *batch, const successor *boards,
                        size_t which, const cache_key *key)
{
    uint8_t *place = &waiting->place_by_hash[key->hash >> 48 & UINT8_MAX];
    if (*place >= waiting->batched || batch->keys[*place].words[0] != key->words[0] ||
        batch->keys[*place].words[1] != key->words[1]) {
        *place = (uint8_t)waiting->batched++;
        batch->boards[*place] = boards[which].board;
        batch->keys[*place] = *key;
    }
    waiting->boards[waiting->count] = (uint32_t)which;
    waiting->places[waiting->count++] = *place;
}

static void serve_waiting(player *me, const request *asked, const successor *boards,
                          waiting_list *waiting)
{
    solve_batch(me, asked->of, waiting->batched);
    size_t stride = me->game->wins[asked->of.to_go].value_words;
    const uint64_t *words = me->wins[asked->of.to_go]->words + asked->first_word;
    for (int i = 0; i < waiting->count; i++)
        deliver(me->game, asked, boards, waiting->boards[i], words + waiting->places[i] * stride);
    waiting->batched = waiting->count = 0;
}

static void answer_by_search(player *me, const request *asked, const successor *boards,
                             size_t count, uint64_t *words)
{
    const engine *game = me->game;
    const cache *known = &game->wins[asked->of.to_go];
    wins_scratch *batch = me->wins[asked->of.to_go];
    uint32_t tag = slice_tag(game, asked->of);
    for (size_t i = 0; i < count; i++) {
        batch->hashes[i] = cache_key_of(successor_name(&boards[i]), tag, 0).hash;
        cache_prefetch(known, batch->hashes[i]);
    }
    waiting_list waiting = {0};
    for (size_t i = 0; i < count; i++) {
        bitboard name = successor_name(&boards[i]);
        cache_key key = {{(uint64_t)name, (uint64_t)(name >> 64)}, batch->hashes[i], tag};
        if (engine_is_won(game, boards[i].board, asked->of.to_go)) {
            fill_bits(words, engine_deal(game, asked->of.deal)->count * game->deal_bits);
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

/* Boards that are asked about together were made together, so all have aliases or none. */
static bool has_orders(slice of, const successor *boards)
{
    return of.to_go == CLASS_ORDERS_TO_GO && boards->alias;
}

/* The orders of boards with one parent are united first, and turned into deals once. */
static void answer_from_orders(const engine *game, const request *asked, const successor *boards,
                               size_t count, uint64_t *words)
{
    const class_orders *stored = classes_map(game->classes, CLASS_ORDERS_TO_GO)->orders;
    last_four plan;
    last_four_plan(game, asked->of, &plan);
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(&stored[boards[i].alias]);
    for (size_t i = 0; i < count; i++)
        class_orders_prefetch(&stored[boards[i].alias], plan.wanted);
    order_words orders;
    orders.present = 0;
    for (size_t i = 0; i < count; i++) {
        class_orders_add(&stored[boards[i].alias], plan.wanted, &orders);
        if (!asked->unions) {
            memset(words, 0, slice_words(game, asked->of) * sizeof *words);
            last_four_wins(&plan, &orders, words);
            sum_gains(game, asked, words + asked->first_word, &asked->bounds[i]);
        } else if (i + 1 < count && boards[i + 1].parent == boards[i].parent) {
            continue;
        } else if (orders.present) {
            last_four_wins(&plan, &orders, asked->unions + boards[i].parent * asked->word_count);
        }
        orders.present = 0;
    }
}

static void answer(player *me, const request *asked, const successor *boards, size_t count)
{
    const engine *game = me->game;
    int to_go = asked->of.to_go;
    wins_scratch *batch = count ? scratch_for(me, to_go) : NULL;
    if (!batch)
        return;
    uint64_t *words = batch->words + (size_t)2 * EXPAND_BOARDS * game->wins[to_go].value_words;
    if (has_orders(asked->of, boards))
        answer_from_orders(game, asked, boards, count, words);
    else
        answer_by_search(me, asked, boards, count, words);
}

void wins_bound(player *me, const situation *at, const successor *boards, size_t count,
                win_bounds *bounds)
{
    const engine *game = me->game;
    situation rest = *at;
    slice of = {.to_go = at->to_go, .held = at->held};
    /* For a player who knows the deal, an empty hold is as good as one with the next piece. */
    if (of.held == PC_NO_PIECE && !game->avoid_hold)
        of.held = situation_take(game, &rest);
    /* Only what is remembered is worth finding for more deals than those asked about. */
    int depth = has_orders(of, boards) ? engine_deal(game, at->far)->left : game->slice_depth;
    for (int shift = 0; engine_deal(game, rest.near)->left > depth; shift += KNOWN_BITS)
        of.known |= (uint32_t)situation_take(game, &rest) << shift;
    of.deal = rest.near;
    uint32_t deals_a_word = (uint32_t)(64 / game->deal_bits);
    request asked = {.of = of,
                     .first_word = rest.first / deals_a_word,
                     .bounds = bounds,
                     .far = at->far,
                     .first_deal = rest.first % deals_a_word};
    asked.word_count = engine_words(game, asked.first_deal + engine_deal(game, at->far)->count);
    answer(me, &asked, boards, count);
}
