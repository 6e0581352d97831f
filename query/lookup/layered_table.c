#include "query/lookup/layered_table.h"

#include <stdio.h>
#include <stdlib.h>

#include "query/lookup/preloaded.h"

pc_status layered_table_open(const table *file, layered_table *layers, pc_error *error)
{
    const table_identity *identity = table_identity_of(file);
    layers->file = file;
    layers->lines = identity->lines;
    layers->to_go = board_to_go(identity->root, identity->lines);
    atomic_init(&layers->in_memory, NULL);
    for (int to_go = 0; to_go <= layers->to_go; to_go++) {
        char name[TABLE_NAME_BYTES];
        snprintf(name, sizeof name, LAYER_RECORDS, to_go);
        TRY(board_index_open(file, to_go, &layers->indexes[to_go], error));
        TRY(records_open(file, name, &layers->records[to_go], error));
    }
    return PC_OK;
}

static pc_status open_all(pc_session *session, const void *argument, void **state, pc_error *error)
{
    const layered_kind *kind = argument;
    table_identity identity = {.revision = kind->revision,
                               .rules_hash = session_rules(session)->hash};
    snprintf(identity.kind, sizeof identity.kind, "%s", kind->name);
    table_list list;
    TRY(base_tables_like(session_base(session), &identity, &list, error));
    layered_tables *all = malloc(sizeof *all + list.count * sizeof(layered_table));
    if (!all)
        return FAIL_MEMORY(error);
    all->count = list.count;
    pc_status status = PC_OK;
    for (size_t i = 0; status == PC_OK && i < list.count; i++)
        status = layered_table_open(list.files[i], &all->tables[i], error);
    if (status == PC_OK)
        *state = all;
    else
        free(all);
    return status;
}

const layered_kind reach_tables = {{open_all, free}, REACH_KIND, REACH_REVISION};
const layered_kind chance_tables = {{open_all, free}, CHANCE_KIND, CHANCE_REVISION};

pc_status layered_tables_of(pc_session *session, const layered_kind *kind, layered_tables **all,
                            pc_error *error)
{
    void *state;
    TRY(shared_state(session, &kind->key, kind, &state, error));
    *all = state;
    return PC_OK;
}

pc_status layered_find(const layered_table *layers, table_reader *reader, bitboard board,
                       uint32_t *number, pc_error *error)
{
    int to_go = board_to_go(board, layers->lines);
    const preloaded *in_memory = layers->in_memory;
    *number = NO_RECORD;
    if (to_go > layers->to_go)
        return PC_OK;
    if (!in_memory)
        return board_index_find(&layers->indexes[to_go], reader, board, number, error);
    *number = preloaded_find(in_memory, (uint64_t)board);
    return PC_OK;
}

pc_status layered_holding(pc_session *session, const layered_kind *kind, bitboard board, int lines,
                          const layered_table **found, uint32_t *number, pc_error *error)
{
    layered_tables *all;
    TRY(layered_tables_of(session, kind, &all, error));
    *found = NULL;
    *number = NO_RECORD;
    for (size_t i = 0; i < all->count && !*found; i++) {
        if (all->tables[i].lines == lines)
            TRY(layered_find(&all->tables[i], session_reader(session), board, number, error));
        if (*number != NO_RECORD)
            *found = &all->tables[i];
    }
    return PC_OK;
}

pc_status layered_load_boards(const layered_table *layers, int to_go, job *work, graph_layer *layer,
                              pc_error *error)
{
    const board_index *index = &layers->indexes[to_go];
    layer->boards = job_alloc(work, index->count, sizeof(bitboard), error);
    if (!layer->boards)
        return PC_ERR_MEMORY;
    layer->count = index->count;
    return board_index_load(index, work, layer->boards, NULL, error);
}

pc_status layered_malformed(const layered_table *layers, int to_go, uint32_t number,
                            pc_error *error)
{
    const record_store *store = &layers->records[to_go];
    section_malformed(store->section, number / store->per_block, error);
    return PC_ERR_CORRUPT;
}
