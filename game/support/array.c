#include "game/support/array.h"

#include "game/support/bytes.h"

pc_status array_resize(void *array, size_t *capacity, size_t wanted, size_t size, job *work,
                       pc_error *error)
{
    void *block;
    memcpy((void *)&block, array, sizeof block);
    block = job_resize(work, block, wanted, size, error);
    if (!block)
        return PC_ERR_MEMORY;
    memcpy(array, (const void *)&block, sizeof block);
    *capacity = wanted;
    return PC_OK;
}

pc_status array_grow(void *array, size_t *capacity, size_t index, size_t size, job *work,
                     pc_error *error)
{
    size_t wanted = max_size(index + 1, max_size(2 * *capacity, 16));
    return array_resize(array, capacity, wanted, size, work, error);
}

void array_trim(void *array, size_t count, size_t size, job *work)
{
    size_t capacity;
    array_resize(array, &capacity, count, size, work, NULL);
}
