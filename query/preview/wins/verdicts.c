#include "query/preview/wins/verdicts.h"

#include "query/preview/pages.h"

enum {
    FIRST_BITS = 6,
    ROOMY_BYTES = 4 << 20, /* a smaller table grows fourfold before it forgets much */
    CROWDED_STORES = 2,    /* a larger one doubles after this many stores a slot */
    SAMPLE_BITS = 4,       /* one store in 16 is counted, so that threads rarely share the count */
};

static size_t slot_count(int shift)
{
    return (size_t)VERDICT_WAYS << (64 - shift);
}

static size_t table_bytes_for(int shift)
{
    return sizeof(verdict_table) + slot_count(shift) * sizeof(uint64_t);
}

static verdict_table *table_new(job *work, int shift, pc_error *error)
{
    verdict_table *known = job_alloc(work, 1, table_bytes_for(shift), error);
    if (!known)
        return NULL;
    touch_pages(known, table_bytes_for(shift));
    known->shift = shift;
    return known;
}

pc_status verdicts_open(verdicts *map, job *work, pc_error *error)
{
    map->work = work;
    map->table = table_new(work, 64 - FIRST_BITS, error);
    return map->table ? PC_OK : PC_ERR_MEMORY;
}

void verdicts_close(verdicts *map)
{
    for (verdict_table *known = map->table, *next; known; known = next) {
        next = known->outgrown;
        job_free(known);
    }
}

static void store(verdict_table *known, uint64_t slot)
{
    _Atomic uint64_t *bucket = verdict_bucket(known, slot >> 1);
    size_t used = 0;
    for (int way = 0; way < VERDICT_WAYS; way++)
        used += atomic_load_explicit(&bucket[way], memory_order_relaxed) != 0;
    size_t way = used < VERDICT_WAYS ? used : (verdict_hash(slot >> 1) >> 24) % VERDICT_WAYS;
    atomic_store_explicit(&bucket[way], slot, memory_order_relaxed);
}

static bool is_roomy(int shift)
{
    return table_bytes_for(shift) < ROOMY_BYTES;
}

/* Without the memory to spare, the map only forgets more. */
static void grow(verdicts *map, verdict_table *old)
{
    int shift = old->shift - (is_roomy(old->shift) ? 2 : 1);
    if (table_bytes_for(shift) > job_memory_left(map->work) / 4)
        return;
    verdict_table *grown = table_new(map->work, shift, NULL);
    if (!grown)
        return;
    for (size_t i = 0; i < slot_count(old->shift); i++) {
        uint64_t slot = atomic_load_explicit(&old->slots[i], memory_order_relaxed);
        if (slot)
            store(grown, slot);
    }
    grown->outgrown = old;
    grown->stored = slot_count(old->shift) / 2;
    atomic_store_explicit(&map->table, grown, memory_order_release);
}

void verdicts_put(verdicts *map, uint64_t key, bool yes)
{
    verdict_table *known = verdicts_table(map);
    store(known, key << 1 | yes);
    if (verdict_hash(key) >> 28 & ((1 << SAMPLE_BITS) - 1))
        return;
    size_t slots = slot_count(known->shift);
    size_t mark = is_roomy(known->shift) ? slots / 4 * 3 : slots * CROWDED_STORES;
    /* Only one thread sees the count pass the mark. */
    if (atomic_fetch_add(&known->stored, 1 << SAMPLE_BITS) == mark)
        grow(map, known);
}
