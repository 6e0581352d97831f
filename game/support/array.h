/* Arrays that grow, counted against a job's memory. */
#ifndef GAME_SUPPORT_ARRAY_H
#define GAME_SUPPORT_ARRAY_H

#include "game/support/job.h"

/* For a caller that picks its own rate of growth. On failure the array stays as it was. */
pc_status array_resize(void *array, size_t *capacity, size_t wanted, size_t size, job *work,
                       pc_error *error);

/* Makes room for item number `index` in an array from job_alloc (or NULL); `array` is the address
 * of its pointer. Added items are unset. */
pc_status array_grow(void *array, size_t *capacity, size_t index, size_t size, job *work,
                     pc_error *error);

/* Gives back what lies past `count` items, if it can. */
void array_trim(void *array, size_t count, size_t size, job *work);

/* Puts `value` among the first `count` items, which ascend, unless it is there. Returns the new
 * count. */
static inline size_t insert_distinct(uint32_t *items, size_t count, uint32_t value)
{
    size_t place = count;
    while (place > 0 && items[place - 1] > value)
        place--;
    if (place > 0 && items[place - 1] == value)
        return count;
    for (size_t i = count; i > place; i--)
        items[i] = items[i - 1];
    items[place] = value;
    return count + 1;
}

#define ARRAY_REACH(array, capacity, index, work, error)                                           \
    ((index) < (capacity) ? PC_OK                                                                  \
                          : array_grow((void *)&(array), &(capacity), (index),                     \
                                       sizeof(__typeof__(*(array))), (work), (error)))

#endif
