#include "query/preview/classes.h"

#include "query/lookup/lookup.h"
#include "query/preview/pages.h"
#include "schema/board_index.h"

enum {
    CLASS_LINES = 4,
    CLASS_TO_GO = 5, /* higher layers have too few dead ends and twins to repay a lookup */
    ORDER_WORDS = PC_PIECES * PC_PIECES,
    RECORDS_A_PART = 32,
    ENTRIES_A_PAIR = 11, /* of two buckets, on average */
    PARTS_AT_ONCE = 16,
};

/* A layer is unpacked only once the process has searched for about as long as that takes. From then
 * on, a short search unpacks for a fifth of its time, and a long one, which gains most, for three
 * quarters. */
enum {
    BOARDS_A_STEP = 2,
    SMALL_LAYER_STEPS = 1 << 15,
    LARGE_LAYER_STEPS = 1 << 21, /* at least: the first large layer alone saves little */
    SHORT_SEARCH_STEPS = 1 << 17,
    STEPS_A_PART_IF_SHORT = 256,
    STEPS_A_PART_IF_LONG = 16,
};

/* A layer is unpacked in *parts*: the blocks of its index, then runs of its records. */
typedef struct {
    class_map map;
    const board_index *index;
    const record_store *records;
    uint32_t blocks, parts;
    atomic_bool busy; /* one thread at a time unpacks a layer */
    uint32_t unpacked;
} class_layer;

struct board_classes {
    const layered_table *source;
    class_layer layers[CLASS_TO_GO + 1];
    _Atomic(const class_map *) whole[CLASS_TO_GO + 1];
    uint64_t *order_pool;
    _Alignas(64) atomic_size_t steps, owed; /* `owed` is in parts x STEPS_A_PART_IF_SHORT */
    atomic_bool finished;
};

typedef struct {
    const layered_table *table;
    bool has_orders;
} class_source;

/* One for each table that has been searched under. */
typedef struct {
    _Atomic(board_classes *) of_table[2 * MAX_TABLES_OF_A_KIND];
} class_shelf;

static void classes_free(board_classes *classes)
{
    if (!classes)
        return;
    for (int to_go = 1; to_go <= CLASS_TO_GO; to_go++)
        job_free(classes->layers[to_go].map.entries);
    job_free(classes->layers[CLASS_ORDERS_TO_GO].map.orders);
    job_free(classes->order_pool);
    job_free(classes);
}

static pc_status create_shelf(pc_session *session, const void *argument, void **state,
                              pc_error *error)
{
    (void)argument;
    *state = job_alloc(base_job(session_base(session)), 1, sizeof(class_shelf), error);
    return *state ? PC_OK : PC_ERR_MEMORY;
}

static void destroy_shelf(void *state)
{
    class_shelf *shelf = state;
    for (size_t i = 0; i < COUNT_OF(shelf->of_table); i++)
        classes_free(shelf->of_table[i]);
    job_free(shelf);
}

static const attachment shelf_key = {create_shelf, destroy_shelf};

static pc_status make_room_for_orders(board_classes *classes, class_layer *layer, job *work,
                                      pc_error *error)
{
    size_t count = layer->records->count;
    layer->parts += (count + RECORDS_A_PART - 1) / RECORDS_A_PART;
    layer->map.orders = job_alloc(work, count + 1, sizeof(class_orders), error);
    classes->order_pool = job_alloc(work, count, ORDER_WORDS * sizeof(uint64_t), error);
    return layer->map.orders && classes->order_pool ? PC_OK : PC_ERR_MEMORY;
}

