/* Writing a table file. It takes its name only when it is whole and on the disk. */
#ifndef SCHEMA_TABLE_WRITER_H
#define SCHEMA_TABLE_WRITER_H

#include "schema/table.h"

typedef struct table_writer table_writer;

#define PARTIAL_SUFFIX ".partial"

/* Writes to PATH.partial. `rules_name` and `rules_text` (the kick file) become notes. */
pc_status table_writer_open(const char *path, const table_identity *identity,
                            const char *rules_name, const char *rules_text, job *work,
                            table_writer **opened, pc_error *error);

/* Facts are not part of the content hash, so they may describe the build, such as its pruning. */
pc_status table_write_fact(table_writer *writer, const char *name, uint64_t value, pc_error *error);

/* Every open reads and hashes the notes: keep them to a few hundred kilobytes. */
pc_status table_write_note(table_writer *writer, const char *name, const void *bytes, size_t size,
                           pc_error *error);

/* Appends block `number` to `out`. Called from many threads, and maybe twice for one block. */
typedef void block_source(const void *context, uint32_t number, byte_buffer *out);

/* Compresses the blocks on the job's threads, with a dictionary if there are many. A block of
 * 1 KiB reads in about 2 microseconds. */
pc_status table_write_section(table_writer *writer, const char *name, uint32_t block_count,
                              block_source *source, const void *context, pc_error *error);

/* Syncs the file and renames it into place. */
pc_status table_writer_finish(table_writer *writer, pc_error *error);

/* Removes the partial file unless it was finished. NULL is allowed. */
void table_writer_free(table_writer *writer);

#endif
