#include "query/preview/unpacked.h"

#include "query/lookup/lookup.h"
#include "query/preview/pages.h"
#include "schema/board_index.h"

enum {
    UNPACKED_LINES = 4,
    UNPACKED_TO_GO = 5, /* higher layers have too few dead ends and twins to repay a lookup */
    ORDER_WORDS = PC_PIECES * PC_PIECES,
    BUCKETS_A_PART = 256,
    RECORDS_A_PART = 32,
    ENTRIES_A_PAIR = 11, /* of two buckets, on average */
    PARTS_AT_ONCE = 16,
};

/* A large layer is unpacked only once the process has searched for as long as that takes, or much
 * sooner if it asks question after question. From then on, a short search unpacks for a third of
 * its time, and a long one, which gains most, for three quarters. */
enum {
    SMALL_LAYER_BOARDS = 1 << 16,
    STEPS_A_LARGE_BOARD = 3,
    LEAST_LARGE_STEPS = 12 << 20, /* the first large layer alone saves little */
    LATER_QUESTION_WEIGHT = 8,
    SHORT_SEARCH_STEPS = 1 << 19,
    STEPS_A_PART_IF_SHORT = 512,
    STEPS_A_PART_IF_LONG = 16,
};

/* A layer is unpacked in *parts*: the pages of its map, the blocks of its index, then runs of
 * its records. */
typedef struct {
    alias_map map;
    const board_index *index;
    const record_store *records;
    uint32_t stretches, blocks, parts;
    atomic_bool busy; /* one thread at a time unpacks a layer */
    uint32_t unpacked;
} unpacked_layer;

struct unpacked_table {
    const layered_table *source;
    unpacked_layer layers[UNPACKED_TO_GO + 1];
    _Atomic(const alias_map *) whole[UNPACKED_TO_GO + 1];
    uint64_t *order_pool;
    _Alignas(64) atomic_size_t steps, owed; /* `owed` is in parts x STEPS_A_PART_IF_SHORT */
    atomic_size_t questions;
    atomic_bool finished;
};

typedef struct {
    const layered_table *table;
    bool has_orders;
} table_source;

/* One for each table that has been searched under. */
typedef struct {
    _Atomic(unpacked_table *) of_table[2 * MAX_TABLES_OF_A_KIND];
} table_shelf;

static void unpacked_free(unpacked_table *unpacked)
{
    if (!unpacked)
        return;
    for (int to_go = 1; to_go <= UNPACKED_TO_GO; to_go++)
        job_free(unpacked->layers[to_go].map.entries);
    job_free(unpacked->layers[UNPACKED_ORDERS_TO_GO].map.orders);
    job_free(unpacked->order_pool);
    job_free(unpacked);
}

static pc_status create_shelf(pc_session *session, const void *argument, void **state,
                              pc_error *error)
{
    (void)argument;
    *state = job_alloc(base_job(session_base(session)), 1, sizeof(table_shelf), error);
    return *state ? PC_OK : PC_ERR_MEMORY;
}

static void destroy_shelf(void *state)
{
    table_shelf *shelf = state;
    for (size_t i = 0; i < COUNT_OF(shelf->of_table); i++)
        unpacked_free(shelf->of_table[i]);
    job_free(shelf);
}

static const attachment shelf_key = {create_shelf, destroy_shelf};

static pc_status make_room_for_orders(unpacked_table *unpacked, unpacked_layer *layer, job *work,
                                      pc_error *error)
{
    size_t count = layer->records->count;
    layer->parts += (count + RECORDS_A_PART - 1) / RECORDS_A_PART;
    layer->map.orders = job_alloc(work, count + 1, sizeof(unpacked_orders), error);
    unpacked->order_pool = job_alloc(work, count, ORDER_WORDS * sizeof(uint64_t), error);
    return layer->map.orders && unpacked->order_pool ? PC_OK : PC_ERR_MEMORY;
}

