/* Numbers distinct keys of one size, from 0, in the order in which they are added. */
#ifndef GAME_SUPPORT_KEY_SET_H
#define GAME_SUPPORT_KEY_SET_H

#include "game/board.h"
#include "game/support/array.h"
#include "game/support/bytes.h"

#define NO_KEY UINT32_MAX

/* Starts as {0}. Every call passes the key's size, a multiple of four, so that it can be a constant
 * where speed matters. */
typedef struct {
    uint8_t *keys;
    /* Twice as many as `capacity`. Each is 0, or a key's number + 1 under some bits of its hash,
     * which spare a look at most other keys. */
    uint32_t *slots;
    uint32_t count, capacity;
} key_set;

static inline const void *key_set_key(const key_set *set, uint32_t number, size_t size)
{
    return set->keys + number * size;
}

static inline void fetch_ahead(const void *address)
{
    __builtin_prefetch(address);
    __asm__ volatile(""); /* GCC drops calls to a function that does nothing but prefetch */
}

static inline uint64_t key_hash(const void *key, size_t size)
{
    uint64_t hash = 0;
    for (size_t at = 0; at < size; at += 8) {
        const uint8_t *part = (const uint8_t *)key + at;
        hash ^= at + 8 <= size ? load_u64(part) : load_u32(part);
        hash = (hash ^ hash >> 29) * UINT64_C(0x9e3779b97f4a7c15);
    }
    return hash;
}

/* Of a slot's place, and of the number in it. */
static inline uint32_t key_set_mask(const key_set *set)
{
    return 2 * set->capacity - 1;
}

static inline size_t key_set_home(const key_set *set, uint64_t hash)
{
    return (size_t)(hash >> 32) * set->capacity >> 31;
}

static inline uint32_t *key_set_slot(const key_set *set, const void *key, size_t size,
                                     uint64_t hash)
{
    uint32_t mask = key_set_mask(set);
    for (size_t at = key_set_home(set, hash);; at = (at + 1) & mask) {
        uint32_t slot = set->slots[at];
        if (!slot || ((slot ^ (uint32_t)hash) <= mask &&
                      memcmp(key_set_key(set, (slot & mask) - 1, size), key, size) == 0))
            return &set->slots[at];
    }
}

static inline void key_set_prefetch_hash(const key_set *set, uint64_t hash)
{
    if (set->capacity)
        fetch_ahead(&set->slots[key_set_home(set, hash)]);
}

/* For a key that will soon be looked for, so that the cache misses of several overlap. */
static inline void key_set_prefetch(const key_set *set, const void *key, size_t size)
{
    key_set_prefetch_hash(set, key_hash(key, size));
}

/* A step after key_set_prefetch_hash: fetches the key that a search would meet first, and returns
 * its number. That is only a guess, and so is NO_KEY. */
static inline uint32_t key_set_guess(const key_set *set, uint64_t hash, size_t size)
{
    uint32_t slot = set->count ? set->slots[key_set_home(set, hash)] : 0, mask = key_set_mask(set);
    if (!slot || (slot ^ (uint32_t)hash) > mask)
        return NO_KEY;
    fetch_ahead(key_set_key(set, (slot & mask) - 1, size));
    return (slot & mask) - 1;
}

/* The key's number, or NO_KEY. */
static inline uint32_t key_set_find(const key_set *set, const void *key, size_t size)
{
    if (!set->count)
        return NO_KEY;
    return (*key_set_slot(set, key, size, key_hash(key, size)) & key_set_mask(set)) - 1;
}

pc_status key_set_grow(key_set *set, size_t size, job *work, pc_error *error);

/* key_set_add for a caller that has the key_hash. */
static inline pc_status key_set_put(key_set *set, const void *key, size_t size, uint64_t hash,
                                    uint32_t *number, job *work, pc_error *error)
{
    if (set->count == set->capacity)
        TRY(key_set_grow(set, size, work, error));
    uint32_t *slot = key_set_slot(set, key, size, hash), mask = key_set_mask(set);
    if (!*slot) {
        memcpy(set->keys + set->count * size, key, size);
        *slot = ((uint32_t)hash & ~mask) | ++set->count;
    }
    *number = (*slot & mask) - 1;
    return PC_OK;
}

/* The key is new if its number is the count that the set had before. */
static inline pc_status key_set_add(key_set *set, const void *key, size_t size, uint32_t *number,
                                    job *work, pc_error *error)
{
    return key_set_put(set, key, size, key_hash(key, size), number, work, error);
}

/* Empties the set, in time that follows its count and not its capacity. */
void key_set_clear(key_set *set, size_t size);

/* Saves memory: afterwards the keys can be read by number, but not looked for or added to. */
void key_set_drop_slots(key_set *set);
void key_set_free(key_set *set);

#endif
