#include "query/openers/dpc_table.h"

#include "query/openers/opener_tables.h"
#include "schema/records.h"

_Static_assert(sizeof(dpc_setup) == 80, "a stored setup has no unset bytes");

tiling dpc_tiling(const dpc_setup *setup)
{
    tiling shape = {.count = DPC_PIECES};
    for (int i = 0; i < DPC_PIECES; i++)
        shape.tiles[i] = (tile){setup->tiles[i] & board_full(DPC_ROWS),
                                (pc_piece)(setup->tiles[i] >> DPC_PIECE_SHIFT)};
    return shape;
}

void bag_order_numbered(uint32_t number, pc_piece order[PC_PIECES])
{
    unsigned left = PC_FULL_BAG;
    uint32_t span = BAG_ORDERS;
    for (int i = 0; i < PC_PIECES; i++) {
        span /= (uint32_t)(PC_PIECES - i);
        unsigned later = left;
        for (; number >= span; number -= span)
            later &= later - 1;
        order[i] = (pc_piece)__builtin_ctz(later);
        left ^= later & -later;
    }
}

static uint32_t bag_order_number(const pc_piece order[PC_PIECES])
{
    uint32_t number = 0;
    for (int i = 0; i < PC_PIECES; i++) {
        number *= (uint32_t)(PC_PIECES - i);
        for (int later = i + 1; later < PC_PIECES; later++)
            number += order[later] < order[i];
    }
    return number;
}

static bool setup_is_sound(const dpc_setup *setup)
{
    tiling shape = dpc_tiling(setup);
    for (int i = 0; i < DPC_PIECES; i++)
        if (shape.tiles[i].piece >= PC_PIECES || board_count(shape.tiles[i].cells) != 4)
            return false;
    return board_count(tiling_cells(&shape)) == 4 * DPC_PIECES && setup->build <= BAG_ORDERS &&
           setup->solved && setup->solved <= BAG_ORDERS;
}

pc_status dpc_read_setup(const table *file, table_reader *reader, uint32_t number, dpc_setup *setup,
                         pc_error *error)
{
    record_store store;
    byte_cursor bytes;
    TRY(records_open(file, DPC_SETUPS_SECTION, &store, error));
    TRY(records_read(&store, reader, number, &bytes, error));
    cursor_read(&bytes, setup, sizeof *setup);
    if (bytes.failed || !setup_is_sound(setup))
        return section_malformed(store.section, number / store.per_block, error);
    return PC_OK;
}

pc_status dpc_read_leftover(const table *file, table_reader *reader, pc_piece leftover,
                            dpc_leftover *read, pc_error *error)
{
    const table_section *section = NULL;
    TRY(table_section_named(file, DPC_LEFTOVERS_SECTION, &section, error));
    TRY(read_fixed_record(section, reader, leftover, 1, read, sizeof *read, error));
    if (read->set_count > PC_MAX_SET_SETUPS)
        return section_malformed(section, leftover, error);
    return PC_OK;
}

typedef struct {
    pc_session *session;
    const table *file;
    dpc_leftover entry;
} open_leftover;

static pc_status leftover_open(pc_session *session, pc_piece leftover, open_leftover *opened,
                               pc_error *error)
{
    job_begin(session_job(session));
    if (leftover >= PC_PIECES)
        return FAIL(error, PC_ERR_INPUT, "a DPC starts with one leftover piece");
    uint64_t hash = 0;
    opened->session = session;
    TRY(shipped_scoring_hash(&hash, error));
    TRY(opener_table_need(session, DPC_KIND, DPC_REVISION, hash, &opened->file, error));
    return dpc_read_leftover(opened->file, session_reader(session), leftover, &opened->entry,
                             error);
}

/* With `pieces` NULL the moves come in any workable order. */
static pc_status read_opening(const open_leftover *from, uint32_t number, const pc_piece *pieces,
                              pc_opening *opening, pc_error *error)
{
    dpc_setup setup;
    assembler *maker = NULL;
    TRY(dpc_read_setup(from->file, session_reader(from->session), number, &setup, error));
    TRY(session_assembler(from->session, &maker, error));
    tiling shape = dpc_tiling(&setup);
    TRY(assembler_load(maker, &shape, DPC_CONDITIONS, error));
    *opening = (pc_opening){DPC_PIECES, .build = {setup.build, BAG_ORDERS},
                            .clear = {setup.solved, BAG_ORDERS},
                            .mean_score = (double)setup.points / setup.solved};
    if (!assembler_moves(maker, pieces, DPC_PIECES, true, opening->moves))
        return FAIL(error, PC_ERR_CORRUPT, "%s is damaged: setup %u cannot be built",
                    table_path(from->file), number);
    return PC_OK;
}

pc_status dpc_best(pc_session *session, const pc_piece pieces[DPC_PIECES], pc_opening *best,
                   pc_error *error)
{
    open_leftover from;
    TRY(leftover_open(session, pieces[0], &from, error));
    uint32_t number = from.entry.best[bag_order_number(pieces + 1)];
    *best = (pc_opening){0};
    return number == NO_DPC_SETUP ? PC_OK : read_opening(&from, number, pieces, best, error);
}

pc_status pc_dpc_set(pc_session *session, pc_piece leftover, pc_opening_set *set, pc_error *error)
{
    open_leftover from;
    TRY(leftover_open(session, leftover, &from, error));
    for (uint32_t i = 0; i < from.entry.set_count; i++)
        TRY(read_opening(&from, from.entry.set[i], NULL, &set->setups[i], error));
    set->count = from.entry.set_count;
    set->build = (pc_chance){from.entry.covered, BAG_ORDERS};
    set->overall = (pc_chance){from.entry.solved, (uint64_t)BAG_ORDERS * BAG_ORDERS};
    return PC_OK;
}

pc_status pc_dpc_setups(pc_session *session, pc_piece leftover, pc_opening *setups, size_t capacity,
                        size_t *count, pc_error *error)
{
    open_leftover from;
    TRY(leftover_open(session, leftover, &from, error));
    for (uint32_t i = 0; i < min_size(capacity, from.entry.count); i++)
        TRY(read_opening(&from, from.entry.first + i, NULL, &setups[i], error));
    *count = from.entry.count;
    return PC_OK;
}
