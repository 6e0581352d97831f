/* With h held and d dealt, one is placed and the other held. So if W[p] is the orders that follow
 * piece p, the solved deals S satisfy
 *
 *   S(W, h)[d] = S(W[d], h) | S(W[h], d)
 *
 * One state follows this down through its own deals. All states at once apply it bottom up, to
 * every sequence of pieces, and then pick out each bag's deals.
 */
#include "query/lookup/deal_counts.h"

#include "query/lookup/orders.h"

/* Past this, every sequence of pieces is far more than the deals of all states. */
enum { MOST_CLOSED_TO_GO = 9 };

/* S for two pieces: (a, b) is solved by the orders (a, b), (a, h), (h, b) and (h, a). */
static inline uint64_t last_solved(uint64_t orders, pc_piece held)
{
    unsigned after_held = orders >> 8 * held & PC_FULL_BAG;
    uint64_t any_second = (orders >> held & ROW_STARTS) | rows_for(after_held);
    return orders | any_second * PC_FULL_BAG | after_held * ROW_STARTS;
}

size_t count_one_scratch(int to_go)
{
    return orders_words(to_go) / (PC_PIECES - 1) + 1;
}

/* `left[h]` is the orders that may follow with h held, for each h in `holds`. */
static uint64_t count_deals(const uint64_t *const left[PC_PIECES], unsigned holds, size_t words,
                            pc_bag bag, uint64_t *scratch)
{
    if (words == 1) {
        uint64_t solved = 0;
        for (; holds; holds &= holds - 1)
            solved |= last_solved(*left[__builtin_ctz(holds)], (pc_piece)__builtin_ctz(holds));
        return (uint64_t)__builtin_popcountll(solved & last_deals(bag));
    }
    size_t part = words / PC_PIECES;
    uint64_t *swapped = scratch, any_swapped = 0, count = 0;
    memset(swapped, 0, part * sizeof *swapped);
    for (unsigned rest = holds; rest; rest &= rest - 1) {
        size_t held = (size_t)__builtin_ctz(rest);
        for (size_t i = 0; i < part; i++)
            any_swapped |= swapped[i] |= left[held][held * part + i];
    }
    for (unsigned deals = bag; deals; deals &= deals - 1) {
        pc_piece dealt = (pc_piece)__builtin_ctz(deals);
        const uint64_t *next[PC_PIECES];
        unsigned next_holds = (any_swapped != 0) << dealt;
        next[dealt] = swapped;
        for (unsigned rest = holds & ~(1u << dealt); rest; rest &= rest - 1) {
            int held = __builtin_ctz(rest);
            next[held] = left[held] + dealt * part;
            size_t i = 0;
            while (i < part && !next[held][i])
                i++;
            next_holds |= (unsigned)(i < part) << held;
        }
        if (next_holds)
            count += count_deals(next, next_holds, part, bag_deal(bag, dealt), scratch + part);
    }
    return count;
}

uint64_t count_one(const uint64_t *orders, int to_go, pc_bag bag, pc_piece held, uint64_t *scratch)
{
    if (held == PC_NO_PIECE) {
        uint64_t count = 0;
        for (int first = 0; first < PC_PIECES; first++)
            if (bag_has(bag, first))
                count += count_one(orders, to_go, bag_deal(bag, first), first, scratch);
        return count;
    }
    if (to_go == 1)
        return (uint64_t)bag_size(*orders >> held & 1 ? bag : bag & (pc_bag)*orders);
    const uint64_t *left[PC_PIECES];
    left[held] = orders;
    return count_deals(left, 1u << held, orders_words(to_go), bag, scratch);
}

uint64_t count_one_dealt(const uint64_t *orders, int to_go, pc_bag bag, pc_piece held,
                         pc_piece dealt, uint64_t *scratch)
{
    size_t part = orders_words(to_go - 1);
    const uint64_t *left[PC_PIECES];
    left[held] = orders + dealt * part;
    left[dealt] = orders + held * part;
    return count_deals(left, 1u << held | 1u << dealt, part, bag_deal(bag, dealt), scratch);
}

unsigned first_pieces_of(pc_bag bag, pc_piece held)
{
    if (held != PC_NO_PIECE)
        return bag | 1u << held;
    return bag_size(bag) == 1 ? PC_FULL_BAG : bag;
}

static bool closes(int to_go)
{
    return to_go >= 2 && to_go <= MOST_CLOSED_TO_GO;
}

