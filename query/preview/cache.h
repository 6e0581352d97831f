/* A forgetful map that threads share without locks. It starts small and grows with use.
 *
 * A slot is a header word (the tag above, a version below), the key and the value. The version is
 * odd while the slot is written, so a reader notices a torn copy and takes it for a miss.
 */
#ifndef QUERY_PREVIEW_CACHE_H
#define QUERY_PREVIEW_CACHE_H

#include "game/board.h"
#include "game/support/job.h"

enum { CACHE_KEY_WORDS = 4, CACHE_FIRST_BITS = 6, CACHE_SEGMENTS = 28, CACHE_WAYS = 2 };

typedef struct {
    uint64_t words[CACHE_KEY_WORDS];
    uint64_t hash;
    uint32_t tag; /* the rest of the key; not 0 */
} cache_key;

/* Doubling adds a segment as large as all before it, so no slot ever moves under a reader. */
typedef struct {
    job *work;
    size_t key_words, value_words, slot_words;
    uint64_t *segments[CACHE_SEGMENTS];
    atomic_size_t mask;
    _Alignas(64) atomic_size_t stored; /* since the last doubling, estimated */
    atomic_bool growing;
} cache;

/* Close the cache whether or not this succeeds. */
pc_status cache_open(cache *map, job *work, size_t key_words, size_t value_words, pc_error *error);
void cache_close(cache *map);

/* PC_ERR_MEMORY if the cache cannot grow and is far too small to be of use. */
pc_status cache_put(cache *map, const cache_key *key, const uint64_t *value, pc_error *error);

/* Call after setting the tag and the words; those that the cache does not use must be 0. */
static inline void cache_key_seal(cache_key *key)
{
    uint64_t rest = key->tag + key->words[2] * UINT64_C(0xbf58476d1ce4e5b9) +
                    key->words[3] * UINT64_C(0x94d049bb133111eb);
    uint64_t low = key->words[0] + rest * UINT64_C(0xff51afd7ed558ccd);
    key->hash = board_hash((bitboard)key->words[1] << 64 | low);
}

static inline cache_key cache_key_of(bitboard board, uint32_t tag, uint64_t more)
{
    cache_key key = {.words = {(uint64_t)board, (uint64_t)(board >> 64), more}, .tag = tag};
    cache_key_seal(&key);
    return key;
}

static inline uint64_t *cache_slot(const cache *map, size_t index)
{
    size_t first_mask = ((size_t)1 << CACHE_FIRST_BITS) - 1;
    int top = 63 - __builtin_clzll(index | first_mask);
    size_t within = index & ((((size_t)1 << top) - 1) | first_mask);
    return map->segments[top + 1 - CACHE_FIRST_BITS] + within * map->slot_words;
}

/* The first of the CACHE_WAYS slots in which the key may be. */
static inline uint64_t *cache_home(const cache *map, uint64_t hash)
{
    size_t mask = atomic_load_explicit(&map->mask, memory_order_acquire);
    return cache_slot(map, hash & mask & ~(size_t)(CACHE_WAYS - 1));
}

static inline uint64_t cache_load(const uint64_t *word)
{
    return __atomic_load_n(word, __ATOMIC_RELAXED);
}

static inline bool cache_slot_matches(const cache *map, const uint64_t *slot, uint64_t header,
                                      const cache_key *key)
{
    if (header >> 32 != key->tag || cache_load(slot + 1) != key->words[0])
        return false;
    for (size_t i = 1; i < map->key_words; i++)
        if (cache_load(slot + 1 + i) != key->words[i])
            return false;
    return true;
}

static inline void cache_prefetch(const cache *map, uint64_t hash)
{
    const uint64_t *home = cache_home(map, hash);
    __builtin_prefetch(home);
    __builtin_prefetch(home + map->slot_words);
}

/* Copies `count` words of the value, from word `first`. On a miss `out` may be spoilt. */
static inline bool cache_get(const cache *map, const cache_key *key, size_t first, size_t count,
                             uint64_t *out)
{
    const uint64_t *slot = cache_home(map, key->hash);
    for (int way = 0; way < CACHE_WAYS; way++, slot += map->slot_words) {
        uint64_t header = __atomic_load_n(slot, __ATOMIC_ACQUIRE);
        if (!cache_slot_matches(map, slot, header, key))
            continue;
        const uint64_t *value = slot + 1 + map->key_words + first;
        for (size_t i = 0; i < count; i++)
            out[i] = cache_load(value + i);
        atomic_thread_fence(memory_order_acquire);
        return !(header & 1) && cache_load(slot) == header;
    }
    return false;
}

#endif
