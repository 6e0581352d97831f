/* A word of orders is an 8 x 8 matrix of bits: a byte for the last piece but one, and in it a bit
 * for the last. So is a set of ends of deals, and hold turns the one into the other. */
#include "query/preview/last_four.h"

#define FIRST_COLUMN UINT64_C(0x0101010101010101)

static uint64_t ends_of(const engine *game, slice of)
{
    uint64_t ends = 0;
    uint32_t unused = 0;
    for (unsigned rest = slice_first_pieces(game, of); rest; rest &= rest - 1) {
        int piece = __builtin_ctz(rest);
        ends |= (uint64_t)slice_first_pieces(game, slice_after(game, of, piece, &unused))
                << 8 * piece;
    }
    return ends;
}

void last_four_plan(const engine *game, slice of, last_four *plan)
{
    plan->held = of.held;
    plan->with_leftovers = game->deal_bits > 1;
    plan->wanted = plan->count = 0;
    for (unsigned firsts = slice_first_pieces(game, of); firsts; firsts &= firsts - 1) {
        pc_piece first = (pc_piece)__builtin_ctz(firsts);
        uint32_t run = 0;
        slice rest = slice_after(game, of, first, &run);
        for (unsigned seconds = slice_first_pieces(game, rest); seconds; seconds &= seconds - 1) {
            deal_opening *opening = &plan->openings[plan->count++];
            pc_piece second = (pc_piece)__builtin_ctz(seconds);
            *opening = (deal_opening){.first = first, .second = second, .first_deal = run};
            opening->ends = ends_of(game, slice_after(game, rest, second, &opening->first_deal));
            plan->wanted |= pair_bit(first, second) | pair_bit(first, of.held) |
                            pair_bit(of.held, first) | pair_bit(of.held, second);
        }
    }
}

/* Bit a of a byte becomes all of byte a. */
static uint64_t rows_of(uint64_t bits)
{
    uint64_t diagonal = bits * FIRST_COLUMN & UINT64_C(0x8040201008040201);
    return ((diagonal + FIRST_COLUMN * 0x7f) >> 7 & FIRST_COLUMN) * 0xff;
}

/* The ends (a, b) that win, by what is then left over. */
typedef struct {
    uint64_t keep_a, keep_b;
    uint64_t keep_earlier[3];
} winning_ends;

/* Returns the ends that win without touching the hold. */
static uint64_t add_ends(winning_ends *ends, uint64_t orders, pc_piece held)
{
    uint64_t after_held = orders >> 8 * held & 0xff;
    ends->keep_a |= after_held * FIRST_COLUMN;
    ends->keep_b |= (orders >> held & FIRST_COLUMN) * 0xff | rows_of(after_held);
    return orders;
}

static void write_leftovers(const deal_opening *opening, pc_piece held, const winning_ends *ends,
                            uint64_t won, uint8_t *bytes)
{
    for (; won; won &= won - 1) {
        int end = __builtin_ctzll(won);
        uint64_t kept = (ends->keep_a >> end & 1) << end / 8 |
                        (ends->keep_b >> end & 1) << end % 8 |
                        (ends->keep_earlier[0] >> end & 1) << held |
                        (ends->keep_earlier[1] >> end & 1) << opening->first |
                        (ends->keep_earlier[2] >> end & 1) << opening->second;
        bytes[opening->first_deal + bit_rank(opening->ends, end)] |= (uint8_t)kept;
    }
}

static void write_wins(const deal_opening *opening, uint64_t won, uint64_t *words)
{
    uint64_t packed = 0;
    for (; won; won &= won - 1)
        packed |= UINT64_C(1) << bit_rank(opening->ends, __builtin_ctzll(won));
    or_at_bit(words, opening->first_deal, &packed, 1);
}

void last_four_wins(const last_four *plan, const order_words *orders, uint64_t *words)
{
    pc_piece held = plan->held;
    for (const deal_opening *at = plan->openings; at < plan->openings + plan->count; at++) {
        uint64_t holding_same = order_word(orders, at->first, at->second);
        uint64_t holding_first = order_word(orders, held, at->second);
        uint64_t holding_second =
            order_word(orders, at->first, held) | order_word(orders, held, at->first);
        if (!(holding_same | holding_first | holding_second))
            continue;
        winning_ends ends = {0};
        ends.keep_earlier[0] = add_ends(&ends, holding_same, held);
        ends.keep_earlier[1] = add_ends(&ends, holding_first, at->first);
        ends.keep_earlier[2] = add_ends(&ends, holding_second, at->second);
        uint64_t won =
            at->ends & (ends.keep_a | ends.keep_b | holding_same | holding_first | holding_second);
        if (plan->with_leftovers)
            write_leftovers(at, held, &ends, won, (uint8_t *)words);
        else
            write_wins(at, won, words);
    }
}
