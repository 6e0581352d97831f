#include "query/blitz/relay.h"

#include <pthread.h>

#include "game/support/key_set.h"

#define IDLE SIZE_MAX

/* A load that is not being made: it waits for its turn, or is idle. */
typedef struct relay_slot {
    relay_load load;
    size_t first; /* of its items, or IDLE */
} relay_slot;

typedef struct {
    relay *loads;
    const relay_loop *loop;
    job *work;
    pthread_mutex_t lock;
    size_t due; /* the first item that has not been taken */
} relay_race;

static relay_slot *slot_with(const relay *loads, size_t first)
{
    for (size_t i = 0; i < loads->count; i++)
        if (loads->slots[i].first == first)
            return &loads->slots[i];
    return NULL;
}

static relay_load borrow(relay *loads)
{
    relay_slot *idle = slot_with(loads, IDLE);
    if (!idle)
        return (relay_load){0};
    relay_load load = {idle->load.items, 0, idle->load.capacity};
    *idle = loads->slots[--loads->count];
    return load;
}

static pc_status hand_in(relay_race *race, relay_slot made, pc_error *error)
{
    relay *loads = race->loads;
    pc_status status = ARRAY_REACH(loads->slots, loads->capacity, loads->count, race->work, error);
    if (status != PC_OK) {
        job_free(made.load.items);
        return status;
    }
    loads->slots[loads->count++] = made;
    for (relay_slot *due; (due = slot_with(loads, race->due)); race->due += race->loop->grain) {
        due->first = IDLE;
        TRY(race->loop->take(race->loop->context, &due->load, error));
    }
    return PC_OK;
}

static pc_status run_leg(relay_race *race, size_t first, size_t end, pc_error *error)
{
    pthread_mutex_lock(&race->lock);
    relay_slot made = {borrow(race->loads), first};
    pthread_mutex_unlock(&race->lock);
    pc_status status = race->loop->make(race->loop->context, first, end, &made.load, error);
    if (status != PC_OK) {
        job_free(made.load.items);
        return status;
    }
    pthread_mutex_lock(&race->lock);
    status = hand_in(race, made, error);
    pthread_mutex_unlock(&race->lock);
    return status;
}

static pc_status run_legs(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    (void)worker;
    relay_race *race = context;
    for (size_t grain = race->loop->grain; first < end; first += grain) {
        TRY(job_check(race->work, error));
        TRY(run_leg(race, first, min_size(first + grain, end), error));
    }
    return PC_OK;
}

pc_status relay_run(relay *loads, const relay_loop *loop, job *work, pc_error *error)
{
    for (size_t i = 0; i < loads->count; i++)
        loads->slots[i].first = IDLE;
    relay_race race = {loads, loop, work, PTHREAD_MUTEX_INITIALIZER, 0};
    pc_status status =
        job_for(work, NULL, loop->count, loop->one_thread ? loop->count : loop->grain, run_legs,
                &race, error);
    pthread_mutex_destroy(&race.lock);
    return status;
}

void relay_free(relay *loads)
{
    for (size_t i = 0; i < loads->count; i++)
        job_free(loads->slots[i].load.items);
    job_free(loads->slots);
    *loads = (relay){0};
}
