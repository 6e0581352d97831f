/* Ranking the DPC setups that the search kept, and writing them. */
#include <stdlib.h>

#include "builder/cover/set_cover.h"
#include "builder/openers/dpc.h"
#include "schema/records.h"

enum { SETUPS_A_BLOCK = 16 };

typedef struct {
    const dpc_setup *setups;
    job *work;
    assembler *maker;
    dpc_leftover *entry;
    queue_set queues;
    bit_matrix best_for; /* each setup's orders that no other gives a better chance */
    set_cover cover;
} leftover_choice;

static int by_rank(const void *first, const void *second)
{
    const dpc_setup *a = first, *b = second;
    if (dpc_leftover_of(a) != dpc_leftover_of(b))
        return dpc_leftover_of(a) - dpc_leftover_of(b);
    if (a->solved != b->solved)
        return a->solved > b->solved ? -1 : 1;
    if (a->points != b->points)
        return a->points > b->points ? -1 : 1;
    if (a->build != b->build)
        return a->build > b->build ? -1 : 1;
    return memcmp(a->tiles, b->tiles, sizeof a->tiles);
}

static pc_status find_best(leftover_choice *choice, pc_error *error)
{
    dpc_leftover *entry = choice->entry;
    memset(entry->best, 0xff, sizeof entry->best);
    for (uint32_t i = 0; i < entry->count; i++) {
        const dpc_setup *setup = &choice->setups[entry->first + i];
        tiling shape = dpc_tiling(setup);
        uint64_t *served = matrix_row(&choice->best_for, i);
        TRY(dpc_serve(choice->maker, &shape, &choice->queues, served, error));
        FOR_EACH_BIT (order, served, choice->best_for.words) {
            if (entry->best[order] == NO_DPC_SETUP)
                entry->best[order] = entry->first + i;
            if (choice->setups[entry->best[order]].solved > setup->solved)
                bitset_remove(served, order);
        }
    }
    return PC_OK;
}

/* In the order of their rank, so that the first that can be built has the best chance. */
static void list_set(const leftover_choice *choice)
{
    dpc_leftover *entry = choice->entry;
    size_t count = min_size(choice->cover.count, PC_MAX_SET_SETUPS);
    bool counted[BAG_ORDERS] = {0};
    for (uint32_t i = 0; i < entry->count; i++)
        for (size_t k = 0; k < count; k++) {
            if (choice->cover.chosen[k] != i)
                continue;
            entry->set[entry->set_count++] = entry->first + i;
            FOR_EACH_BIT (order, matrix_row(&choice->best_for, i), choice->best_for.words) {
                entry->covered += !counted[order];
                entry->solved += counted[order] ? 0 : choice->setups[entry->first + i].solved;
                counted[order] = true;
            }
        }
}

static pc_status choose(leftover_choice *choice, pc_piece leftover, pc_error *error)
{
    TRY(dpc_queues(&choice->queues, leftover, choice->work, error));
    TRY(matrix_new(&choice->best_for, choice->entry->count, BAG_ORDERS, choice->work, error));
    TRY(find_best(choice, error));
    set_family family = {choice->best_for.bits, choice->entry->count, choice->best_for.words};
    TRY(set_cover_solve(&family, 0, choice->work, &choice->cover, error));
    list_set(choice);
    return PC_OK;
}

static void give_setup(const void *context, uint32_t number, byte_buffer *out)
{
    buffer_append(out, (const dpc_setup *)context + number, sizeof(dpc_setup));
}

static void give_leftover(const void *context, uint32_t number, byte_buffer *out)
{
    buffer_append(out, (const dpc_leftover *)context + number, sizeof(dpc_leftover));
}

pc_status dpc_write(table_build *build, dpc_setup *setups, size_t count, pc_error *error)
{
    qsort(setups, count, sizeof *setups, by_rank);
    table_writer *writer = NULL;
    assembler *maker = NULL;
    TRY(build_writer(build, &writer, error));
    TRY(session_assembler(build_session(build), &maker, error));
    TRY(table_write_fact(writer, "setups", count, error));
    TRY(records_write(writer, DPC_SETUPS_SECTION, (uint32_t)count, SETUPS_A_BLOCK, give_setup,
                      setups, error));
    dpc_leftover *entries = job_alloc(build_job(build), PC_PIECES, sizeof *entries, error);
    pc_status status = entries ? PC_OK : PC_ERR_MEMORY;
    uint32_t next = 0;
    for (pc_piece leftover = 0; status == PC_OK && leftover < PC_PIECES; leftover++) {
        entries[leftover].first = next;
        for (; next < count && dpc_leftover_of(&setups[next]) == leftover; next++)
            entries[leftover].count++;
        leftover_choice choice = {setups, build_job(build), maker, .entry = &entries[leftover]};
        status = choose(&choice, leftover, error);
        queue_set_free(&choice.queues);
        matrix_free(&choice.best_for);
        job_free(choice.cover.chosen);
    }
    if (status == PC_OK)
        status = table_write_section(writer, DPC_LEFTOVERS_SECTION, PC_PIECES, give_leftover,
                                     entries, error);
    job_free(entries);
    return status;
}
