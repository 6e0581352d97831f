#include "query/lookup/stored_orders.h"

#include <stdio.h>

#include "query/lookup/orders.h"

enum { SPARE_MEMORY = 256 << 20 };

static uint64_t branch_bytes(const layered_table *layers)
{
    char name[TABLE_NAME_BYTES];
    (void)snprintf(name, sizeof name, LAYER_RECORDS, SPARSE_TO_GO);
    section_size size;
    for (size_t i = 0; table_section_size(layers->file, i, &size); i++)
        if (strcmp(size.name, name) == 0)
            return size.content_bytes;
    return 0;
}

pc_status order_store_load(order_store *store, table_reader *reader, job *work, pc_error *error)
{
    const layered_table *layers = store->layers;
    const record_store *records = &layers->records[SPARSE_TO_GO];
    uint64_t room = branch_bytes(layers);
    if (room > UINT32_MAX || room + SPARE_MEMORY > job_memory_left(work))
        return PC_OK;
    store->bytes = job_alloc(work, room, 1, error);
    store->starts = job_alloc(work, (size_t)records->count + 1, sizeof *store->starts, error);
    if (!store->bytes || !store->starts)
        return PC_ERR_MEMORY;
    for (uint32_t number = 0, at = 0; number < records->count; number++) {
        byte_cursor record;
        TRY(records_read(records, reader, number, &record, error));
        size_t size = cursor_left(&record);
        if (size > room - at)
            return layered_malformed(layers, SPARSE_TO_GO, number, error);
        cursor_read(&record, store->bytes + at, size);
        store->starts[number + 1] = at += (uint32_t)size;
        if (number % 4096 == 0)
            TRY(job_check(work, error));
    }
    return PC_OK;
}

void order_store_free(order_store *store)
{
    job_free(store->bytes);
    job_free(store->starts);
}

static pc_status read_set(const stored_orders *orders, int to_go, uint32_t number, uint64_t *words,
                          pc_error *error)
{
    const order_store *store = orders->store;
    const record_store *records = &store->layers->records[to_go];
    byte_cursor bytes;
    if (store->starts && to_go == SPARSE_TO_GO && number < records->count)
        bytes = cursor_over(store->bytes + store->starts[number],
                            store->starts[number + 1] - store->starts[number]);
    else
        TRY(records_read(records, orders->reader, number, &bytes, error));
    return sparse_unpack(bytes, words, orders_words(to_go))
               ? PC_OK
               : layered_malformed(store->layers, to_go, number, error);
}

pc_status stored_orders_open(stored_orders *orders, int to_go, uint32_t number, pc_error *error)
{
    if (to_go < FORK_TO_GO) {
        orders->unread = 0;
        memset(orders->fork.counts, 0, sizeof orders->fork.counts);
        memset(orders->words, 0, orders_words(to_go) * sizeof *orders->words);
        return read_set(orders, to_go, number, orders->words, error);
    }
    const layered_table *layers = orders->store->layers;
    byte_cursor bytes;
    TRY(records_read(&layers->records[FORK_TO_GO], orders->reader, number, &bytes, error));
    orders->unread = PC_FULL_BAG;
    return fork_unpack(bytes, &orders->fork) ? PC_OK
                                             : layered_malformed(layers, FORK_TO_GO, number, error);
}

pc_status stored_orders_find(stored_orders *orders, bitboard board, bool *present, pc_error *error)
{
    const layered_table *layers = orders->store->layers;
    uint32_t number = NO_RECORD;
    TRY(layered_find(layers, orders->reader, board, &number, error));
    *present = number != NO_RECORD;
    return *present ? stored_orders_open(orders, board_to_go(board, layers->lines), number, error)
                    : PC_OK;
}

static void prefetch_branches(const stored_orders *orders, unsigned first_pieces)
{
    const record_store *sets = &orders->store->layers->records[SPARSE_TO_GO];
    const order_fork *fork = &orders->fork;
    const uint32_t *numbers = fork->numbers;
    for (size_t piece = 0; piece < PC_PIECES; numbers += fork->counts[piece++])
        for (size_t i = 0; first_pieces >> piece & 1 && i < fork->counts[piece]; i++)
            section_prefetch(sets->section, numbers[i] / sets->per_block);
}

pc_status stored_orders_read(stored_orders *orders, unsigned first_pieces, pc_error *error)
{
    first_pieces &= orders->unread;
    if (!first_pieces)
        return PC_OK;
    if (!orders->store->starts)
        prefetch_branches(orders, first_pieces);
    const order_fork *fork = &orders->fork;
    const uint32_t *numbers = fork->numbers;
    for (size_t piece = 0; piece < PC_PIECES; numbers += fork->counts[piece++]) {
        if (!(first_pieces >> piece & 1))
            continue;
        uint64_t *words = orders->words + piece * BRANCH_WORDS;
        memset(words, 0, BRANCH_WORDS * sizeof *words);
        for (size_t i = 0; i < fork->counts[piece]; i++)
            TRY(read_set(orders, SPARSE_TO_GO, numbers[i], words, error));
    }
    orders->unread &= ~first_pieces;
    return PC_OK;
}
