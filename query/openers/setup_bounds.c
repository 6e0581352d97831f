#include "query/openers/setup_bounds.h"

enum { PARENT_TO_GO = STORED_ORDERS_TO_GO + 1, BAG_SHIFT = 16, LOSS_MASK = (1 << BAG_SHIFT) - 1 };

/* For each held piece, a bag and below it the deals that fail; 0 if none is known. */
struct remembered_losses {
    atomic_uint_least32_t by_held[PC_PIECES];
};

struct parent_losses {
    const chance_table *chance;
    job *work;
    size_t count;
    _Atomic(remembered_losses *) families[];
};

pc_status parent_losses_new(const chance_table *chance, int pieces, job *work,
                            parent_losses **losses, pc_error *error)
{
    size_t count = most_families(pieces - 1);
    parent_losses *made = job_alloc(work, 1, sizeof *made + count * sizeof *made->families, error);
    if (!made)
        return PC_ERR_MEMORY;
    *made = (parent_losses){chance, work, count};
    *losses = made;
    return PC_OK;
}

void parent_losses_free(parent_losses *losses)
{
    for (size_t i = 0; losses && i < losses->count; i++)
        job_free(losses->families[i]);
    job_free(losses);
}

static pc_status remembered_for(parent_losses *losses, const setup_family *parents,
                                remembered_losses **found, pc_error *error)
{
    *found = losses->families[parents->number];
    if (*found)
        return PC_OK;
    remembered_losses *made = job_alloc(losses->work, parents->boards.count, sizeof *made, error);
    if (!made)
        return PC_ERR_MEMORY;
    if (atomic_compare_exchange_strong(&losses->families[parents->number], found, made))
        *found = made;
    else
        job_free(made);
    return PC_OK;
}

/* The queues that go on as if nothing were held before `bag`; 0 unless it may deal any piece. */
static uint64_t find_sequels(const build_counter *counter, pc_bag bag, uint32_t sequels[PC_PIECES])
{
    unsigned found = 0;
    uint64_t queues = 0;
    for (uint32_t i = 0; i < counter->sequel_count; i++) {
        const sequel *after = &counter->sequels[i];
        if (bag_has(bag, after->held) && after->bag == bag_deal(bag, after->held)) {
            found |= 1u << after->held;
            sequels[after->held] = i;
            queues += after->queues;
        }
    }
    return found == bag ? queues : 0;
}

pc_status family_bound_start(family_bound *bound, parent_losses *losses, table_reader *reader,
                             const setup_family *family, const build_counter *counter,
                             pc_error *error)
{
    *bound = (family_bound){losses->chance, reader, .family = family};
    uint64_t most = 0;
    for (int bag = 1; bag <= PC_FULL_BAG; bag++) {
        uint64_t queues = find_sequels(counter, bag, bound->sequels);
        bound->bag = queues > most ? bag : bound->bag;
        most = max_size(most, queues);
    }
    find_sequels(counter, bound->bag, bound->sequels);
    for (int piece = 0; bound->bag && piece < PC_PIECES; piece++)
        if (family->parents[piece])
            TRY(remembered_for(losses, family->parents[piece], &bound->remembered[piece], error));
    return PC_OK;
}

/* A sibling family puts another piece of the bag in the place of `held`, so one read serves all. */
static pc_status read_losses(const family_bound *bound, uint64_t parent, pc_piece held,
                             remembered_losses *remembered, uint32_t *lost, pc_error *error)
{
    pc_bag bags[PC_PIECES] = {0};
    bag_set rows = 0;
    for (int piece = 0; piece < PC_PIECES; piece++) {
        if (piece == held || bag_has(bound->bag, piece))
            bags[piece] = piece == held ? bound->bag : (bound->bag ^ 1u << piece) | 1u << held;
        rows |= (bag_set)(bags[piece] != 0) << bags[piece];
    }
    uint32_t number = NO_RECORD;
    deal_counts counts;
    TRY(layered_find(&bound->chance->layers, bound->reader, parent, &number, error));
    if (number != NO_RECORD)
        TRY(chance_table_rows(bound->chance, bound->reader, PARENT_TO_GO, number, rows, &counts,
                              error));
    for (int piece = 0; piece < PC_PIECES; piece++) {
        if (!bags[piece])
            continue;
        uint32_t fails = (uint32_t)(bag_deal_count(bags[piece], PARENT_TO_GO) -
                                    (number == NO_RECORD ? 0 : counts.solved[bags[piece]][piece]));
        atomic_store_explicit(&remembered->by_held[piece], bags[piece] << BAG_SHIFT | fails,
                              memory_order_relaxed);
        *lost = piece == held ? fails : *lost;
    }
    return PC_OK;
}

pc_status family_bound_exceeds(const family_bound *bound, uint32_t board, const uint32_t *builds,
                               uint64_t allowed, bool *exceeds, pc_error *error)
{
    uint64_t queues = bound->bag ? UINT32_MAX : 0;
    for (int piece = 0; piece < PC_PIECES; piece++)
        if (bag_has(bound->bag, piece))
            queues = min_size(queues, builds[bound->sequels[piece]]);
    *exceeds = false;
    if (queues * bag_deal_count(bound->bag, PARENT_TO_GO) <= allowed)
        return PC_OK;
    const uint32_t *sources = bound->family->sources[board];
    for (int may_read = 0; may_read < 2; may_read++)
        for (int piece = 0; piece < PC_PIECES && !*exceeds; piece++) {
            if (!sources[piece])
                continue;
            remembered_losses *remembered = &bound->remembered[piece][sources[piece] - 1];
            uint32_t known =
                atomic_load_explicit(&remembered->by_held[piece], memory_order_relaxed);
            uint32_t lost = known >> BAG_SHIFT == bound->bag ? known & LOSS_MASK : 0;
            if (may_read && known >> BAG_SHIFT != bound->bag)
                TRY(read_losses(bound,
                                family_board(bound->family->parents[piece], sources[piece] - 1),
                                piece, remembered, &lost, error));
            *exceeds = queues * lost > allowed;
        }
    return PC_OK;
}
