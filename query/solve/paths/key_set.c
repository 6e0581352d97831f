#include "query/solve/paths/key_set.h"

enum { FIRST_CAPACITY = 64, MAX_KEYS = 1 << 30 };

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
    for (uint32_t number = 0; number < set->count; number++) {
        size_t at = key_set_home(set, key_set_key(set, number, size), size);
        while (slots[at])
            at = (at + 1) & (2 * (size_t)capacity - 1);
        slots[at] = number + 1;
    }
    return PC_OK;
}

void key_set_clear(key_set *set, size_t size)
{
    if (set->count > set->capacity / 64)
        memset(set->slots, 0, 2 * (size_t)set->capacity * sizeof *set->slots);
    else /* Newest first, so that no key is cut off from its home before its turn. */
        for (uint32_t number = set->count; number-- > 0;)
            *key_set_slot(set, key_set_key(set, number, size), size) = 0;
    set->count = 0;
}

void key_set_free(key_set *set)
{
    job_free(set->keys);
    job_free(set->slots);
    *set = (key_set){0};
}

pc_status array_grow(void *array, size_t *capacity, size_t index, size_t size, job *work,
                     pc_error *error)
{
    void *block;
    memcpy((void *)&block, array, sizeof block);
    size_t wanted = max_size(index + 1, max_size(2 * *capacity, 16));
    block = job_resize(work, block, wanted, size, error);
    if (!block)
        return PC_ERR_MEMORY;
    memcpy(array, (const void *)&block, sizeof block);
    *capacity = wanted;
    return PC_OK;
}
