/* A word of orders is an 8 x 8 matrix of bits: a byte for the last piece but one, and in it a bit
 * for the last. So is a set of ends of deals, and hold turns the one into the other. There is a
 * word for each first two pieces; those with one first piece make a vector. */
#include "query/preview/wins/last_four.h"

#include "game/support/bit_runs.h"
#include "game/support/key_set.h"

#ifdef __AVX512F__
#include <immintrin.h>
#endif

#define FIRST_COLUMN UINT64_C(0x0101010101010101)
#define DIAGONAL UINT64_C(0x8040201008040201)

enum { LOOKAHEAD = 12, AT_ONCE = 512, PREFETCHED_PARTS = 2 };

typedef uint64_t by_second __attribute__((vector_size(DEALT_KINDS * sizeof(uint64_t))));

typedef union {
    by_second rows[DEALT_KINDS];
    uint64_t words[DEALT_KINDS * DEALT_KINDS]; /* at the place of their pair_bit */
} by_pair;

/* The deals of a slice, by their first two pieces. */
typedef struct {
    by_pair ends; /* bit 8a + b if a and then b can follow */
    uint32_t first_deals[DEALT_KINDS][DEALT_KINDS];
    unsigned firsts, seconds[DEALT_KINDS];
    uint64_t wanted[DEALT_KINDS]; /* the pairs whose orders matter with each piece held */
    bool with_leftovers;
} openings;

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

static void list_openings(const engine *game, slice of, openings *deals)
{
    deals->with_leftovers = game->deal_bits > 1;
    deals->firsts = slice_first_pieces(game, of);
    uint64_t pairs = 0, first_rows = 0, either = deals->firsts;
    for (unsigned firsts = deals->firsts; firsts; firsts &= firsts - 1) {
        pc_piece first = (pc_piece)__builtin_ctz(firsts);
        uint32_t run = 0;
        slice rest = slice_after(game, of, first, &run);
        deals->ends.rows[first] = (by_second){0};
        deals->seconds[first] = slice_first_pieces(game, rest);
        for (unsigned seconds = deals->seconds[first]; seconds; seconds &= seconds - 1) {
            pc_piece second = (pc_piece)__builtin_ctz(seconds);
            uint32_t *first_deal = &deals->first_deals[first][second];
            *first_deal = run;
            deals->ends.rows[first][second] =
                ends_of(game, slice_after(game, rest, second, first_deal));
        }
        pairs |= (uint64_t)deals->seconds[first] << 8 * first;
        first_rows |= pair_bit(first, 0);
        either |= deals->seconds[first];
    }
    for (int held = 0; held < DEALT_KINDS; held++)
        deals->wanted[held] = pairs | first_rows << held | either << 8 * held;
}

/* The ends (a, b) that win, by what is then left over. */
typedef struct {
    by_second keep_held, keep_first, keep_second, keep_a, keep_b;
} winning_ends;

static inline void find_ends(const by_pair *orders, pc_piece held, pc_piece first,
                             winning_ends *ends)
{
    const by_second second = {0, 1, 2, 3, 4, 5, 6, 7};
    ends->keep_held = orders->rows[first];
    ends->keep_first = orders->rows[held];
    ends->keep_second = (by_second){0} + (orders->rows[first][held] | orders->rows[held][first]);
    /* The piece in hold after two placements may be played third, or last. */
    by_second if_third = ends->keep_held >> 8 * held | ends->keep_first >> 8 * first |
                         ends->keep_second >> 8 * second;
    by_second if_last =
        ends->keep_held >> held | ends->keep_first >> first | ends->keep_second >> second;
    ends->keep_a = (if_third & 0xff) * FIRST_COLUMN;
    if_last |= ((ends->keep_a & DIAGONAL) + FIRST_COLUMN * 0x7f) >> 7;
    if_last &= FIRST_COLUMN;
    ends->keep_b = (if_last << 8) - if_last;
}

static uint8_t leftovers_of(const winning_ends *ends, pc_piece held, pc_piece first, int second,
                            int end)
{
    return (uint8_t)((ends->keep_held[second] >> end & 1) << held |
                     (ends->keep_first[second] >> end & 1) << first |
                     (ends->keep_second[second] >> end & 1) << second |
                     (ends->keep_a[second] >> end & 1) << end / 8 |
                     (ends->keep_b[second] >> end & 1) << end % 8);
}