/* The large arrays are only address space until they are filled. */
static pc_status unpacked_new(table_source source, job *work, unpacked_table **made,
                              pc_error *error)
{
    unpacked_table *unpacked = *made = job_alloc(work, 1, sizeof *unpacked, error);
    if (!unpacked)
        return PC_ERR_MEMORY;
    unpacked->source = source.table;
    for (int to_go = 1; to_go <= UNPACKED_TO_GO && to_go < source.table->to_go; to_go++) {
        unpacked_layer *layer = &unpacked->layers[to_go];
        layer->index = &source.table->indexes[to_go];
        layer->records = &source.table->records[to_go];
        if (layer->records->count >= (1u << ALIAS_BITS) - 1)
            continue;
        layer->map.same_orders = source.has_orders && to_go <= STORED_ORDERS_TO_GO;
        layer->map.buckets = 2 * (size_t)layer->index->count / ENTRIES_A_PAIR + 1;
        layer->map.entries =
            job_alloc(work, layer->map.buckets, BUCKET_ENTRIES * sizeof(uint64_t), error);
        if (!layer->map.entries)
            return PC_ERR_MEMORY;
        layer->stretches = (uint32_t)(layer->map.buckets / BUCKETS_A_PART);
        layer->blocks = section_block_count(layer->index->section);
        layer->parts = layer->stretches + layer->blocks;
        if (source.has_orders && to_go == UNPACKED_ORDERS_TO_GO)
            TRY(make_room_for_orders(unpacked, layer, work, error));
    }
    return PC_OK;
}

static pc_status shelved(table_shelf *shelf, table_source source, job *work,
                         unpacked_table **unpacked, pc_error *error)
{
    for (size_t i = 0; i < COUNT_OF(shelf->of_table); i++) {
        unpacked_table *there = shelf->of_table[i], *made = NULL;
        pc_status status = there ? PC_OK : unpacked_new(source, work, &made, error);
        if (!there && status == PC_OK &&
            atomic_compare_exchange_strong(&shelf->of_table[i], &there, made))
            there = made;
        else
            unpacked_free(made);
        TRY(status);
        if (there->source == source.table) {
            *unpacked = there;
            break;
        }
    }
    return PC_OK;
}

pc_status unpacked_holding(pc_session *session, bitboard root, int lines, unpacked_table **unpacked,
                           pc_error *error)
{
    *unpacked = NULL;
    if (lines > UNPACKED_LINES)
        return PC_OK;
    table_source source;
    uint32_t record;
    TRY(layered_holding(session, &chance_tables, root, lines, &source.table, &record, error));
    source.has_orders = source.table;
    if (!source.table)
        TRY(layered_holding(session, &reach_tables, root, lines, &source.table, &record, error));
    if (!source.table)
        return PC_OK;
    void *shelf;
    TRY(shared_state(session, &shelf_key, NULL, &shelf, error));
    TRY(shelved(shelf, source, base_job(session_base(session)), unpacked, error));
    if (*unpacked)
        (*unpacked)->questions++;
    return PC_OK;
}

static void alias_map_add(const alias_map *map, uint64_t board, uint32_t alias)
{
    size_t bucket = alias_map_bucket(map, board);
    while (map->entries[bucket * BUCKET_ENTRIES + BUCKET_ENTRIES - 1])
        bucket = alias_map_next(map, bucket);
    uint64_t *entries = map->entries + bucket * BUCKET_ENTRIES;
    size_t used = 0;
    for (int i = 0; i < BUCKET_ENTRIES; i++)
        used += entries[i] != 0;
    entries[used] = board << ALIAS_BITS | alias;
}

static pc_status unpack_block(const unpacked_layer *layer, table_reader *reader, uint32_t block,
                              pc_error *error)
{
    bitboard boards[INDEX_BLOCK_BOARDS];
    uint32_t records[INDEX_BLOCK_BOARDS], count;
    TRY(board_index_block(layer->index, reader, block, boards, records, &count, error));
    for (uint32_t i = 0; i < count; i++) {
        if (records[i] >= layer->records->count)
            return section_malformed(layer->index->section, block, error);
        alias_map_prefetch(&layer->map, alias_map_bucket(&layer->map, (uint64_t)boards[i]));
    }
    for (uint32_t i = 0; i < count; i++)
        alias_map_add(&layer->map, (uint64_t)boards[i], records[i] + 1);
    return PC_OK;
}

