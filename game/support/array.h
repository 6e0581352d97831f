/* Arrays that grow, counted against a job's memory. */
#ifndef GAME_SUPPORT_ARRAY_H
#define GAME_SUPPORT_ARRAY_H

#include "game/support/job.h"

/* Makes room for item number `index` in an array from job_alloc (or NULL); `array` is the address
 * of its pointer. Added items are unset. */
pc_status array_grow(void *array, size_t *capacity, size_t index, size_t size, job *work,
                     pc_error *error);

/* Gives back what lies past `count` items, if it can. */
void array_trim(void *array, size_t count, size_t size, job *work);

#define ARRAY_REACH(array, capacity, index, work, error)                                           \
    ((index) < (capacity) ? PC_OK                                                                  \
                          : array_grow((void *)&(array), &(capacity), (index),                     \
                                       sizeof(__typeof__(*(array))), (work), (error)))

#endif
