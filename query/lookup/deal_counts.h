/* From a board's winning orders (orders.h) to the deals that hold can turn into one of them. */
#ifndef QUERY_LOOKUP_DEAL_COUNTS_H
#define QUERY_LOOKUP_DEAL_COUNTS_H

#include "game/support/bytes.h"
#include "game/support/job.h"
#include "query/lookup/reach_record.h"

#define EVERY_BAG (~(bag_set)0)

#define ROW_STARTS UINT64_C(0x01010101010101)
#define SAME_PIECE_TWICE UINT64_C(0x40201008040201)

/* Bit p goes to bit 8p. */
static inline uint64_t rows_for(unsigned pieces)
{
    return pieces * UINT64_C(0x40810204081) & ROW_STARTS;
}

/* The last two pieces that a bag can deal, in the layout of a word of orders. */
static inline uint64_t last_deals(pc_bag bag)
{
    return bag & (bag - 1) ? rows_for(bag) * bag & ~SAME_PIECE_TWICE : rows_for(bag) * PC_FULL_BAG;
}

/* The solved deals of every state with a piece held, as [bag][held]. Row 0 is not used. */
typedef struct {
    uint64_t solved[PC_FULL_BAG + 1][PC_PIECES];
} deal_counts;

/* `held` may be PC_NO_PIECE. The first call reads only the rows that the second names. */
uint64_t deal_counts_solved(const deal_counts *counts, pc_bag bag, pc_piece held);
bag_set deal_counts_rows(pc_bag bag, pc_piece held);

/* How many words of scratch space the calls below need. */
size_t count_one_scratch(int to_go);
size_t count_all_scratch(int to_go);

/* One state, with at least one piece to go; `held` may be PC_NO_PIECE. Reads only the orders that
 * start with one of first_pieces_of(bag, held). */
uint64_t count_one(const uint64_t *orders, int to_go, pc_bag bag, pc_piece held, uint64_t *scratch);
unsigned first_pieces_of(pc_bag bag, pc_piece held);

/* The part of count_one, from three to go, that deals `dealt` next. Reads only the orders that
 * start with that piece or the held one. */
uint64_t count_one_dealt(const uint64_t *orders, int to_go, pc_bag bag, pc_piece held,
                         pc_piece dealt, uint64_t *scratch);

pc_status count_all(const uint64_t *orders, int to_go, uint64_t *scratch, const job *work,
                    deal_counts *counts, pc_error *error);

/* The first half of count_all, from two to go: writes the solved deals as [word][held], and returns
 * false if there are none. */
bool close_under_hold(const uint64_t *orders, size_t words, uint64_t *solved);

/* The second half, for one bag: adds the solved deals of each held piece to `counts`. */
void count_closed(const uint64_t *solved, size_t words, pc_bag bag,
                  uint64_t counts[restrict PC_PIECES]);

/* As a table stores them. Unpacking sets only the rows of `bags`. */
void deal_counts_pack(const deal_counts *counts, int to_go, byte_buffer *out);
bool deal_counts_unpack(byte_cursor bytes, int to_go, bag_set bags, deal_counts *counts);

#endif
