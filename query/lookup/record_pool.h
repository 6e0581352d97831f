/* Numbered records of 64-bit words, with a way to find an equal one. */
#ifndef QUERY_LOOKUP_RECORD_POOL_H
#define QUERY_LOOKUP_RECORD_POOL_H

#include "game/support/job.h"

#define NOT_IN_POOL UINT32_MAX

/* Starts as {0}. */
typedef struct {
    uint32_t count;
    uint64_t *starts; /* count + 1 places in `words` */
    uint64_t *words;
    size_t start_capacity, word_capacity;
    uint64_t *slots; /* 32 bits of a record's hash above its number plus one */
    size_t slot_count;
} record_pool;

typedef struct {
    const uint64_t *words;
    size_t count;
} word_span;

static inline word_span pool_record(const record_pool *pool, uint32_t number)
{
    return (word_span){pool->words + pool->starts[number],
                       pool->starts[number + 1] - pool->starts[number]};
}

/* For a loop over `numbers` that has reached `place`: fetches the records that come next. */
static inline void pool_prefetch(const record_pool *pool, const uint32_t *numbers, size_t place,
                                 size_t count)
{
    enum { AHEAD = 8 };
    if (place + 2 * (size_t)AHEAD < count)
        __builtin_prefetch(&pool->starts[numbers[place + 2 * (size_t)AHEAD]]);
    if (place + AHEAD < count) {
        const uint64_t *words = pool->words + pool->starts[numbers[place + AHEAD]];
        __builtin_prefetch(words);
        __builtin_prefetch(words + 7);
        __builtin_prefetch(words + 13);
    }
}

uint32_t record_hash(word_span record);
void pool_prefetch_slot(const record_pool *pool, uint32_t hash);

/* Any number of threads, while none adds. */
uint32_t pool_find(const record_pool *pool, word_span record, uint32_t hash);

/* Gives the number of an equal record if `shares` and there is one, and otherwise the next. */
pc_status pool_add(record_pool *pool, word_span record, uint32_t hash, bool shares, job *work,
                   uint32_t *number, pc_error *error);

/* Frees what only adding and finding need. */
void pool_seal(record_pool *pool, job *work);
void pool_free(record_pool *pool);

#endif
