/* Counting a setup's clears from a `chance` table, and giving up on one that fails too often.
 *
 * The deals that go on with one held and one dealt piece need only the orders that start with those
 * two. Pieces with few good placements come first: they cost least to read, and fail most.
 */
#include "query/lookup/orders.h"
#include "query/openers/forks.h"
#include "query/openers/setup_measures.h"

typedef struct {
    fork_store store;
    table_reader *reader;
    const built_setup *setup;
    int to_go;
    order_fork fork;
    unsigned loaded; /* the first pieces whose orders are read */
    uint64_t possible, least;
    uint64_t orders[WHOLE_FORK_WORDS], scratch[WHOLE_FORK_WORDS];
} clear_count;

static pc_status load_branch(clear_count *count, pc_piece piece, pc_error *error)
{
    if (count->loaded >> piece & 1)
        return PC_OK;
    count->loaded |= 1u << piece;
    return fork_branch(&count->store, count->reader, &count->fork, piece, count->orders, error);
}

static pc_status count_pair(clear_count *count, pc_piece held, pc_piece dealt, pc_error *error)
{
    const build_counter *family = count->setup->family;
    for (uint32_t i = 0; i < family->sequel_count && count->possible >= count->least; i++) {
        const sequel *after = &family->sequels[i];
        if (after->held != held || !bag_has(after->bag, dealt) || !count->setup->builds[i])
            continue;
        TRY(load_branch(count, held, error));
        TRY(load_branch(count, dealt, error));
        uint64_t solved =
            count_one_dealt(count->orders, count->to_go, after->bag, held, dealt, count->scratch);
        count->possible -= count->setup->builds[i] *
                           (bag_deal_count(bag_deal(after->bag, dealt), count->to_go - 1) - solved);
    }
    return PC_OK;
}

static pc_status read_orders(clear_count *count, bool *present, pc_error *error)
{
    const chance_table *chance = count->store.chance;
    bitboard board = board_cells(count->setup->board);
    if (count->to_go < FORK_TO_GO) {
        count->loaded = PC_FULL_BAG;
        memset(count->fork.counts, 0, sizeof count->fork.counts);
        memset(count->orders, 0, orders_words(count->to_go) * sizeof *count->orders);
        return chance_table_orders(chance, count->reader, board, present, count->orders, error);
    }
    uint32_t record = NO_RECORD;
    TRY(layered_find(&chance->layers, count->reader, board, &record, error));
    count->loaded = 0;
    *present = record != NO_RECORD;
    return *present ? fork_read(&count->store, count->reader, record, &count->fork, error) : PC_OK;
}

pc_status setup_stored_clears(const chance_table *chance, table_reader *reader,
                              const built_setup *setup, uint64_t least, uint64_t *solved,
                              pc_error *error)
{
    clear_count count;
    count.store = (fork_store){.chance = chance};
    count.reader = reader;
    count.setup = setup;
    count.to_go = board_to_go(board_cells(setup->board), setup->board.lines);
    count.possible = setup_built_deals(setup->family, setup->builds);
    count.least = least;
    bool present = false;
    if (count.possible >= least)
        TRY(read_orders(&count, &present, error));
    pc_piece weakest[PC_PIECES];
    for (pc_piece piece = 0; present && piece < PC_PIECES; piece++) {
        int at = piece;
        for (; at && count.fork.counts[weakest[at - 1]] > count.fork.counts[piece]; at--)
            weakest[at] = weakest[at - 1];
        weakest[at] = piece;
    }
    for (int last = 0; present && last < PC_PIECES && count.possible >= least; last++)
        for (int other = 0; other <= last; other++) {
            TRY(count_pair(&count, weakest[other], weakest[last], error));
            if (other != last)
                TRY(count_pair(&count, weakest[last], weakest[other], error));
        }
    *solved = present && count.possible >= least ? count.possible : 0;
    return PC_OK;
}
