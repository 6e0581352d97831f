/* Numbers distinct keys of one size, from 0, in the order in which they are added. */
#ifndef QUERY_SOLVE_PATHS_KEY_SET_H
#define QUERY_SOLVE_PATHS_KEY_SET_H

#include "game/board.h"
#include "game/support/bytes.h"
#include "game/support/job.h"

#define NO_KEY UINT32_MAX

/* Starts as {0}. Every call passes the key's size, a multiple of four, so that it can be a constant
 * where speed matters. */
typedef struct {
    uint8_t *keys;
    uint32_t *slots; /* a key's number + 1, or 0; twice as many as `capacity` */
    uint32_t count, capacity;
} key_set;

static inline const void *key_set_key(const key_set *set, uint32_t number, size_t size)
{
    return set->keys + number * size;
}

static inline size_t key_set_home(const key_set *set, const void *key, size_t size)
{
    uint64_t hash = 0;
    for (size_t at = 0; at < size; at += 8) {
        const uint8_t *part = (const uint8_t *)key + at;
        hash ^= at + 8 <= size ? load_u64(part) : load_u32(part);
        hash = (hash ^ hash >> 29) * UINT64_C(0x9e3779b97f4a7c15);
    }
    return (size_t)(hash >> 32) * set->capacity >> 31;
}

static inline uint32_t *key_set_slot(const key_set *set, const void *key, size_t size)
{
    size_t mask = 2 * (size_t)set->capacity - 1;
    size_t at = key_set_home(set, key, size);
    while (set->slots[at] && memcmp(key_set_key(set, set->slots[at] - 1, size), key, size) != 0)
        at = (at + 1) & mask;
    return &set->slots[at];
}

/* For a key that will soon be looked for, so that the cache misses of several overlap. */
static inline void key_set_prefetch(const key_set *set, const void *key, size_t size)
{
    if (set->count)
        __builtin_prefetch(&set->slots[key_set_home(set, key, size)]);
}

/* The key's number, or NO_KEY. */
static inline uint32_t key_set_find(const key_set *set, const void *key, size_t size)
{
    return set->count ? *key_set_slot(set, key, size) - 1 : NO_KEY;
}

pc_status key_set_grow(key_set *set, size_t size, job *work, pc_error *error);

/* The key is new if its number is the count that the set had before. */
static inline pc_status key_set_add(key_set *set, const void *key, size_t size, uint32_t *number,
                                    job *work, pc_error *error)
{
    if (set->count == set->capacity)
        TRY(key_set_grow(set, size, work, error));
    uint32_t *slot = key_set_slot(set, key, size);
    if (!*slot) {
        memcpy(set->keys + set->count * size, key, size);
        *slot = ++set->count;
    }
    *number = *slot - 1;
    return PC_OK;
}

/* Empties the set, in time that follows its count and not its capacity. */
void key_set_clear(key_set *set, size_t size);
void key_set_free(key_set *set);

/* Makes room for item number `index` in an array from job_alloc (or NULL); `array` is the address
 * of its pointer. Added items are unset. */
pc_status array_grow(void *array, size_t *capacity, size_t index, size_t size, job *work,
                     pc_error *error);

#define ARRAY_REACH(array, capacity, index, work, error)                                           \
    ((index) < (capacity) ? PC_OK                                                                  \
                          : array_grow((void *)&(array), &(capacity), (index),                     \
                                       sizeof(__typeof__(*(array))), (work), (error)))

#endif
