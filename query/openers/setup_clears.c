/* Counting a setup's clears from a `chance` table, and giving up on one that fails too often.
 *
 * The deals that go on with one held and one dealt piece need only the orders that start with those
 * two. Pieces with few good placements come first: they cost least to read, and fail most.
 */
#include "query/lookup/orders.h"
#include "query/lookup/stored_orders.h"
#include "query/openers/setup_measures.h"

struct clear_count {
    order_store store;
    stored_orders orders;
    const built_setup *setup;
    uint64_t possible, least;
    uint64_t words[FORK_WORDS], scratch[FORK_WORDS];
};

pc_status clear_count_new(const chance_table *chance, table_reader *reader, job *work,
                          clear_count **count, pc_error *error)
{
    clear_count *made = job_alloc(work, 1, sizeof *made, error);
    if (!made)
        return PC_ERR_MEMORY;
    made->store.layers = &chance->layers;
    made->orders = (stored_orders){&made->store, reader, .words = made->words};
    *count = made;
    return PC_OK;
}

static pc_status count_pair(clear_count *count, pc_piece held, pc_piece dealt, pc_error *error)
{
    const built_setup *setup = count->setup;
    int to_go = board_to_go(board_cells(setup->board), setup->board.lines);
    for (uint32_t i = 0; i < setup->family->sequel_count && count->possible >= count->least; i++) {
        const sequel *after = &setup->family->sequels[i];
        if (after->held != held || !bag_has(after->bag, dealt) || !setup->builds[i])
            continue;
        TRY(stored_orders_read(&count->orders, 1u << held | 1u << dealt, error));
        uint64_t solved =
            count_one_dealt(count->words, to_go, after->bag, held, dealt, count->scratch);
        count->possible -=
            setup->builds[i] * (bag_deal_count(bag_deal(after->bag, dealt), to_go - 1) - solved);
    }
    return PC_OK;
}

pc_status setup_stored_clears(clear_count *count, const built_setup *setup, uint64_t least,
                              uint64_t *solved, pc_error *error)
{
    count->setup = setup;
    count->possible = setup_built_deals(setup->family, setup->builds);
    count->least = least;
    bool present = false;
    TRY(stored_orders_find(&count->orders, board_cells(setup->board), &present, error));
    const uint8_t *widths = count->orders.fork.counts;
    pc_piece weakest[PC_PIECES];
    for (pc_piece piece = 0; present && piece < PC_PIECES; piece++) {
        int at = piece;
        for (; at && widths[weakest[at - 1]] > widths[piece]; at--)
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
