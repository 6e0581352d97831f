#include "query/openers/forks.h"

#include <stdio.h>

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

pc_status fork_store_load(fork_store *store, table_reader *reader, job *work, pc_error *error)
{
    const layered_table *layers = &store->chance->layers;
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

void fork_store_free(fork_store *store)
{
    job_free(store->bytes);
    job_free(store->starts);
}

pc_status fork_read(const fork_store *store, table_reader *reader, uint32_t record,
                    order_fork *fork, pc_error *error)
{
    const layered_table *layers = &store->chance->layers;
    byte_cursor bytes;
    TRY(records_read(&layers->records[FORK_TO_GO], reader, record, &bytes, error));
    return fork_unpack(bytes, fork) ? PC_OK : layered_malformed(layers, FORK_TO_GO, record, error);
}

static pc_status read_record(const fork_store *store, table_reader *reader, uint32_t number,
                             byte_cursor *bytes, pc_error *error)
{
    const record_store *records = &store->chance->layers.records[SPARSE_TO_GO];
    if (store->starts && number < records->count) {
        *bytes = cursor_over(store->bytes + store->starts[number],
                             store->starts[number + 1] - store->starts[number]);
        return PC_OK;
    }
    if (!store->recent)
        return records_read(records, reader, number, bytes, error);
    __auto_type slot = &store->recent->slots[number % RECENT_RECORDS];
    if (slot->number && slot->number - 1 == number) {
        *bytes = cursor_over(slot->bytes, slot->size);
        return PC_OK;
    }
    TRY(records_read(records, reader, number, bytes, error));
    if (cursor_left(bytes) <= sizeof slot->bytes) {
        slot->number = number + 1;
        slot->size = (uint32_t)cursor_left(bytes);
        memcpy(slot->bytes, bytes->at, slot->size);
    }
    return PC_OK;
}

pc_status fork_branch(const fork_store *store, table_reader *reader, const order_fork *fork,
                      pc_piece piece, uint64_t orders[WHOLE_FORK_WORDS], pc_error *error)
{
    const layered_table *layers = &store->chance->layers;
    const uint32_t *number = fork->numbers;
    for (pc_piece before = 0; before < piece; before++)
        number += fork->counts[before];
    uint64_t *words = orders + (size_t)piece * BRANCH_WORDS;
    memset(words, 0, BRANCH_WORDS * sizeof *words);
    for (const uint32_t *end = number + fork->counts[piece]; number < end; number++) {
        byte_cursor bytes;
        TRY(read_record(store, reader, *number, &bytes, error));
        if (!sparse_unpack(bytes, words, BRANCH_WORDS))
            return layered_malformed(layers, SPARSE_TO_GO, *number, error);
    }
    return PC_OK;
}
