/* Up to 6 to go a table stores winning orders, which are far smaller than the counts that follow
 * from them; past that it stores the counts. */
#include "query/lookup/lookup.h"
#include "query/lookup/orders.h"

enum { FORK_WORDS = 2401 };

pc_status chance_table_holding(pc_session *session, bitboard board, int lines,
                               const chance_table **found, pc_error *error)
{
    const layered_table *layers;
    uint32_t number;
    TRY(layered_holding(session, &chance_tables, board, lines, &layers, &number, error));
    *found = (const chance_table *)layers;
    return PC_OK;
}

/* A fork's orders that start with none of `first_pieces` are left out. */
static pc_status add_orders(const layered_table *layers, table_reader *reader, int to_go,
                            uint32_t number, unsigned first_pieces, uint64_t *words,
                            pc_error *error)
{
    byte_cursor bytes;
    TRY(records_read(&layers->records[to_go], reader, number, &bytes, error));
    order_fork fork;
    if (to_go == FORK_TO_GO ? !fork_unpack(bytes, &fork)
                            : !sparse_unpack(bytes, words, orders_words(to_go)))
        return layered_malformed(layers, to_go, number, error);
    if (to_go < FORK_TO_GO)
        return PC_OK;
    const record_store *sets = &layers->records[SPARSE_TO_GO];
    for (int pass = 0; pass < 2; pass++) {
        const uint32_t *next = fork.numbers;
        for (size_t piece = 0; piece < PC_PIECES; next += fork.counts[piece++])
            for (size_t i = 0; first_pieces >> piece & 1 && i < fork.counts[piece]; i++)
                if (pass == 0)
                    section_prefetch(sets->section, next[i] / sets->per_block);
                else
                    TRY(add_orders(layers, reader, SPARSE_TO_GO, next[i], PC_FULL_BAG,
                                   words + piece * orders_words(SPARSE_TO_GO), error));
    }
    return PC_OK;
}

pc_status chance_table_orders(const chance_table *chance, table_reader *reader, bitboard board,
                              bool *present, uint64_t *words, pc_error *error)
{
    uint32_t number;
    TRY(layered_find(&chance->layers, reader, board, &number, error));
    *present = number != NO_RECORD;
    if (!*present)
        return PC_OK;
    return add_orders(&chance->layers, reader, board_to_go(board, chance->layers.lines), number,
                      PC_FULL_BAG, words, error);
}

static pc_status read_counts(const layered_table *layers, table_reader *reader, int to_go,
                             uint32_t number, deal_counts *counts, pc_error *error)
{
    byte_cursor bytes;
    TRY(records_read(&layers->records[to_go], reader, number, &bytes, error));
    return deal_counts_unpack(bytes, to_go, counts)
               ? PC_OK
               : layered_malformed(layers, to_go, number, error);
}

pc_status chance_table_solved(const chance_table *chance, table_reader *reader, int to_go,
                              uint32_t number, pc_bag bag, pc_piece held, uint64_t *solved,
                              pc_error *error)
{
    if (to_go > STORED_ORDERS_TO_GO) {
        deal_counts counts;
        TRY(read_counts(&chance->layers, reader, to_go, number, &counts, error));
        *solved = deal_counts_solved(&counts, bag, held);
        return PC_OK;
    }
    uint64_t orders[FORK_WORDS], scratch[FORK_WORDS];
    memset(orders, 0, orders_words(to_go) * sizeof *orders);
    TRY(add_orders(&chance->layers, reader, to_go, number, first_pieces_of(bag, held), orders,
                   error));
    *solved = count_one(orders, to_go, bag, held, scratch);
    return PC_OK;
}

pc_status chance_table_counts(const chance_table *chance, table_reader *reader, int to_go,
                              uint32_t number, job *work, deal_counts *counts, pc_error *error)
{
    if (to_go > STORED_ORDERS_TO_GO)
        return read_counts(&chance->layers, reader, to_go, number, counts, error);
    size_t words = orders_words(to_go);
    uint64_t *orders = job_alloc(work, words + count_all_scratch(to_go), sizeof *orders, error);
    if (!orders)
        return PC_ERR_MEMORY;
    pc_status status =
        add_orders(&chance->layers, reader, to_go, number, PC_FULL_BAG, orders, error);
    if (status == PC_OK)
        status = count_all(orders, to_go, orders + words, work, counts, error);
    job_free(orders);
    return status;
}