static pc_status unpack_orders(unpacked_table *unpacked, table_reader *reader, uint32_t number,
                               pc_error *error)
{
    const unpacked_layer *layer = &unpacked->layers[UNPACKED_ORDERS_TO_GO];
    byte_cursor bytes;
    uint64_t words[ORDER_WORDS] = {0}, present = 0;
    TRY(records_read(layer->records, reader, number, &bytes, error));
    if (!sparse_unpack(bytes, words, ORDER_WORDS))
        return layered_malformed(unpacked->source, UNPACKED_ORDERS_TO_GO, number, error);
    size_t count = 0;
    for (int i = 0; i < ORDER_WORDS; i++) {
        present |= words[i] ? pair_bit(i / PC_PIECES, i % PC_PIECES) : 0;
        words[count] = words[i];
        count += words[i] != 0;
    }
    const unpacked_orders *last = &layer->map.orders[number];
    uint64_t *kept =
        number ? last->words + __builtin_popcountll(last->present) : unpacked->order_pool;
    memcpy(kept, words, count * sizeof *words);
    layer->map.orders[number + 1] = (unpacked_orders){present, kept};
    return PC_OK;
}

static pc_status unpack_part(unpacked_table *unpacked, const unpacked_layer *layer,
                             table_reader *reader, uint32_t part, pc_error *error)
{
    if (part < layer->stretches) {
        const size_t entries = (size_t)BUCKETS_A_PART * BUCKET_ENTRIES;
        touch_pages(layer->map.entries + part * entries, entries * sizeof(uint64_t));
        return PC_OK;
    }
    part -= layer->stretches;
    if (part < layer->blocks)
        return unpack_block(layer, reader, part, error);
    uint32_t first = (part - layer->blocks) * RECORDS_A_PART;
    for (uint32_t i = first; i < min_size(first + RECORDS_A_PART, layer->records->count); i++)
        TRY(unpack_orders(unpacked, reader, i, error));
    return PC_OK;
}

/* A damaged part fails again for each search that reaches it. */
static pc_status unpack_in_layer(unpacked_table *unpacked, int to_go, table_reader *reader,
                                 pc_error *error)
{
    unpacked_layer *layer = &unpacked->layers[to_go];
    for (int i = 0; i < PARTS_AT_ONCE && layer->unpacked < layer->parts; i++, layer->unpacked++)
        TRY(unpack_part(unpacked, layer, reader, layer->unpacked, error));
    if (layer->unpacked < layer->parts)
        return PC_OK;
    unpacked->whole[to_go] = &layer->map;
    section_release(layer->index->section);
    if (layer->map.orders)
        section_release(layer->records->section);
    return PC_OK;
}

static size_t steps_before_unpacking(const unpacked_layer *layer)
{
    size_t boards = layer->index->count;
    return boards < SMALL_LAYER_BOARDS ? boards / 2
                                       : max_size(boards * STEPS_A_LARGE_BOARD, LEAST_LARGE_STEPS);
}

static pc_status unpack_some(unpacked_table *unpacked, table_reader *reader, pc_error *error)
{
    bool finished = true;
    for (int to_go = 1; to_go <= UNPACKED_TO_GO; to_go++) {
        unpacked_layer *layer = &unpacked->layers[to_go];
        if (!layer->parts || unpacked->whole[to_go])
            continue;
        finished = false;
        if (unpacked->steps < steps_before_unpacking(layer))
            break;
        if (atomic_exchange(&layer->busy, true))
            continue;
        pc_status status = unpack_in_layer(unpacked, to_go, reader, error);
        layer->busy = false;
        return status;
    }
    if (finished)
        unpacked->finished = true;
    return PC_OK;
}

pc_status unpacked_note_work(unpacked_table *unpacked, uint32_t steps, size_t search_steps,
                             table_reader **reader, pc_error *error)
{
    if (atomic_load_explicit(&unpacked->finished, memory_order_relaxed))
        return PC_OK;
    unpacked->steps += (size_t)steps * (unpacked->questions > 1 ? LATER_QUESTION_WEIGHT : 1);
    if (!*reader)
        *reader = table_reader_new();
    if (!*reader)
        return FAIL_MEMORY(error);
    size_t owed = steps;
    if (search_steps > SHORT_SEARCH_STEPS)
        owed *= STEPS_A_PART_IF_SHORT / STEPS_A_PART_IF_LONG;
    size_t before = atomic_fetch_add(&unpacked->owed, owed);
    size_t turn = (size_t)STEPS_A_PART_IF_SHORT * PARTS_AT_ONCE;
    for (size_t due = (before + owed) / turn - before / turn; due > 0; due--)
        TRY(unpack_some(unpacked, *reader, error));
    return PC_OK;
}

const alias_map *unpacked_map(const unpacked_table *unpacked, int to_go)
{
    return unpacked && to_go <= UNPACKED_TO_GO
               ? atomic_load_explicit(&unpacked->whole[to_go], memory_order_acquire)
               : NULL;
}
