#include "query/blitz/relay.h"

#include <criterion/criterion.h>
#include <sched.h>

#include "game/support/key_set.h"

typedef struct {
    job work;
    size_t taken, out_of_turn, failing;
} tally;

static pc_status list_items(void *context, size_t first, size_t end, relay_load *load,
                            pc_error *error)
{
    tally *seen = context;
    if (first <= seen->failing && seen->failing < end)
        return FAIL(error, PC_ERR_LIMIT, "as planned");
    size_t *items = load->items;
    TRY(ARRAY_REACH(items, load->capacity, end - first, &seen->work, error));
    load->items = items;
    for (size_t item = first; item < end; item++)
        items[load->count++] = item;
    if (first % 40 == 0)
        sched_yield();
    return PC_OK;
}

static pc_status count_items(void *context, const relay_load *load, pc_error *error)
{
    (void)error;
    tally *seen = context;
    const size_t *items = load->items;
    for (size_t i = 0; i < load->count; i++)
        seen->out_of_turn += items[i] != seen->taken++;
    return PC_OK;
}

Test(relay, takes_every_item_in_order_even_after_a_failed_loop)
{
    enum { ITEMS = 1000 };
    relay loads = {0};
    tally seen = {0};
    for (int round = 0; round < 12; round++) {
        job_set_limits(&seen.work, &(pc_limits){.threads = 1 + round % 4});
        bool fails = round % 3 == 1;
        seen.taken = 0;
        seen.failing = fails ? ITEMS / 2 : ITEMS;
        relay_loop loop = {ITEMS, 7, round == 11, list_items, count_items, &seen};
        cr_assert_eq(relay_run(&loads, &loop, &seen.work, NULL), fails ? PC_ERR_LIMIT : PC_OK);
        cr_assert(fails ? seen.taken <= seen.failing : seen.taken == ITEMS);
    }
    relay_free(&loads);
    cr_assert(seen.out_of_turn == 0 && seen.work.memory_used == 0);
}