/* The large arrays are only address space until they are filled. */
static pc_status classes_new(class_source source, job *work, board_classes **made, pc_error *error)
{
    board_classes *classes = *made = job_alloc(work, 1, sizeof *classes, error);
    if (!classes)
        return PC_ERR_MEMORY;
    classes->source = source.table;
    for (int to_go = 1; to_go <= CLASS_TO_GO && to_go < source.table->to_go; to_go++) {
        class_layer *layer = &classes->layers[to_go];
        layer->index = &source.table->indexes[to_go];
        layer->records = &source.table->records[to_go];
        if (layer->records->count >= (1u << CLASS_NUMBER_BITS) - 1)
            continue;
        layer->map.same_orders = source.has_orders && to_go <= STORED_ORDERS_TO_GO;
        layer->map.buckets = 2 * (size_t)layer->index->count / ENTRIES_A_PAIR + 1;
        layer->map.entries =
            job_alloc(work, layer->map.buckets, CLASS_BUCKET * sizeof(uint64_t), error);
        if (!layer->map.entries)
            return PC_ERR_MEMORY;
        layer->parts = layer->blocks = section_block_count(layer->index->section);
        if (source.has_orders && to_go == CLASS_ORDERS_TO_GO)
            TRY(make_room_for_orders(classes, layer, work, error));
    }
    return PC_OK;
}

static pc_status shelved(class_shelf *shelf, class_source source, job *work,
                         board_classes **classes, pc_error *error)
{
    for (size_t i = 0; i < COUNT_OF(shelf->of_table); i++) {
        board_classes *there = shelf->of_table[i], *made = NULL;
        pc_status status = there ? PC_OK : classes_new(source, work, &made, error);
        if (!there && status == PC_OK &&
            atomic_compare_exchange_strong(&shelf->of_table[i], &there, made))
            there = made;
        else
            classes_free(made);
        TRY(status);
        if (there->source == source.table) {
            *classes = there;
            break;
        }
    }
    return PC_OK;
}

pc_status classes_holding(pc_session *session, bitboard root, int lines, board_classes **classes,
                          pc_error *error)
{
    *classes = NULL;
    if (lines > CLASS_LINES)
        return PC_OK;
    class_source source;
    uint32_t record;
    TRY(layered_holding(session, &chance_tables, root, lines, &source.table, &record, error));
    source.has_orders = source.table;
    if (!source.table)
        TRY(layered_holding(session, &reach_tables, root, lines, &source.table, &record, error));
    if (!source.table)
        return PC_OK;
    void *shelf;
    TRY(shared_state(session, &shelf_key, NULL, &shelf, error));
    TRY(shelved(shelf, source, base_job(session_base(session)), classes, error));
    return PC_OK;
}

static void class_map_add(const class_map *map, uint64_t board, uint32_t class)
{
    size_t bucket = class_map_bucket(map, board);
    while (map->entries[bucket * CLASS_BUCKET + CLASS_BUCKET - 1])
        bucket = class_map_next(map, bucket);
    uint64_t *entries = map->entries + bucket * CLASS_BUCKET;
    size_t used = 0;
    for (int i = 0; i < CLASS_BUCKET; i++)
        used += entries[i] != 0;
    entries[used] = board << CLASS_NUMBER_BITS | class;
}

static pc_status unpack_block(const class_layer *layer, table_reader *reader, uint32_t block,
                              pc_error *error)
{
    bitboard boards[INDEX_BLOCK_BOARDS];
    uint32_t records[INDEX_BLOCK_BOARDS], count;
    TRY(board_index_block(layer->index, reader, block, boards, records, &count, error));
    for (uint32_t i = 0; i < count; i++) {
        if (records[i] >= layer->records->count)
            return section_malformed(layer->index->section, block, error);
        class_map_prefetch(&layer->map, class_map_bucket(&layer->map, (uint64_t)boards[i]));
    }
    for (uint32_t i = 0; i < count; i++)
        class_map_add(&layer->map, (uint64_t)boards[i], records[i] + 1);
    return PC_OK;
}

