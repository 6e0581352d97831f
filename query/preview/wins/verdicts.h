/* A forgetful map from keys of one word to a yes or a no, which threads share without locks. */
#ifndef QUERY_PREVIEW_WINS_VERDICTS_H
#define QUERY_PREVIEW_WINS_VERDICTS_H

#include "game/support/job.h"

enum { VERDICT_KEY_BITS = 63, VERDICT_WAYS = 4 };

typedef enum { VERDICT_NO, VERDICT_YES, VERDICT_UNKNOWN } verdict;

/* A slot is a key above its verdict, or 0. Outgrown tables stay, as a thread may still read one. */
typedef struct verdict_table {
    struct verdict_table *outgrown;
    int shift;                         /* from a hash to its bucket */
    _Alignas(64) atomic_size_t stored; /* estimated */
    _Alignas(64) _Atomic uint64_t slots[];
} verdict_table;

typedef struct {
    job *work;
    _Atomic(verdict_table *) table;
} verdicts;

/* Close the map whether or not this succeeds. */
pc_status verdicts_open(verdicts *map, job *work, pc_error *error);
void verdicts_close(verdicts *map);

/* `key` is not 0. */
void verdicts_put(verdicts *map, uint64_t key, bool yes);

static inline uint64_t verdict_hash(uint64_t key)
{
    return (key ^ key >> 31) * UINT64_C(0x9e3779b97f4a7c15);
}

static inline _Atomic uint64_t *verdict_bucket(verdict_table *known, uint64_t key)
{
    return known->slots + (verdict_hash(key) >> known->shift) * VERDICT_WAYS;
}

static inline verdict_table *verdicts_table(const verdicts *map)
{
    return atomic_load_explicit(&map->table, memory_order_acquire);
}

static inline verdict verdict_in(verdict_table *known, uint64_t key)
{
    _Atomic uint64_t *bucket = verdict_bucket(known, key);
    uint64_t least = VERDICT_UNKNOWN;
    for (int way = 0; way < VERDICT_WAYS; way++) {
        uint64_t rest = atomic_load_explicit(&bucket[way], memory_order_relaxed) ^ key << 1;
        least = rest < least ? rest : least;
    }
    return (verdict)least;
}

#endif