static void add_wins(const openings *deals, const by_pair *orders, pc_piece held, uint64_t *words)
{
    for (unsigned firsts = deals->firsts; firsts; firsts &= firsts - 1) {
        pc_piece first = (pc_piece)__builtin_ctz(firsts);
        winning_ends ends;
        find_ends(orders, held, first, &ends);
        by_second won =
            ends.keep_held | ends.keep_first | ends.keep_second | ends.keep_a | ends.keep_b;
        for (unsigned seconds = deals->seconds[first]; seconds; seconds &= seconds - 1) {
            int second = __builtin_ctz(seconds);
            uint64_t possible = deals->ends.rows[first][second];
            uint32_t deal = deals->first_deals[first][second];
            if (!deals->with_leftovers) {
                or_at_bit(words, deal, &(uint64_t){gather_bits(won[second], possible)}, 1);
                continue;
            }
            for (uint64_t rest = won[second] & possible; rest; rest &= rest - 1) {
                int end = __builtin_ctzll(rest);
                ((uint8_t *)words)[deal + bit_rank(possible, end)] |=
                    leftovers_of(&ends, held, first, second, end);
            }
        }
    }
}

static inline void prefetch_orders(const unpacked_orders *orders, uint64_t wanted)
{
    wanted &= orders->present;
    if (!wanted)
        return;
    int last = bit_rank(orders->present, 63 - __builtin_clzll(wanted));
    int first = bit_rank(orders->present, __builtin_ctzll(wanted) / 8 * 8);
    for (int part = 0; part <= PREFETCHED_PARTS; part++)
        fetch_ahead(orders->words + first + (last + 7 - first) * part / PREFETCHED_PARTS);
}

/* Returns the wanted pairs that it has added to. */
static inline uint64_t add_orders(const unpacked_orders *orders, uint64_t wanted, by_pair *sum)
{
    wanted &= orders->present;
#ifdef __AVX512F__
    /* Whole rows, as a loop over the words would be mispredicted. */
    for (int first = 0; wanted && first < PC_PIECES; first++) {
        __mmask8 row = (__mmask8)(wanted >> 8 * first) ? orders->present >> 8 * first : 0;
        const uint64_t *words = orders->words + bit_rank(orders->present, 8 * first);
        /* Even a load of nothing waits for its memory. */
        sum->rows[first] |=
            (by_second)_mm512_maskz_expandloadu_epi64(row, row ? words : sum->words);
    }
#else
    for (uint64_t rest = wanted; rest; rest &= rest - 1) {
        int pair = __builtin_ctzll(rest);
        sum->words[pair] |= orders->words[bit_rank(orders->present, pair)];
    }
#endif
    return wanted;
}

/* The orders of siblings with one hold are united first, and turned into deals once. */
static void unite_children(const unpacked_orders *stored, const openings *deals,
                           const successor *children, size_t count, size_t words, uint64_t *unions)
{
    for (size_t i = 0; i < min_size(count, LOOKAHEAD); i++)
        prefetch_orders(&stored[children[i].alias], deals->wanted[children[i].held]);
    by_pair orders = {0};
    uint64_t added = 0;
    for (const successor *at = children, *last = children + count - 1; at <= last; at++) {
        const successor *soon = last - at > LOOKAHEAD ? at + LOOKAHEAD : last;
        prefetch_orders(&stored[soon->alias], deals->wanted[soon->held]);
        added |= add_orders(&stored[at->alias], deals->wanted[at->held], &orders);
        if (!added || (at < last && at[1].parent == at->parent && at[1].held == at->held))
            continue;
        add_wins(deals, &orders, at->held, unions + at->parent * words);
        for (int first = 0; first < PC_PIECES; first++)
            orders.rows[first] = (by_second){0};
        added = 0;
    }
}

static void unite(const engine *game, slice of, const successor *boards, size_t count,
                  uint64_t *unions)
{
    const unpacked_orders *stored = unpacked_map(game->unpacked, UNPACKED_ORDERS_TO_GO)->orders;
    openings deals;
    list_openings(game, of, &deals);
    for (size_t done = 0; done < count; done += AT_ONCE) {
        size_t some = min_size(AT_ONCE, count - done);
        for (size_t i = done; i < done + some; i++)
            __builtin_prefetch(&stored[boards[i].alias]);
        successor children[AT_ONCE];
        successors_group(boards + done, some, children);
        unite_children(stored, &deals, children, some, slice_words(game, of), unions);
    }
}

const last_four SIMD_NAME(last_four) = {unite};
