/* A table being written, for the files of this folder alone. */
#ifndef SCHEMA_WRITER_INSIDE_H
#define SCHEMA_WRITER_INSIDE_H

#include <lmdb.h>

#include "schema/footer.h"
#include "schema/table_writer.h"

struct table_writer {
    char *path, *partial_path;
    table_identity identity;
    job *work;
    MDB_env *environment;
    uint64_t content_hash;
    byte_buffer facts, sections, spans;
};

pc_status writer_put(table_writer *writer, const char *key, const void *bytes, size_t size,
                     pc_error *error);

/* For a value that checks itself, and so need not be hashed at every open. */
pc_status writer_put_chunk(table_writer *writer, const char *key, const void *bytes, size_t size,
                           pc_error *error);

pc_status writer_check_name(const char *name, pc_error *error);

#endif
