/* An open table, for the files of this folder alone. */
#ifndef SCHEMA_TABLE_INSIDE_H
#define SCHEMA_TABLE_INSIDE_H

#include <lmdb.h>
#include <zstd.h>

#include "schema/footer.h"

struct table_section {
    const table *file;
    stored_section stored;
    byte_cursor dictionary_bytes;
    _Atomic(ZSTD_DDict *) dictionary; /* digested on first use */
    const uint8_t *starts;
    byte_cursor *chunks;
};

struct table {
    char *path;
    int descriptor; /* LMDB's, which closes it */
    table_footer footer;
    table_identity identity;
    MDB_env *environment;
    MDB_txn *transaction; /* keeps the values' addresses valid */
    MDB_dbi database;
    size_t fact_count, section_count, note_count;
    table_fact *facts;
    table_section *sections;
    struct stored_note {
        char name[TABLE_NAME_BYTES];
        byte_cursor bytes;
    } * notes;
};

#endif
