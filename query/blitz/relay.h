/* A loop whose first half runs on any thread, and whose second half sees the results in order. So
 * the outcome is that of one thread. No thread waits for its turn: whoever finishes the piece of
 * work that is due passes on all that are ready. */
#ifndef QUERY_BLITZ_RELAY_H
#define QUERY_BLITZ_RELAY_H

#include "game/support/job.h"

/* What some items made. `items` is from job_alloc, and keeps its capacity when it is used again. */
typedef struct {
    void *items;
    size_t count, capacity;
} relay_load;

typedef struct {
    size_t count, grain;
    bool one_thread;
    /* Fills an empty load from items first..end-1. */
    pc_status (*make)(void *context, size_t first, size_t end, relay_load *load, pc_error *error);
    /* One at a time, though not always on the same thread. */
    pc_status (*take)(void *context, const relay_load *load, pc_error *error);
    void *context;
} relay_loop;

/* Starts as {0}, and keeps its memory from one loop to the next. */
typedef struct {
    struct relay_slot *slots;
    size_t count, capacity;
} relay;

pc_status relay_run(relay *loads, const relay_loop *loop, job *work, pc_error *error);
void relay_free(relay *loads);

#endif
