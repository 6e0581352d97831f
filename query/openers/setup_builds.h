/* Which first pieces build the boards of one family, and what they leave to come. */
#ifndef QUERY_OPENERS_SETUP_BUILDS_H
#define QUERY_OPENERS_SETUP_BUILDS_H

#include "query/openers/setup_search.h"

/* The queues that leave one piece in hold and go on alike. */
typedef struct {
    uint32_t node; /* of the deal */
    pc_piece held;
    pc_bag bag;     /* that deals what follows, or 0 if no bag does */
    uint64_t deals; /* ways to go on */
    uint32_t queues, first_word;
} sequel;

/* Starts as {0}. */
typedef struct {
    sequel *sequels;
    uint32_t sequel_count;
    size_t sequel_capacity;
    uint32_t order_words, queue_words;
    uint64_t *playing; /* for each order, the queues that can play it, sequel by sequel */
    uint64_t *union_row;
    key_set order_sets;
    uint32_t *builds; /* for each set of orders and each sequel, the queues that can play one */
    size_t build_capacity;
} build_counter;

/* `starts` holds the first `count` + 1 pieces of `deal`. */
pc_status build_counter_start(build_counter *counter, const setup_family *family, int count,
                              const pc_pattern *deal, const queue_set *starts, job *work,
                              pc_error *error);

/* Gives the number under which the builds of these orders are kept. */
pc_status build_counter_count(build_counter *counter, const uint64_t *orders, job *work,
                              uint32_t *number, pc_error *error);

static inline const uint32_t *build_counter_builds(const build_counter *counter, uint32_t number)
{
    return &counter->builds[(size_t)number * counter->sequel_count];
}

/* Keeps the sequels and the builds, but can count no more. */
void build_counter_shrink(build_counter *counter);
void build_counter_free(build_counter *counter);

#endif
