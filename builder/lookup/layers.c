#include "builder/lookup/layers.h"

#include <stdio.h>

#include "game/support/random.h"

enum { PARTS = 4 };

typedef struct {
    layer_counts counts;
    uint64_t records, words;
} layer_header;

static void name_part(int to_go, int part, char name[TABLE_NAME_BYTES])
{
    snprintf(name, TABLE_NAME_BYTES, "layer-%d.%d", to_go, part);
}

/* Large arrays are saved in pieces, so that restoring one does not hold it twice. */
enum { PIECE_BYTES = 64 << 20 };

static pc_status copy_array(table_build *build, const char *name, uint8_t *array, size_t size,
                            bool *restored, pc_error *error)
{
    byte_buffer bytes = {0};
    pc_status status = PC_OK;
    for (size_t done = 0; status == PC_OK && done < size && (!restored || *restored);
         done += PIECE_BYTES) {
        char piece[2 * TABLE_NAME_BYTES];
        snprintf(piece, sizeof piece, "%s.%zu", name, done / PIECE_BYTES);
        size_t length = min_size(PIECE_BYTES, size - done);
        status = restored ? build_restore(build, piece, &bytes, restored, error)
                          : build_save(build, piece, array + done, length, error);
        if (restored)
            *restored = status == PC_OK && *restored && bytes.size == length;
        if (restored && *restored)
            memcpy(array + done, bytes.data, length);
    }
    buffer_free(&bytes);
    return status;
}

/* Saves if `restored` is NULL. */
static pc_status copy_arrays(table_build *build, const solved_layer *layer, int to_go,
                             size_t boards, const layer_header *header, bool *restored,
                             pc_error *error)
{
    void *arrays[PARTS] = {NULL, layer->of_boards, layer->records.starts, layer->records.words};
    size_t sizes[PARTS] = {0, boards * sizeof(uint32_t),
                           header->records ? (header->records + 1) * sizeof(uint64_t) : 0,
                           header->words * sizeof(uint64_t)};
    for (int part = 1; part < PARTS; part++) {
        char name[TABLE_NAME_BYTES];
        name_part(to_go, part, name);
        TRY(copy_array(build, name, arrays[part], sizes[part], restored, error));
    }
    return PC_OK;
}

pc_status layer_save(table_build *build, const solved_layer *layer, int to_go, size_t boards,
                     pc_error *error)
{
    const record_pool *records = &layer->records;
    layer_header header = {layer->counts, records->count,
                           records->count ? records->starts[records->count] : 0};
    TRY(copy_arrays(build, layer, to_go, boards, &header, NULL, error));
    char name[TABLE_NAME_BYTES];
    name_part(to_go, 0, name);
    return build_save(build, name, &header, sizeof header, error);
}

pc_status layer_restore(table_build *build, solved_layer *layer, int to_go, size_t boards,
                        bool *found, pc_error *error)
{
    char name[TABLE_NAME_BYTES];
    name_part(to_go, 0, name);
    byte_buffer bytes = {0};
    pc_status status = build_restore(build, name, &bytes, found, error);
    layer_header header;
    byte_cursor cursor = cursor_over(bytes.data, bytes.size);
    cursor_read(&cursor, &header, sizeof header);
    buffer_free(&bytes);
    if (status != PC_OK || !*found)
        return status;
    job *work = build_job(build);
    *layer = (solved_layer){
        .records = {.count = (uint32_t)header.records,
                    .starts = job_alloc(work, header.records + 1, sizeof(uint64_t), error),
                    .words = job_alloc(work, header.words, sizeof(uint64_t), error)},
        .of_boards = job_alloc(work, boards, sizeof(uint32_t), error),
        .counts = header.counts};
    status = layer->records.starts && layer->records.words && layer->of_boards
                 ? copy_arrays(build, layer, to_go, boards, &header, found, error)
                 : PC_ERR_MEMORY;
    if (status != PC_OK || !*found)
        solved_layer_free(layer);
    return status;
}

typedef struct {
    const record_pool *records;
    int to_go;
    record_packer *pack;
} packing;

static void pack_record(const void *context, uint32_t number, byte_buffer *out)
{
    const packing *packer = context;
    packer->pack(pool_record(packer->records, number), packer->to_go, out);
}

