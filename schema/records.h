/* Numbered records of any length, a fixed number to a block. */
#ifndef SCHEMA_RECORDS_H
#define SCHEMA_RECORDS_H

#include "schema/table_writer.h"

/* Appends record `number` to `out`. Called from many threads, and maybe twice for one record. */
typedef void record_source(const void *context, uint32_t number, byte_buffer *out);

pc_status records_write(table_writer *writer, const char *name, uint32_t count, uint32_t per_block,
                        record_source *source, const void *context, pc_error *error);

typedef struct {
    const table_section *section;
    uint32_t count, per_block;
} record_store;

pc_status records_open(const table *file, const char *name, record_store *store, pc_error *error);

/* `bytes` is valid until the reader's next read. */
pc_status records_read(const record_store *store, table_reader *reader, uint32_t number,
                       byte_cursor *bytes, pc_error *error);

/* For a plain section whose blocks hold records of one size, with nothing between them. */
pc_status read_fixed_record(const table_section *section, table_reader *reader, uint32_t number,
                            uint32_t per_block, void *record, size_t size, pc_error *error);

#endif