static pc_status unpack_orders(board_classes *classes, table_reader *reader, uint32_t number,
                               pc_error *error)
{
    const class_layer *layer = &classes->layers[CLASS_ORDERS_TO_GO];
    byte_cursor bytes;
    uint64_t words[ORDER_WORDS] = {0}, present = 0;
    TRY(records_read(layer->records, reader, number, &bytes, error));
    if (!sparse_unpack(bytes, words, ORDER_WORDS))
        return layered_malformed(classes->source, CLASS_ORDERS_TO_GO, number, error);
    size_t count = 0;
    for (int i = 0; i < ORDER_WORDS; i++) {
        present |= words[i] ? pair_bit(i / PC_PIECES, i % PC_PIECES) : 0;
        words[count] = words[i];
        count += words[i] != 0;
    }
    const class_orders *last = &layer->map.orders[number];
    uint64_t *kept =
        number ? last->words + __builtin_popcountll(last->present) : classes->order_pool;
    memcpy(kept, words, count * sizeof *words);
    layer->map.orders[number + 1] = (class_orders){present, kept};
    return PC_OK;
}

static pc_status unpack_part(board_classes *classes, const class_layer *layer, table_reader *reader,
                             uint32_t part, pc_error *error)
{
    if (part < layer->blocks)
        return unpack_block(layer, reader, part, error);
    uint32_t first = (part - layer->blocks) * RECORDS_A_PART;
    for (uint32_t i = first; i < min_size(first + RECORDS_A_PART, layer->records->count); i++)
        TRY(unpack_orders(classes, reader, i, error));
    return PC_OK;
}

/* A damaged part fails again for each search that reaches it. */
static pc_status unpack_in_layer(board_classes *classes, int to_go, table_reader *reader,
                                 pc_error *error)
{
    class_layer *layer = &classes->layers[to_go];
    if (!layer->unpacked)
        touch_pages(layer->map.entries, layer->map.buckets * CLASS_BUCKET * sizeof(uint64_t));
    for (int i = 0; i < PARTS_AT_ONCE && layer->unpacked < layer->parts; i++, layer->unpacked++)
        TRY(unpack_part(classes, layer, reader, layer->unpacked, error));
    if (layer->unpacked < layer->parts)
        return PC_OK;
    classes->whole[to_go] = &layer->map;
    section_release(layer->index->section);
    if (layer->map.orders)
        section_release(layer->records->section);
    return PC_OK;
}

static size_t steps_before_unpacking(const class_layer *layer)
{
    size_t steps = layer->index->count / BOARDS_A_STEP;
    return steps < SMALL_LAYER_STEPS ? steps : max_size(steps, LARGE_LAYER_STEPS);
}

static pc_status unpack_some(board_classes *classes, table_reader *reader, pc_error *error)
{
    bool finished = true;
    for (int to_go = 1; to_go <= CLASS_TO_GO; to_go++) {
        class_layer *layer = &classes->layers[to_go];
        if (!layer->parts || classes->whole[to_go])
            continue;
        finished = false;
        if (classes->steps < steps_before_unpacking(layer))
            break;
        if (atomic_exchange(&layer->busy, true))
            continue;
        pc_status status = unpack_in_layer(classes, to_go, reader, error);
        layer->busy = false;
        return status;
    }
    if (finished)
        classes->finished = true;
    return PC_OK;
}

pc_status classes_note_work(board_classes *classes, uint32_t steps, size_t search_steps,
                            table_reader **reader, pc_error *error)
{
    if (atomic_load_explicit(&classes->finished, memory_order_relaxed))
        return PC_OK;
    classes->steps += steps;
    if (!*reader)
        *reader = table_reader_new();
    if (!*reader)
        return FAIL_MEMORY(error);
    size_t owed = steps;
    if (search_steps > SHORT_SEARCH_STEPS)
        owed *= STEPS_A_PART_IF_SHORT / STEPS_A_PART_IF_LONG;
    size_t before = atomic_fetch_add(&classes->owed, owed);
    size_t turn = (size_t)STEPS_A_PART_IF_SHORT * PARTS_AT_ONCE;
    for (size_t due = (before + owed) / turn - before / turn; due > 0; due--)
        TRY(unpack_some(classes, *reader, error));
    return PC_OK;
}

const class_map *classes_map(const board_classes *classes, int to_go)
{
    return classes && to_go <= CLASS_TO_GO
               ? atomic_load_explicit(&classes->whole[to_go], memory_order_acquire)
               : NULL;
}
