#include "game/support/key_set.h"

enum { FIRST_CAPACITY = 64, MAX_KEYS = 1 << 30 };

static uint64_t hash_of(const key_set *set, size_t number, size_t size)
{
    return key_hash(key_set_key(set, (uint32_t)number, size), size);
}

static void fill_slots(key_set *set, size_t size)
{
    uint32_t mask = key_set_mask(set);
    for (uint32_t first = 0; first < set->count; first += FIRST_CAPACITY) {
        uint64_t hashes[FIRST_CAPACITY];
        size_t count = min_size(set->count - first, FIRST_CAPACITY);
        for (size_t i = 0; i < count; i++) {
            hashes[i] = hash_of(set, first + i, size);
            key_set_prefetch_hash(set, hashes[i]);
        }
        for (uint32_t i = 0; i < count; i++) {
            size_t at = key_set_home(set, hashes[i]);
            while (set->slots[at])
                at = (at + 1) & mask;
            set->slots[at] = ((uint32_t)hashes[i] & ~mask) | (first + i + 1);
        }
    }
}

pc_status key_set_grow(key_set *set, size_t size, job *work, pc_error *error)
{
    if (set->capacity >= MAX_KEYS)
        return FAIL(error, PC_ERR_LIMIT, "the search has more than %d positions", MAX_KEYS);
    uint32_t capacity = set->capacity ? 2 * set->capacity : FIRST_CAPACITY;
    uint8_t *keys = job_resize(work, set->keys, capacity, size, error);
    if (!keys)
        return PC_ERR_MEMORY;
    set->keys = keys;
    uint32_t *slots = job_alloc(work, 2 * (size_t)capacity, sizeof *slots, error);
    if (!slots)
        return PC_ERR_MEMORY;
    job_free(set->slots);
    set->slots = slots;
    set->capacity = capacity;
    fill_slots(set, size);
    return PC_OK;
}

void key_set_clear(key_set *set, size_t size)
{
    if (set->count > set->capacity / 64)
        memset(set->slots, 0, 2 * (size_t)set->capacity * sizeof *set->slots);
    else /* Newest first, so that no key is cut off from its home before its turn. */
        for (uint32_t number = set->count; number-- > 0;)
            *key_set_slot(set, key_set_key(set, number, size), size, hash_of(set, number, size)) =
                0;
    set->count = 0;
}

void key_set_drop_slots(key_set *set)
{
    job_free(set->slots);
    set->slots = NULL;
}

void key_set_free(key_set *set)
{
    job_free(set->keys);
    job_free(set->slots);
    *set = (key_set){0};
}
