#include "query/preview/cache.h"

#include "query/preview/pages.h"

enum {
    SAMPLE_BITS = 4,        /* one store in 16 is counted, so that threads rarely share the count */
    ROOMY_BYTES = 12 << 20, /* a smaller cache doubles before it forgets much */
    CROWDED_STORES = 3,     /* a larger one after this many stores a slot */
    HOPELESS_STORES = 32,
};

static size_t slot_bytes(const cache *map)
{
    return map->slot_words * sizeof(uint64_t);
}

pc_status cache_open(cache *map, job *work, size_t key_words, size_t value_words, pc_error *error)
{
    size_t slots = (size_t)1 << CACHE_FIRST_BITS;
    *map = (cache){.work = work,
                   .key_words = key_words,
                   .value_words = value_words,
                   .slot_words = 1 + key_words + value_words,
                   .mask = slots - 1};
    map->segments[0] = job_alloc(work, slots, slot_bytes(map), error);
    return map->segments[0] ? PC_OK : PC_ERR_MEMORY;
}

void cache_close(cache *map)
{
    for (int i = 0; i < CACHE_SEGMENTS; i++)
        job_free(map->segments[i]);
}

/* Copies a slot into its twin in the new segment if it now belongs there. */
static void move_if_due(const cache *map, uint64_t *slot, uint64_t *twin, size_t new_bit)
{
    uint64_t header = __atomic_load_n(slot, __ATOMIC_ACQUIRE);
    cache_key key = {.tag = (uint32_t)(header >> 32)};
    if (!key.tag || header & 1)
        return;
    for (size_t i = 0; i < map->key_words; i++)
        key.words[i] = cache_load(slot + 1 + i);
    cache_key_seal(&key);
    if (!(key.hash & new_bit))
        return;
    for (size_t i = 1; i < map->slot_words; i++)
        twin[i] = cache_load(slot + i);
    uint64_t vacated = (uint32_t)(header + 2);
    if (__atomic_compare_exchange_n(slot, &header, vacated, false, __ATOMIC_ACQ_REL,
                                    __ATOMIC_RELAXED))
        twin[0] = header;
}

static bool double_slots(cache *map, size_t slots, pc_error *error)
{
    int segment = __builtin_ctzll(slots) + 1 - CACHE_FIRST_BITS;
    if (segment == CACHE_SEGMENTS) {
        error_set(error, PC_ERR_MEMORY, "stopped before finishing: too many positions");
        return false;
    }
    uint64_t *added = job_alloc(map->work, slots, slot_bytes(map), error);
    if (!added)
        return false;
    touch_pages(added, slots * slot_bytes(map));
    for (size_t i = 0; i < slots; i++)
        move_if_due(map, cache_slot(map, i), added + i * map->slot_words, slots);
    map->segments[segment] = added;
    atomic_store_explicit(&map->mask, 2 * slots - 1, memory_order_release);
    return true;
}

static pc_status count_store(cache *map, pc_error *error)
{
    size_t stored = atomic_fetch_add(&map->stored, 1 << SAMPLE_BITS);
    size_t slots = atomic_load(&map->mask) + 1;
    bool roomy = slots * slot_bytes(map) < ROOMY_BYTES;
    if (stored < (roomy ? slots / 3 : slots * CROWDED_STORES))
        return PC_OK;
    bool hopeless = stored > slots * HOPELESS_STORES;
    /* Half of what is left stays free for the other caches and the answer. */
    if (!hopeless && slots * slot_bytes(map) > job_memory_left(map->work) / 2)
        return PC_OK;
    if (atomic_exchange(&map->growing, true))
        return PC_OK;
    bool doubled = atomic_load(&map->mask) >= slots || double_slots(map, slots, error);
    if (doubled)
        atomic_store(&map->stored, 0);
    atomic_store(&map->growing, false);
    return doubled ? PC_OK : PC_ERR_MEMORY;
}

static uint64_t *slot_to_fill(const cache *map, const cache_key *key)
{
    uint64_t *first = cache_home(map, key->hash), *second = first + map->slot_words;
    uint64_t first_header = cache_load(first), second_header = cache_load(second);
    if (cache_slot_matches(map, second, second_header, key))
        return second;
    if (!(first_header >> 32) || cache_slot_matches(map, first, first_header, key))
        return first;
    /* The versions make two full slots take turns. */
    return !(second_header >> 32) || (first_header ^ second_header) & 2 ? second : first;
}

pc_status cache_put(cache *map, const cache_key *key, const uint64_t *value, pc_error *error)
{
    uint64_t *slot = slot_to_fill(map, key);
    uint64_t header = cache_load(slot);
    if (header & 1 || !__atomic_compare_exchange_n(slot, &header, header + 1, false,
                                                   __ATOMIC_ACQUIRE, __ATOMIC_RELAXED))
        return PC_OK;
    atomic_thread_fence(memory_order_release);
    uint64_t *word = slot + 1;
    for (size_t i = 0; i < map->key_words; i++)
        __atomic_store_n(word++, key->words[i], __ATOMIC_RELAXED);
    for (size_t i = 0; i < map->value_words; i++)
        __atomic_store_n(word++, value[i], __ATOMIC_RELAXED);
    __atomic_store_n(slot, (uint64_t)key->tag << 32 | (uint32_t)(header + 2), __ATOMIC_RELEASE);
    return key->hash >> (64 - SAMPLE_BITS) ? PC_OK : count_store(map, error);
}
