/* What `reach` and `chance` tables share: for each number of pieces to go, an index of boards and
 * the records that it points to. */
#ifndef QUERY_LOOKUP_LAYERED_TABLE_H
#define QUERY_LOOKUP_LAYERED_TABLE_H

#include "query/lookup/graph.h"
#include "query/session.h"
#include "schema/board_index.h"
#include "schema/records.h"

#define REACH_KIND "reach"
#define CHANCE_KIND "chance"
#define LAYER_RECORDS "records/%d"

enum { REACH_REVISION = 1, CHANCE_REVISION = 1 };

typedef struct preloaded preloaded;

typedef struct {
    const table *file;
    int lines, to_go;
    board_index indexes[PC_MAX_TO_GO + 1];
    record_store records[PC_MAX_TO_GO + 1];
    _Atomic(const preloaded *) in_memory;
} layered_table;

typedef struct {
    attachment key;
    const char *name;
    uint32_t revision;
} layered_kind;

extern const layered_kind reach_tables, chance_tables;

typedef struct {
    size_t count;
    layered_table tables[];
} layered_tables;

pc_status layered_table_open(const table *file, layered_table *layers, pc_error *error);

/* The base's tables of a kind, the full one first. */
pc_status layered_tables_of(pc_session *session, const layered_kind *kind, layered_tables **all,
                            pc_error *error);

/* `*number` is NO_RECORD if the board is not there. */
pc_status layered_find(const layered_table *layers, table_reader *reader, bitboard board,
                       uint32_t *number, pc_error *error);

/* The first table of the kind that holds a board, or NULL, and the board's record number there. */
pc_status layered_holding(pc_session *session, const layered_kind *kind, bitboard board, int lines,
                          const layered_table **found, uint32_t *number, pc_error *error);

/* Fills an empty layer of a graph. */
pc_status layered_load_boards(const layered_table *layers, int to_go, job *work, graph_layer *layer,
                              pc_error *error);

/* Returns PC_ERR_CORRUPT. */
pc_status layered_malformed(const layered_table *layers, int to_go, uint32_t number,
                            pc_error *error);

#endif
