#include "query/lookup/lookup.h"
#include "query/lookup/preloaded.h"

pc_status reach_table_holding(pc_session *session, bitboard board, int lines,
                              const reach_table **found, pc_error *error)
{
    const layered_table *layers;
    uint32_t number;
    TRY(layered_holding(session, &reach_tables, board, lines, &layers, &number, error));
    *found = (const reach_table *)layers;
    return PC_OK;
}

pc_status reach_table_rooted_at(pc_session *session, bitboard root, int lines,
                                const reach_table **found, pc_error *error)
{
    layered_tables *all;
    TRY(layered_tables_of(session, &reach_tables, &all, error));
    *found = NULL;
    for (const layered_table *layers = all->tables; layers < all->tables + all->count; layers++)
        if (layers->lines == lines && table_identity_of(layers->file)->root == root)
            *found = (const reach_table *)layers;
    return PC_OK;
}

const board_index *reach_table_index(const reach_table *reach, int to_go)
{
    return to_go <= reach->layers.to_go ? &reach->layers.indexes[to_go] : NULL;
}

pc_status reach_table_record(const reach_table *reach, table_reader *reader, int to_go,
                             uint32_t number, reach_record *record, pc_error *error)
{
    const preloaded *in_memory = reach->layers.in_memory;
    if (in_memory) {
        *record = preloaded_record_of(in_memory, to_go, number)->held;
        return PC_OK;
    }
    byte_cursor bytes;
    TRY(records_read(&reach->layers.records[to_go], reader, number, &bytes, error));
    return reach_record_unpack(bytes, record)
               ? PC_OK
               : layered_malformed(&reach->layers, to_go, number, error);
}

pc_status reach_table_find(const reach_table *reach, table_reader *reader, bitboard board,
                           bool *present, reach_record *record, pc_error *error)
{
    uint32_t number;
    TRY(layered_find(&reach->layers, reader, board, &number, error));
    *present = number != NO_RECORD;
    if (!*present || !record)
        return PC_OK;
    return reach_table_record(reach, reader, board_to_go(board, reach->layers.lines), number,
                              record, error);
}

pc_status reach_table_graph(const reach_table *reach, const mover *moves, job *work,
                            board_graph *graph, pc_error *error)
{
    *graph = (board_graph){.moves = moves, .to_go = reach->layers.to_go};
    for (int to_go = 0; to_go <= graph->to_go; to_go++)
        TRY(layered_load_boards(&reach->layers, to_go, work, &graph->layers[to_go], error));
    return PC_OK;
}
