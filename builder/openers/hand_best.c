/* Each board is counted for every bag and kept piece, and the best is kept for each order of
 * placement. A hand then takes the best of the orders that it can play. */
#include "builder/openers/hand_best.h"

#include "query/lookup/deal_counts.h"
#include "query/lookup/orders.h"
#include "query/openers/advice_table.h"

typedef uint64_t order_claims[PC_FULL_BAG + 1][PC_PIECES][MAX_ORDERS];

typedef struct {
    const family_context *context;
    const opening_family *family;
    uint8_t keepable[PC_FULL_BAG + 1]; /* bit p: some hand leaves this bag and keeps p */
    order_claims *claims;              /* for each worker */
} hand_run;

static pc_status count_board(void *context, int worker, size_t place, const uint64_t *orders,
                             uint64_t *closed, pc_error *error)
{
    (void)error;
    const hand_run *run = context;
    size_t words = orders_words(run->context->to_go);
    close_under_hold(orders, words, closed);
    for (int bag = 1; bag <= PC_FULL_BAG; bag++) {
        if (!run->keepable[bag])
            continue;
        uint64_t solved[PC_PIECES] = {0};
        count_closed(closed, words, bag, solved);
        for (int kept = 0; kept < PC_PIECES; kept++) {
            uint64_t left = run->keepable[bag] >> kept & 1 ? run->family->boards[place].orders : 0;
            for (; left && solved[kept]; left &= left - 1)
                stake(&run->claims[worker][bag][kept][__builtin_ctzll(left)],
                      claim_of((uint32_t)solved[kept], place));
        }
    }
    return PC_OK;
}

static void write_winner(const hand_run *run, const hand *dealt, pc_piece kept, byte_buffer *out)
{
    uint64_t claim = 0;
    for (int worker = 0; worker < run->context->work->limits.threads; worker++)
        for (uint32_t left = dealt->orders[kept]; left; left &= left - 1)
            stake(&claim, run->claims[worker][dealt->bag][kept][__builtin_ctz(left)]);
    if (!claim)
        return;
    hand_winner winner = {hand_number(dealt->pieces, dealt->bag),
                          {claimant(run->family, claim)->board, (uint16_t)(claim >> 32), kept}};
    buffer_append(out, &winner, sizeof winner);
}

pc_status hand_best(const family_context *context, const opening_family *family,
                    byte_buffer *winners, pc_error *error)
{
    const hand *hands = context->hands.items, *end = hands + context->hands.count;
    hand_run run = {context, .family = family};
    for (const hand *dealt = hands; dealt < end; dealt++)
        run.keepable[dealt->bag] |= (1u << hand_keeps(dealt, family->pieces)) & PC_FULL_BAG;
    run.claims =
        job_alloc(context->work, (size_t)context->work->limits.threads, sizeof *run.claims, error);
    if (!run.claims)
        return PC_ERR_MEMORY;
    pc_status status = family_visit(context, family, count_board, &run, error);
    for (const hand *dealt = hands; status == PC_OK && dealt < end; dealt++) {
        pc_piece kept = hand_keeps(dealt, family->pieces);
        if (kept != PC_NO_PIECE)
            write_winner(&run, dealt, kept, winners);
    }
    job_free(run.claims);
    return status;
}
