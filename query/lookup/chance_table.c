/* Up to 6 to go a table stores winning orders, which are far smaller than the counts that follow
 * from them; past that it stores the counts. */
#include "query/lookup/lookup.h"
#include "query/lookup/orders.h"
#include "query/lookup/stored_orders.h"

pc_status chance_table_holding(pc_session *session, bitboard board, int lines,
                               const chance_table **found, pc_error *error)
{
    const layered_table *layers;
    uint32_t number;
    TRY(layered_holding(session, &chance_tables, board, lines, &layers, &number, error));
    *found = (const chance_table *)layers;
    return PC_OK;
}

static pc_status read_orders(const chance_table *chance, table_reader *reader, int to_go,
                             uint32_t number, unsigned first_pieces, uint64_t *words,
                             pc_error *error)
{
    stored_orders orders;
    orders.store = &(order_store){.layers = &chance->layers};
    orders.reader = reader;
    orders.words = words;
    TRY(stored_orders_open(&orders, to_go, number, error));
    return stored_orders_read(&orders, first_pieces, error);
}

pc_status chance_table_orders(const chance_table *chance, table_reader *reader, bitboard board,
                              bool *present, uint64_t *words, pc_error *error)
{
    uint32_t number;
    TRY(layered_find(&chance->layers, reader, board, &number, error));
    *present = number != NO_RECORD;
    if (!*present)
        return PC_OK;
    return read_orders(chance, reader, board_to_go(board, chance->layers.lines), number,
                       PC_FULL_BAG, words, error);
}

pc_status chance_table_rows(const chance_table *chance, table_reader *reader, int to_go,
                            uint32_t number, bag_set bags, deal_counts *counts, pc_error *error)
{
    byte_cursor bytes;
    TRY(records_read(&chance->layers.records[to_go], reader, number, &bytes, error));
    return deal_counts_unpack(bytes, to_go, bags, counts)
               ? PC_OK
               : layered_malformed(&chance->layers, to_go, number, error);
}

pc_status chance_table_solved(const chance_table *chance, table_reader *reader, int to_go,
                              uint32_t number, pc_bag bag, pc_piece held, uint64_t *solved,
                              pc_error *error)
{
    if (to_go > STORED_ORDERS_TO_GO) {
        deal_counts counts;
        TRY(chance_table_rows(chance, reader, to_go, number, deal_counts_rows(bag, held), &counts,
                              error));
        *solved = deal_counts_solved(&counts, bag, held);
        return PC_OK;
    }
    uint64_t orders[FORK_WORDS], scratch[FORK_WORDS];
    TRY(read_orders(chance, reader, to_go, number, first_pieces_of(bag, held), orders, error));
    *solved = count_one(orders, to_go, bag, held, scratch);
    return PC_OK;
}

pc_status chance_table_counts(const chance_table *chance, table_reader *reader, int to_go,
                              uint32_t number, job *work, deal_counts *counts, pc_error *error)
{
    if (to_go > STORED_ORDERS_TO_GO)
        return chance_table_rows(chance, reader, to_go, number, EVERY_BAG, counts, error);
    size_t words = orders_words(to_go);
    uint64_t *orders = job_alloc(work, words + count_all_scratch(to_go), sizeof *orders, error);
    if (!orders)
        return PC_ERR_MEMORY;
    pc_status status = read_orders(chance, reader, to_go, number, PC_FULL_BAG, orders, error);
    if (status == PC_OK)
        status = count_all(orders, to_go, orders + words, work, counts, error);
    job_free(orders);
    return status;
}
