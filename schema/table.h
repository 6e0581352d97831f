/* Reading a table file: named notes, and named sections of compressed, checksummed blocks. */
#ifndef SCHEMA_TABLE_H
#define SCHEMA_TABLE_H

#include "game/support/bytes.h"
#include "game/support/job.h"
#include "schema/identity.h"

enum { TABLE_FORMAT = 1, TABLE_NAME_BYTES = 32, TABLE_MAX_BLOCK_BYTES = 64 << 20 };

/* Any number of threads may share an open table. */
typedef struct table table;
typedef struct table_section table_section;

/* One thread's decompressor. It keeps the last blocks that it read. */
typedef struct table_reader table_reader;

/* Reads the footer alone. */
pc_status table_peek(const char *path, table_identity *identity, pc_error *error);

/* Checks everything in the file but the blocks, which are checked as they are read. */
pc_status table_open(const char *path, table **opened, pc_error *error);
void table_close(table *file);

const char *table_path(const table *file);
const table_identity *table_identity_of(const table *file);
uint64_t table_bytes(const table *file);
uint64_t table_content_hash(const table *file); /* of the uncompressed content */

/* Notes that every table has. The name is a label and no part of the content hash. */
#define NOTE_RULES_NAME "rules-name"
#define NOTE_RULES "rules"

/* A small uncompressed value, checked when the table opened and valid until it closes. A missing
 * one is PC_ERR_CORRUPT. */
pc_status table_note(const table *file, const char *name, byte_cursor *bytes, pc_error *error);

/* A named number that describes the table, such as "boards". */
typedef struct {
    char name[TABLE_NAME_BYTES];
    uint64_t value;
} table_fact;

const table_fact *table_facts(const table *file, size_t *count);

/* A missing section is PC_ERR_CORRUPT. It is valid until the table closes. */
pc_status table_section_named(const table *file, const char *name, const table_section **section,
                              pc_error *error);
uint32_t section_block_count(const table_section *section);

typedef struct {
    const char *name;
    uint64_t content_bytes, stored_bytes;
} section_size;

/* False past the last section. */
bool table_section_size(const table *file, size_t number, section_size *size);

/* Starts to fetch a block that will be read soon. */
void section_prefetch(const table_section *section, uint32_t number);

/* Lets go of the pages of a section that has been read through. It can still be read. */
void section_release(const table_section *section);

table_reader *table_reader_new(void); /* NULL if out of memory */
void table_reader_free(table_reader *reader);

/* `bytes` is valid until the reader's next read. A number past the end is PC_ERR_CORRUPT. */
pc_status section_read(const table_section *section, table_reader *reader, uint32_t number,
                       byte_cursor *bytes, pc_error *error);

/* For content that passed its checksum but makes no sense. Returns PC_ERR_CORRUPT. */
pc_status section_malformed(const table_section *section, uint32_t number, pc_error *error);

/* Hashes the whole file, and unpacks every block to check the content hash. */
pc_status table_verify(const table *file, job *work, pc_error *error);

#endif
