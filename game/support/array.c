#include "game/support/array.h"

#include "game/support/bytes.h"

static bool resize(void *array, size_t count, size_t size, job *work, pc_error *error)
{
    void *block;
    memcpy((void *)&block, array, sizeof block);
    block = job_resize(work, block, count, size, error);
    if (block)
        memcpy(array, (const void *)&block, sizeof block);
    return block != NULL;
}

pc_status array_grow(void *array, size_t *capacity, size_t index, size_t size, job *work,
                     pc_error *error)
{
    size_t wanted = max_size(index + 1, max_size(2 * *capacity, 16));
    if (!resize(array, wanted, size, work, error))
        return PC_ERR_MEMORY;
    *capacity = wanted;
    return PC_OK;
}

void array_trim(void *array, size_t count, size_t size, job *work)
{
    resize(array, count, size, work, NULL);
}