size_t count_all_scratch(int to_go)
{
    return closes(to_go) ? PC_PIECES * orders_words(to_go) : count_one_scratch(to_go);
}

bool close_under_hold(const uint64_t *orders, size_t words, uint64_t *solved)
{
    if (words == 1) {
#pragma GCC unroll 7
        for (int held = 0; held < PC_PIECES; held++)
            solved[held] = last_solved(*orders, held);
        return *orders != 0;
    }
    size_t part = words / PC_PIECES;
    bool any = false;
    for (size_t piece = 0; piece < PC_PIECES; piece++)
        any |= close_under_hold(orders + piece * part, part, solved + piece * words);
    for (size_t i = 0; any && i < words; i += PC_PIECES)
#pragma GCC unroll 7
        for (size_t dealt = 1; dealt < PC_PIECES; dealt++)
#pragma GCC unroll 7
            for (size_t held = 0; held < dealt; held++) {
                uint64_t *kept = &solved[dealt * words + i + held];
                uint64_t *swapped = &solved[held * words + i + dealt];
                *kept = *swapped = *kept | *swapped;
            }
    return any;
}

void count_closed(const uint64_t *solved, size_t words, pc_bag bag,
                  uint64_t counts[restrict PC_PIECES])
{
    if (words == 1) {
        for (int held = 0; held < PC_PIECES; held++)
            counts[held] += (uint64_t)__builtin_popcountll(solved[held] & last_deals(bag));
        return;
    }
    for (unsigned deals = bag; deals; deals &= deals - 1) {
        pc_piece dealt = (pc_piece)__builtin_ctz(deals);
        count_closed(solved + dealt * words, words / PC_PIECES, bag_deal(bag, dealt), counts);
    }
}

pc_status count_all(const uint64_t *orders, int to_go, uint64_t *scratch, const job *work,
                    deal_counts *counts, pc_error *error)
{
    memset(counts, 0, sizeof *counts);
    if (closes(to_go))
        close_under_hold(orders, orders_words(to_go), scratch);
    for (int bag = 1; bag <= PC_FULL_BAG; bag++) {
        if (closes(to_go)) {
            count_closed(scratch, orders_words(to_go), bag, counts->solved[bag]);
            continue;
        }
        TRY(job_check(work, error));
        for (int held = 0; held < PC_PIECES; held++)
            counts->solved[bag][held] = count_one(orders, to_go, bag, held, scratch);
    }
    return PC_OK;
}

uint64_t deal_counts_solved(const deal_counts *counts, pc_bag bag, pc_piece held)
{
    if (held != PC_NO_PIECE)
        return counts->solved[bag][held];
    uint64_t solved = 0;
    for (int first = 0; first < PC_PIECES; first++)
        if (bag_has(bag, first))
            solved += counts->solved[bag_deal(bag, first)][first];
    return solved;
}

bag_set deal_counts_rows(pc_bag bag, pc_piece held)
{
    bag_set rows = (bag_set)(held != PC_NO_PIECE) << bag;
    for (int first = 0; held == PC_NO_PIECE && first < PC_PIECES; first++)
        if (bag_has(bag, first))
            rows |= (bag_set)1 << bag_deal(bag, first);
    return rows;
}

/* A count is near 0 or near its total: it is stored as twice its distance from the nearer one,
 * plus 1 if that is the total. */
void deal_counts_pack(const deal_counts *counts, int to_go, byte_buffer *out)
{
    for (int bag = 1; bag <= PC_FULL_BAG; bag++) {
        uint64_t total = bag_deal_count(bag, to_go);
        for (int held = 0; held < PC_PIECES; held++) {
            uint64_t solved = counts->solved[bag][held];
            buffer_put_varint(out, min_size(2 * solved, 2 * (total - solved) + 1));
        }
    }
}

bool deal_counts_unpack(byte_cursor bytes, int to_go, bag_set bags, deal_counts *counts)
{
    for (int bag = 1, passed = 0; bag <= PC_FULL_BAG && bags >> bag; bag++) {
        if (!(bags >> bag & 1))
            continue;
        cursor_skip_varints(&bytes, (size_t)(bag - passed - 1) * PC_PIECES);
        passed = bag;
        uint64_t total = bag_deal_count(bag, to_go);
        for (int held = 0; held < PC_PIECES; held++) {
            uint64_t code = cursor_varint(&bytes);
            counts->solved[bag][held] = code & 1 ? total - code / 2 : code / 2;
        }
    }
    return !bytes.failed;
}
