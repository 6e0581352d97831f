/* With seven pieces known, a setup takes four, keeps one, and has two more in sight. So each board
 * is counted once for every such outlook, and the best is kept for each order of placement. A start
 * then takes the best of the orders that it can play.
 */
#include "builder/openers/family_best.h"

#include "query/lookup/deal_counts.h"
#include "query/lookup/orders.h"

enum {
    BAGS = PC_FULL_BAG + 1,
    MAX_OUTLOOKS = 1393, /* ways to deal two pieces, over all bags */
    MAX_HANDS = 120,     /* of the same five pieces and bag */
    PAIRS = PC_PIECES * PC_PIECES,
    MAX_HIDDEN_WORDS = 42, /* ways to deal the first two of four pieces */
    /* Nominees: one for each order, and one for each of these weights of chance against ease. */
    WEIGHTINGS = 4,
    NOMINATIONS = MAX_ORDERS + WEIGHTINGS,
};

/* The two pieces in sight after a setup, and the bags before and after them. */
typedef struct {
    pc_bag before, after;
    uint8_t pair, word_count;
    /* The deals that may follow, as words of a board's closure and the bits that count in each. */
    uint16_t words[MAX_HIDDEN_WORDS];
    uint64_t deals[MAX_HIDDEN_WORDS];
} outlook;

/* A count for each held piece. */
typedef int16_t by_held __attribute__((vector_size(16)));

typedef struct {
    uint64_t starts[MAX_OUTLOOKS][PC_PIECES][MAX_ORDERS];
    uint64_t nominees[BAGS][PC_PIECES][NOMINATIONS];
} claims;

typedef struct {
    claims best;
    by_held to_beat[MAX_ORDERS][MAX_OUTLOOKS]; /* the counts in best.starts, close together */
} worker_state;

typedef struct {
    const family_context *context;
    const opening_family *family;
    struct {
        uint32_t count, orders[MAX_HANDS];
    } hands[BAGS][PC_PIECES];
    uint8_t keepable[BAGS]; /* bit p: some hand leaves this bag and keeps p */
    outlook outlooks[MAX_OUTLOOKS];
    size_t first_outlook[BAGS + 1];
    worker_state *workers;
} family_run;

static void list_words(outlook *view, size_t word, pc_bag bag, int pieces)
{
    if (!pieces) {
        view->words[view->word_count] = (uint16_t)(word * PC_PIECES);
        view->deals[view->word_count++] = last_deals(bag);
    }
    for (int piece = 0; pieces && piece < PC_PIECES; piece++)
        if (bag_has(bag, piece))
            list_words(view, word * PC_PIECES + piece, bag_deal(bag, piece), pieces - 1);
}

static void list_outlooks(family_run *run)
{
    const hand_list *hands = &run->context->hands;
    for (const hand *dealt = hands->items; dealt < hands->items + hands->count; dealt++) {
        pc_piece kept = hand_keeps(dealt, run->family->pieces);
        if (kept == PC_NO_PIECE || !dealt->orders[kept])
            continue;
        run->keepable[dealt->bag] |= (uint8_t)(1u << kept);
        run->hands[dealt->bag][kept].orders[run->hands[dealt->bag][kept].count++] =
            dealt->orders[kept];
    }
    size_t count = 0;
    for (int bag = 1; bag < BAGS; bag++) {
        for (uint8_t pair = 0; run->keepable[bag] && pair < PAIRS; pair++) {
            pc_piece first = pair / PC_PIECES, second = pair % PC_PIECES;
            if (!bag_has(bag, first) || !bag_has(bag_deal(bag, first), second))
                continue;
            outlook *view = &run->outlooks[count++];
            *view = (outlook){bag, bag_deal(bag_deal(bag, first), second), .pair = pair};
            list_words(view, pair, view->after, run->context->to_go - 4);
        }
        run->first_outlook[bag + 1] = count;
    }
}

static void nominate(const family_run *run, claims *best, size_t place, pc_bag bag, pc_piece kept,
                     uint64_t solved)
{
    uint32_t orders = (uint32_t)run->family->boards[place].orders, ease = 0;
    for (uint32_t i = 0; i < run->hands[bag][kept].count; i++)
        ease += (run->hands[bag][kept].orders[i] & orders) != 0;
    uint64_t *claimed = best->nominees[bag][kept];
    double weight = (double)solved / (double)bag_deal_count(bag, run->context->to_go);
    for (int i = 0; ease && i < WEIGHTINGS; i++) {
        uint64_t claim = claim_of((uint32_t)(weight * ease * (UINT32_MAX / 128.0)), place);
        stake(&claimed[MAX_ORDERS + i], claim);
        for (uint32_t left = i == 1 ? orders : 0; left; left &= left - 1)
            stake(&claimed[__builtin_ctz(left)], claim);
        weight *= weight;
        weight *= weight;
    }
}

static inline by_held count_outlook(const outlook *view, unsigned holds, const uint64_t *closed)
{
    by_held solved = {0};
    for (; holds; holds &= holds - 1) {
        int kept = __builtin_ctz(holds), count = 0;
        for (int i = 0; i < view->word_count; i++)
            count += __builtin_popcountll(closed[view->words[i] + kept] & view->deals[i]);
        solved += (int16_t)count & ((by_held){0, 1, 2, 3, 4, 5, 6, 7} == (int16_t)kept);
    }
    return solved;
}

