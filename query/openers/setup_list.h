/* The best setups so far, which workers add to at once, and the bar that a new one must clear. */
#ifndef QUERY_OPENERS_SETUP_LIST_H
#define QUERY_OPENERS_SETUP_LIST_H

#include <pthread.h>

#include "query/openers/setup_measures.h"

/* The measures that take no search. */
enum { CHEAP_MEASURES = PC_BY_CLEAR + 1 };

typedef struct {
    built_setup setup;
    piece_counts pieces;
    pc_chance clear;
    double measures[PC_SETUP_MEASURES];
} entrant;

typedef struct {
    const double *least;              /* the query's filters */
    uint8_t order[PC_SETUP_MEASURES]; /* of the measures that decide */
    uint64_t deals;
    bool is_full;
    entrant last; /* on a full list */
} setup_bar;

typedef struct {
    pthread_mutex_t lock;
    setup_bar bar;
    entrant *entrants;
    size_t count, capacity, wanted;
} setup_list;

/* The list starts as {PTHREAD_MUTEX_INITIALIZER}; release `entrants` with job_free. */
pc_status setup_list_start(setup_list *list, const pc_setup_query *query, size_t wanted,
                           pc_error *error);

/* A copy that stays valid, if ever lower than need be. Any thread. */
setup_bar setup_list_bar(setup_list *list);

/* Any thread. Brings `bar` up to date. */
pc_status setup_list_add(setup_list *list, const entrant *one, setup_bar *bar, job *work,
                         pc_error *error);

/* Keeps, in order, the best entrants that pass the first `measures` filters. */
void setup_list_settle(setup_list *list, int measures);

/* Sets the cheap measures from `one->clear`, and says whether they clear the bar. */
bool setup_bar_admits(const setup_bar *bar, entrant *one);

/* No setup that `built` deals build clears the bar with fewer clears. */
uint64_t setup_bar_least_clears(const setup_bar *bar, uint64_t built);

#endif
