/* Counting a setup's clears from a `chance` table, and giving up on one that fails too often.
 *
 * The deals that go on with one held and one dealt piece need only the orders that start with those
 * two. Pieces with few good placements come first: they cost least to read, and fail most.
 */
#include "query/lookup/orders.h"
#include "query/openers/forks.h"
#include "query/openers/setup_measures.h"

struct clear_count {
    fork_store store;
    table_reader *reader;
    const built_setup *setup;
    bitboard board; /* read last; several families may hold it */
    bool present;
    int to_go;
    order_fork fork;
    unsigned loaded; /* the first pieces whose orders are read */
    uint64_t possible, least;
    uint64_t orders[WHOLE_FORK_WORDS], scratch[WHOLE_FORK_WORDS];
    recent_records recent;
};

pc_status clear_count_new(const chance_table *chance, table_reader *reader, job *work,
                          clear_count **count, pc_error *error)
{
    clear_count *made = job_alloc(work, 1, sizeof *made, error);
    if (!made)
        return PC_ERR_MEMORY;
    made->store = (fork_store){chance, .recent = &made->recent};
    made->reader = reader;
    *count = made;
    return PC_OK;
}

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
    bitboard board = count->board;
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

pc_status setup_stored_clears(clear_count *count, const built_setup *setup, uint64_t least,
                              uint64_t *solved, pc_error *error)
{
    count->setup = setup;
    count->possible = setup_built_deals(setup->family, setup->builds);
    count->least = least;
    if (count->board != board_cells(setup->board)) {
        count->board = board_cells(setup->board);
        count->to_go = board_to_go(count->board, setup->board.lines);
        TRY(read_orders(count, &count->present, error));
    }
    bool present = count->present;
    pc_piece weakest[PC_PIECES];
    for (pc_piece piece = 0; present && piece < PC_PIECES; piece++) {
        int at = piece;
        for (; at && count->fork.counts[weakest[at - 1]] > count->fork.counts[piece]; at--)
            weakest[at] = weakest[at - 1];
        weakest[at] = piece;
    }
    for (int last = 0; present && last < PC_PIECES && count->possible >= least; last++)
        for (int other = 0; other <= last; other++) {
            TRY(count_pair(count, weakest[other], weakest[last], error));
            if (other != last)
                TRY(count_pair(count, weakest[last], weakest[other], error));
        }
    *solved = present && count->possible >= least ? count->possible : 0;
    return PC_OK;
}