static void stake_outlook(const family_run *run, worker_state *state, size_t place, size_t view,
                          by_held solved)
{
    uint32_t orders = (uint32_t)run->family->boards[place].orders;
    for (uint32_t left = orders; left; left &= left - 1) {
        int order = __builtin_ctz(left);
        by_held *to_beat = &state->to_beat[order][view];
        by_held contends = (solved >= *to_beat) & (solved > 0);
        for (int kept = 0; (unsigned __int128)contends && kept < PC_PIECES; kept++) {
            if (!contends[kept])
                continue;
            uint32_t worth = (uint32_t)solved[kept] << 8 | (uint32_t)__builtin_popcount(orders);
            stake(&state->best.starts[view][kept][order], claim_of(worth, place));
            (*to_beat)[kept] = solved[kept];
        }
    }
}

static pc_status count_board(void *context, int worker, size_t place, const uint64_t *orders,
                             uint64_t *closed, pc_error *error)
{
    (void)error;
    const family_run *run = context;
    worker_state *state = &run->workers[worker];
    close_under_hold(orders, orders_words(run->context->to_go), closed);
    for (int bag = 1; bag < BAGS; bag++) {
        by_held totals = {0};
        for (size_t i = run->first_outlook[bag]; i < run->first_outlook[bag + 1]; i++) {
            by_held solved = count_outlook(&run->outlooks[i], run->keepable[bag], closed);
            stake_outlook(run, state, place, i, solved);
            totals += solved;
        }
        for (int kept = 0; kept < PC_PIECES; kept++)
            if (totals[kept])
                nominate(run, &state->best, place, bag, kept, (uint64_t)totals[kept]);
    }
    return PC_OK;
}

static void write_winners(const family_run *run, const hand *dealt, pc_piece kept, byte_buffer *out)
{
    game_start start = {.held = dealt->pieces[0]};
    memcpy(start.queue, dealt->pieces + 1, OPENING_PIECES);
    for (size_t i = run->first_outlook[dealt->bag]; i < run->first_outlook[dealt->bag + 1]; i++) {
        uint64_t claim = 0;
        for (uint32_t left = dealt->orders[kept]; left; left &= left - 1)
            stake(&claim, run->workers->best.starts[i][kept][__builtin_ctz(left)]);
        if (!claim)
            continue;
        start.queue[OPENING_PIECES] = run->outlooks[i].pair / PC_PIECES;
        start.queue[OPENING_PIECES + 1] = run->outlooks[i].pair % PC_PIECES;
        start.bag = run->outlooks[i].after;
        start_winner winner = {
            start_number(&start),
            (uint8_t)(claim >> 32),
            {claimant(run->family, claim)->board, (uint16_t)(claim >> 40), kept}};
        buffer_append(out, &winner, sizeof winner);
    }
}

static void write_nominees(const family_run *run, pc_bag bag, pc_piece kept, byte_buffer *out)
{
    const uint64_t *claimed = run->workers->best.nominees[bag][kept];
    for (int i = 0; i < NOMINATIONS; i++) {
        bool is_new = claimed[i] != 0;
        for (int earlier = 0; earlier < i; earlier++)
            is_new &= (uint32_t)claimed[earlier] != (uint32_t)claimed[i];
        if (is_new)
            buffer_append(
                out, &(nominee){run->family->pieces, *claimant(run->family, claimed[i]), kept, bag},
                sizeof(nominee));
    }
}

static pc_status count_family(family_run *run, pc_error *error)
{
    job *work = run->context->work;
    run->workers = job_alloc(work, (size_t)work->limits.threads, sizeof *run->workers, error);
    if (!run->workers)
        return PC_ERR_MEMORY;
    if (run->first_outlook[BAGS])
        TRY(family_visit(run->context, run->family, count_board, run, error));
    for (int worker = 1; worker < work->limits.threads; worker++)
        for (size_t i = 0; i < sizeof(claims) / sizeof(uint64_t); i++)
            stake((uint64_t *)&run->workers->best + i,
                  ((const uint64_t *)&run->workers[worker].best)[i]);
    return PC_OK;
}

pc_status family_best(const family_context *context, const opening_family *family,
                      byte_buffer *winners, byte_buffer *nominees, pc_error *error)
{
    family_run *run = job_alloc(context->work, 1, sizeof *run, error);
    if (!run)
        return PC_ERR_MEMORY;
    run->context = context;
    run->family = family;
    list_outlooks(run);
    pc_status status = count_family(run, error);
    for (size_t i = 0; status == PC_OK && i < context->hands.count; i++) {
        pc_piece kept = hand_keeps(&context->hands.items[i], family->pieces);
        if (kept != PC_NO_PIECE)
            write_winners(run, &context->hands.items[i], kept, winners);
    }
    for (pc_bag bag = 1; status == PC_OK && bag < BAGS; bag++)
        for (int kept = 0; kept < PC_PIECES; kept++)
            write_nominees(run, bag, kept, nominees);
    job_free(run->workers);
    job_free(run);
    return status;
}
