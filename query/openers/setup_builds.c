#include "query/openers/setup_builds.h"

#include "game/notation/pattern/pattern.h"

/* A queue that can play the family's pieces. */
typedef struct {
    uint32_t queue, sequel, bit;
} member;

typedef struct {
    build_counter *counter;
    const setup_family *family;
    int count;
    const pc_pattern *deal;
    const queue_set *starts;
    job *work;
    key_set names; /* of the sequels */
    member *members;
    size_t member_count, member_capacity;
} sorting;

static pc_status add_member(sorting *task, uint32_t queue, pc_error *error)
{
    const pc_piece *pieces = queue_set_queue(task->starts, queue);
    piece_counts dealt = 0;
    for (int i = 0; i <= task->count; i++)
        dealt += one_piece(pieces[i]);
    pc_piece held = (pc_piece)(__builtin_ctzll(dealt - task->family->pieces) / 8);
    uint32_t name[2] = {pattern_follow(task->deal, pieces, task->count + 1), held}, number = 0;
    build_counter *counter = task->counter;
    TRY(key_set_add(&task->names, name, sizeof name, &number, task->work, error));
    if (number == counter->sequel_count) {
        TRY(ARRAY_REACH(counter->sequels, counter->sequel_capacity, number, task->work, error));
        pc_bag bag = 0;
        TRY(pattern_as_bag(task->deal, name[0], &bag, error));
        counter->sequels[counter->sequel_count++] =
            (sequel){name[0], held, bag, .deals = task->deal->nodes[name[0]].queues};
    }
    TRY(ARRAY_REACH(task->members, task->member_capacity, task->member_count, task->work, error));
    task->members[task->member_count++] =
        (member){queue, number, counter->sequels[number].queues++};
    return PC_OK;
}

/* Marks a queue under each order that it can play. `held` and `next` walk it backwards, as the last
 * piece of an order picks the block of its number. */
static void mark_orders(const build_counter *counter, const pc_piece *queue, int next,
                        pc_piece held, piece_counts pieces, uint32_t order, uint32_t bit)
{
    if (next == 0) {
        if (held == queue[0])
            bitset_add(&counter->playing[(size_t)order * counter->queue_words], bit);
        return;
    }
    for (int played = 0; played < PC_PIECES; played++) {
        if (!count_of_piece(pieces, played))
            continue;
        piece_counts before = pieces - one_piece(played);
        if (played == queue[next] || held == queue[next])
            mark_orders(counter, queue, next - 1, played == queue[next] ? held : played, before,
                        order, bit);
        order += order_count_of(before);
    }
}

static pc_status sort_queues(sorting *task, pc_error *error)
{
    build_counter *counter = task->counter;
    const uint64_t *allowed = queue_set_allowing(task->starts, task->family->pieces);
    for (uint32_t queue = 0; queue < task->starts->count; queue++)
        if (bitset_has(allowed, queue))
            TRY(add_member(task, queue, error));
    for (uint32_t i = 0; i < counter->sequel_count; i++) {
        counter->sequels[i].first_word = counter->queue_words;
        counter->queue_words += (counter->sequels[i].queues + 63) / 64;
    }
    /* One more row is scratch space. */
    counter->playing = job_alloc(task->work, task->family->order_count + 1,
                                 counter->queue_words * sizeof(uint64_t), error);
    if (!counter->playing)
        return PC_ERR_MEMORY;
    counter->union_row =
        &counter->playing[(size_t)task->family->order_count * counter->queue_words];
    for (size_t i = 0; i < task->member_count; i++) {
        const member *one = &task->members[i];
        const sequel *after = &counter->sequels[one->sequel];
        mark_orders(counter, queue_set_queue(task->starts, one->queue), task->count, after->held,
                    task->family->pieces, 0, after->first_word * 64 + one->bit);
    }
    return PC_OK;
}

pc_status build_counter_start(build_counter *counter, const setup_family *family, int count,
                              const pc_pattern *deal, const queue_set *starts, job *work,
                              pc_error *error)
{
    *counter = (build_counter){.order_words = family->words};
    sorting task = {counter, family, count, deal, starts, .work = work};
    pc_status status = sort_queues(&task, error);
    key_set_free(&task.names);
    job_free(task.members);
    return status;
}

static void unite_queues(const build_counter *counter, const uint64_t *orders)
{
    size_t words = counter->queue_words;
    uint64_t *restrict served = counter->union_row;
    memset(served, 0, words * sizeof *served);
    for (size_t word = 0; word < counter->order_words; word++)
        for (uint64_t left = orders[word]; left; left &= left - 1) {
            const uint64_t *restrict playing =
                &counter->playing[(word * 64 + (size_t)__builtin_ctzll(left)) * words];
            for (size_t i = 0; i < words; i++)
                served[i] |= playing[i];
        }
}

pc_status build_counter_count(build_counter *counter, const uint64_t *orders, job *work,
                              uint32_t *number, pc_error *error)
{
    uint32_t before = counter->order_sets.count;
    TRY(key_set_add(&counter->order_sets, orders, counter->order_words * sizeof *orders, number,
                    work, error));
    if (*number < before)
        return PC_OK;
    size_t at = (size_t)*number * counter->sequel_count;
    TRY(ARRAY_REACH(counter->builds, counter->build_capacity, at + counter->sequel_count, work,
                    error));
    unite_queues(counter, orders);
    for (uint32_t i = 0; i < counter->sequel_count; i++) {
        const sequel *after = &counter->sequels[i];
        counter->builds[at + i] = (uint32_t)bitset_count(&counter->union_row[after->first_word],
                                                         (after->queues + 63) / 64);
    }
    return PC_OK;
}

void build_counter_shrink(build_counter *counter)
{
    job_free(counter->playing);
    counter->playing = counter->union_row = NULL;
    key_set_free(&counter->order_sets);
}

void build_counter_free(build_counter *counter)
{
    build_counter_shrink(counter);
    job_free(counter->sequels);
    job_free(counter->builds);
    *counter = (build_counter){0};
}
