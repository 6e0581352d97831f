/* The records of a `values` table; docs/format/values.md has the layout. */
#ifndef QUERY_PREVIEW_TABLES_VALUE_FILE_H
#define QUERY_PREVIEW_TABLES_VALUE_FILE_H

#include "query/preview/tables/value_rows.h"
#include "schema/records.h"

/* Where a class's rows are, if they are stored. */
typedef struct {
    uint32_t streaks; /* a bit for each that has a score row; 0 if nothing is stored */
    uint32_t record;
    uint32_t traits;
} stored_rows;

void classes_name(int to_go, char name[TABLE_NAME_BYTES]);
void rows_name(value_kind kind, int phase, char name[TABLE_NAME_BYTES]);

void class_encode(stored_rows rows, const class_edge *edges, size_t count, byte_buffer *out);

/* Opens the parts of a table as they are needed. Starts as {file, reader}. */
typedef struct {
    const table *file;
    table_reader *reader;
    record_store classes[PC_MAX_TO_GO + 1];
    record_store rows[VALUE_KINDS][PHASES];
} value_file;

pc_status value_file_class(value_file *values, int to_go, uint32_t number, stored_rows *rows,
                           class_edge edges[MOST_CLASS_EDGES], uint32_t *count, pc_error *error);

/* Starts to fetch a class that will be read soon, unless its layer is yet to be opened. */
void value_file_prefetch(const value_file *values, int to_go, uint32_t number);

typedef struct {
    value_kind kind;
    uint32_t record, row;
    int to_go;
    pc_bag bag;
    pc_piece held;
} value_address;

/* Points come in the table's unit. */
pc_status value_file_read(value_file *values, value_address address, uint32_t *value,
                          pc_error *error);

/* How many points one stored score is. */
pc_status value_file_unit(const table *file, uint32_t *unit, pc_error *error);

#endif
