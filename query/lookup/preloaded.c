#include "query/lookup/preloaded.h"

#include <stdlib.h>

#include "pcbase/potential.h"
#include "query/lookup/lookup.h"

enum { BLOCKS_IN_A_GRAIN = 256, RECORDS_IN_A_GRAIN = 1 << 14 };

typedef struct {
    const layered_table *layers;
    preloaded *memory;
    int to_go;
} unpacking;

static pc_status place_block(const unpacking *unpack, table_reader *reader, uint32_t block,
                             pc_error *error)
{
    const preloaded *memory = unpack->memory;
    const board_index *index = &unpack->layers->indexes[unpack->to_go];
    bitboard boards[INDEX_BLOCK_BOARDS];
    uint32_t numbers[INDEX_BLOCK_BOARDS], count;
    TRY(board_index_block(index, reader, block, boards, numbers, &count, error));
    for (uint32_t i = 0; i < count; i++)
        __builtin_prefetch(preloaded_slot(memory, (uint64_t)boards[i]), 1);
    for (uint32_t i = 0; i < count; i++) {
        if (numbers[i] >= unpack->layers->records[unpack->to_go].count)
            return section_malformed(index->section, block, error);
        uint64_t value = (uint64_t)boards[i] << PRELOADED_NUMBER_BITS | (numbers[i] + 1), empty = 0;
        for (size_t slot = (size_t)(preloaded_slot(memory, (uint64_t)boards[i]) - memory->slots);
             !__atomic_compare_exchange_n(&memory->slots[slot], &empty, value, false,
                                          __ATOMIC_RELAXED, __ATOMIC_RELAXED);
             empty = 0)
            slot = (slot + 1) % memory->slot_count;
    }
    return PC_OK;
}

static pc_status place_boards(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    (void)worker;
    table_reader *reader = table_reader_new();
    pc_status status = reader ? PC_OK : FAIL_MEMORY(error);
    for (size_t block = first; status == PC_OK && block < end; block++)
        status = place_block(context, reader, (uint32_t)block, error);
    table_reader_free(reader);
    return status;
}

static pc_status place_records(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    (void)worker;
    const unpacking *unpack = context;
    preloaded_record *out = unpack->memory->records + unpack->memory->first_record[unpack->to_go];
    table_reader *reader = table_reader_new();
    pc_status status = reader ? PC_OK : FAIL_MEMORY(error);
    for (size_t i = first; status == PC_OK && i < end; i++) {
        status = reach_table_record((const reach_table *)unpack->layers, reader, unpack->to_go,
                                    (uint32_t)i, &out[i].held, error);
        out[i].unheld = reach_record_unheld(&out[i].held);
    }
    table_reader_free(reader);
    return status;
}

static bool can_preload(const layered_table *layers)
{
    bool fits = layers->lines <= PRELOADED_LINES;
    for (int to_go = 0; to_go <= layers->to_go; to_go++)
        fits &= layers->records[to_go].count < 1u << PRELOADED_NUMBER_BITS;
    return fits;
}

static pc_status unpack_table(pc_session *session, const layered_table *layers, preloaded *memory,
                              pc_error *error)
{
    job *owner = base_job(session_base(session)), *work = session_job(session);
    size_t boards = 0;
    for (int to_go = 0; to_go <= layers->to_go; to_go++) {
        boards += layers->indexes[to_go].count;
        memory->first_record[to_go + 1] =
            memory->first_record[to_go] + layers->records[to_go].count;
    }
    memory->slot_count = boards * 7 / 4 + 1;
    memory->slots = job_alloc(owner, memory->slot_count, sizeof(uint64_t), error);
    memory->records =
        job_alloc(owner, memory->first_record[layers->to_go + 1], sizeof(preloaded_record), error);
    if (!memory->slots || !memory->records)
        return PC_ERR_MEMORY;
    for (unpacking unpack = {layers, memory, 0}; unpack.to_go <= layers->to_go; unpack.to_go++) {
        job_report(work, "preloading", (uint64_t)unpack.to_go, (uint64_t)layers->to_go + 1);
        TRY(job_for(work, NULL, section_block_count(layers->indexes[unpack.to_go].section),
                    BLOCKS_IN_A_GRAIN, place_boards, &unpack, error));
        TRY(job_for(work, NULL, layers->records[unpack.to_go].count, RECORDS_IN_A_GRAIN,
                    place_records, &unpack, error));
    }
    return PC_OK;
}

typedef struct {
    size_t count;
    preloaded tables[];
} preloaded_tables;

static void free_all(void *state)
{
    preloaded_tables *all = state;
    for (size_t i = 0; i < all->count; i++) {
        job_free(all->tables[i].slots);
        job_free(all->tables[i].records);
    }
    free(all);
}

static pc_status unpack_all(pc_session *session, const void *argument, void **state,
                            pc_error *error)
{
    layered_tables *files = (layered_tables *)argument;
    preloaded_tables *all = calloc(1, sizeof *all + files->count * sizeof(preloaded));
    if (!all)
        return FAIL_MEMORY(error);
    all->count = files->count;
    pc_status status = PC_OK;
    for (size_t i = 0; status == PC_OK && i < files->count; i++)
        if (can_preload(&files->tables[i]))
            status = unpack_table(session, &files->tables[i], &all->tables[i], error);
    if (status != PC_OK) {
        free_all(all);
        return status;
    }
    for (size_t i = 0; i < files->count; i++)
        if (all->tables[i].slots)
            files->tables[i].in_memory = &all->tables[i];
    *state = all;
    return PC_OK;
}

pc_status pc_preload(pc_session *session, pc_error *error)
{
    static const attachment key = {unpack_all, free_all};
    job_begin(session_job(session));
    layered_tables *files;
    TRY(layered_tables_of(session, &reach_tables, &files, error));
    if (!files->count)
        return FAIL(error, PC_ERR_NO_TABLE,
                    "there is no table to preload: run 'pcbase build reach --rules %s'",
                    session_rules(session)->name);
    void *state;
    return shared_state(session, &key, files, &state, error);
}
