#include "query/lookup/record_pool.h"

#include <xxhash.h>

#include "game/support/array.h"
#include "game/support/bytes.h"

uint32_t record_hash(word_span record)
{
    return (uint32_t)XXH3_64bits(record.words, record.count * sizeof(uint64_t));
}

static inline size_t home_slot(const record_pool *pool, uint32_t hash)
{
    return hash & (pool->slot_count - 1);
}

void pool_prefetch_slot(const record_pool *pool, uint32_t hash)
{
    if (pool->slots)
        __builtin_prefetch(&pool->slots[home_slot(pool, hash)]);
}

uint32_t pool_find(const record_pool *pool, word_span record, uint32_t hash)
{
    if (!pool->slots)
        return NOT_IN_POOL;
    for (size_t slot = home_slot(pool, hash); pool->slots[slot];
         slot = (slot + 1) & (pool->slot_count - 1)) {
        if (pool->slots[slot] >> 32 != hash)
            continue;
        uint32_t number = (uint32_t)pool->slots[slot] - 1;
        word_span held = pool_record(pool, number);
        if (held.count == record.count &&
            memcmp(held.words, record.words, record.count * sizeof(uint64_t)) == 0)
            return number;
    }
    return NOT_IN_POOL;
}

static void place_slot(record_pool *pool, uint64_t value)
{
    size_t slot = home_slot(pool, (uint32_t)(value >> 32));
    while (pool->slots[slot])
        slot = (slot + 1) & (pool->slot_count - 1);
    pool->slots[slot] = value;
}

static pc_status grow_slots(record_pool *pool, job *work, pc_error *error)
{
    size_t old_count = pool->slot_count, count = max_size(old_count * 4, 64);
    uint64_t *old = pool->slots, *slots = job_alloc(work, count, sizeof *slots, error);
    if (!slots)
        return PC_ERR_MEMORY;
    pool->slots = slots;
    pool->slot_count = count;
    for (size_t slot = 0; slot < old_count; slot++)
        if (old[slot])
            place_slot(pool, old[slot]);
    job_free(old);
    return PC_OK;
}

static pc_status reserve(uint64_t **array, size_t *capacity, size_t needed, job *work,
                         pc_error *error)
{
    enum { DOUBLES_BELOW = 1 << 22 };
    if (*array && needed <= *capacity)
        return PC_OK;
    size_t wanted = needed + (needed < DOUBLES_BELOW ? needed + 64 : needed / 8);
    return array_resize((void *)array, capacity, wanted, sizeof **array, work, error);
}

pc_status pool_add(record_pool *pool, word_span record, uint32_t hash, bool shares, job *work,
                   uint32_t *number, pc_error *error)
{
    *number = shares ? pool_find(pool, record, hash) : NOT_IN_POOL;
    if (*number != NOT_IN_POOL)
        return PC_OK;
    TRY(reserve(&pool->starts, &pool->start_capacity, (size_t)pool->count + 2, work, error));
    size_t used = pool->starts[pool->count];
    TRY(reserve(&pool->words, &pool->word_capacity, used + record.count, work, error));
    if (shares && pool->count >= pool->slot_count / 2)
        TRY(grow_slots(pool, work, error));
    memcpy(pool->words + used, record.words, record.count * sizeof(uint64_t));
    *number = pool->count++;
    pool->starts[pool->count] = used + record.count;
    if (shares)
        place_slot(pool, (uint64_t)hash << 32 | pool->count);
    return PC_OK;
}

void pool_seal(record_pool *pool, job *work)
{
    job_free(pool->slots);
    pool->slots = NULL;
    if (pool->count)
        array_resize((void *)&pool->words, &pool->word_capacity, pool->starts[pool->count],
                     sizeof *pool->words, work, NULL);
}

void pool_free(record_pool *pool)
{
    job_free(pool->starts);
    job_free(pool->words);
    job_free(pool->slots);
    *pool = (record_pool){0};
}