/* Judged from evenly spread records. */
static pc_status records_per_block(const packing *packer, size_t block_bytes, uint32_t *per_block,
                                   pc_error *error)
{
    enum { SAMPLES = 1024 };
    size_t count = packer->records->count, samples = min_size(count, SAMPLES);
    byte_buffer bytes = {0};
    for (size_t i = 0; i < samples; i++)
        pack_record(packer, (uint32_t)(i * count / samples), &bytes);
    *per_block = (uint32_t)max_size(block_bytes * samples / (bytes.size + samples + 1), 1);
    bool failed = bytes.failed;
    buffer_free(&bytes);
    return failed ? FAIL_MEMORY(error) : PC_OK;
}

pc_status layer_write(table_build *build, const graph_layer *boards, const solved_layer *layer,
                      int to_go, record_packer *pack, size_t block_bytes, layer_totals *totals,
                      pc_error *error)
{
    const record_pool *records = &layer->records;
    totals->boards += boards->count;
    totals->records += records->count;
    totals->record_bytes += records->count ? records->starts[records->count] * sizeof(uint64_t) : 0;
    for (uint32_t i = 0; i < boards->count; i++) {
        __builtin_prefetch(&records->starts[layer->of_boards[min_size(i + 16, boards->count - 1)]]);
        totals->unshared_bytes +=
            pool_record(records, layer->of_boards[i]).count * sizeof(uint64_t);
    }
    totals->counts.edges += layer->counts.edges;
    totals->counts.equal_branches += layer->counts.equal_branches;
    totals->counts.dominated_branches += layer->counts.dominated_branches;

    build_stage(build, "write");
    table_writer *writer;
    TRY(build_writer(build, &writer, error));
    TRY(board_index_write(writer, to_go, boards->boards, layer->of_boards, boards->count, error));
    packing packer = {records, to_go, pack};
    uint32_t per_block;
    TRY(records_per_block(&packer, block_bytes, &per_block, error));
    char name[TABLE_NAME_BYTES];
    snprintf(name, sizeof name, LAYER_RECORDS, to_go);
    return records_write(writer, name, records->count, per_block, pack_record, &packer, error);
}

pc_status layer_totals_write(table_build *build, const layer_totals *totals, pc_error *error)
{
    const table_fact facts[] = {
        {"boards", totals->boards},
        {"edges", totals->counts.edges},
        {"records", totals->records},
        {"record_bytes", totals->record_bytes},
        {"record_bytes_unshared", totals->unshared_bytes},
        {"equal_branches", totals->counts.equal_branches},
        {"dominated_branches", totals->counts.dominated_branches},
    };
    table_writer *writer;
    TRY(build_writer(build, &writer, error));
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        TRY(table_write_fact(writer, facts[i].name, facts[i].value, error));
    return PC_OK;
}

pc_status layers_check_sample(const table *file, pc_session *live, size_t samples,
                              board_check *check, pc_error *error)
{
    enum { QUICK_TO_GO = 7 };
    layered_table layers;
    TRY(layered_table_open(file, &layers, error));
    uint64_t seed = table_content_hash(file);
    for (size_t i = 0; i < samples; i++) {
        job_report(session_job(live), "recomputing", i, samples);
        int to_go = 1 + (int)(i % min_size((size_t)layers.to_go, QUICK_TO_GO));
        const board_index *index = &layers.indexes[to_go];
        if (!index->count)
            continue;
        uint32_t rank = (uint32_t)random_below(&seed, index->count), count;
        bitboard boards[INDEX_BLOCK_BOARDS];
        uint32_t numbers[INDEX_BLOCK_BOARDS], place = rank % INDEX_BLOCK_BOARDS;
        TRY(board_index_block(index, session_reader(live), rank / INDEX_BLOCK_BOARDS, boards,
                              numbers, &count, error));
        bool agrees;
        TRY(check(&layers, live, boards[place], numbers[place], &agrees, error));
        if (!agrees)
            return FAIL(error, PC_ERR_CORRUPT, "%s is wrong about board %u of those with %d to go",
                        table_path(file), rank, to_go);
    }
    return PC_OK;
}
