/* What a pack holds, and the two files at its start that say so. */
#ifndef TOOLS_PACK_MANIFEST_H
#define TOOLS_PACK_MANIFEST_H

#include <jansson.h>
#include <nettle/sha2.h>

#include "schema/table.h"

#define MANIFEST_NAME "manifest.json"
#define SUMS_NAME "SHA256SUMS"

enum {
    PACK_FORMAT = 1,
    PACK_MAX_TABLES = 256,
    PACK_BUFFER_BYTES = 1 << 16,
    SHA256_TEXT_BYTES = 2 * SHA256_DIGEST_SIZE + 1,
    HASH_TEXT_BYTES = 17,
};

typedef struct {
    char name[TABLE_FILE_NAME_BYTES];
    char kind[TABLE_KIND_BYTES], rules[TABLE_FILE_NAME_BYTES];
    char content_hash[HASH_TEXT_BYTES], sha256[SHA256_TEXT_BYTES];
    uint64_t bytes;
    const char *source; /* packing: the table's path */
    bool already_there; /* unpacking: the folder had the same table */
} packed_table;

typedef struct {
    size_t count;
    packed_table tables[PACK_MAX_TABLES];
} pack_manifest;

/* Verifies the table, and fills in all of `entry` but the sum. The name is the file's own if that
 * suits the table, and otherwise one that does. */
pc_status packed_table_describe(const char *path, job *work, packed_table *entry, pc_error *error);
json_t *packed_table_json(const packed_table *entry);

/* NULL if there is none. */
const packed_table *manifest_find(const pack_manifest *contents, const char *name);

void manifest_format(const pack_manifest *contents, byte_buffer *text);
pc_status manifest_parse(const byte_buffer *text, pack_manifest *contents, pc_error *error);

/* What sha256sum would print for the manifest's text and the tables. */
void sums_format(const pack_manifest *contents, const byte_buffer *manifest_text,
                 byte_buffer *text);

void sha256_finish(struct sha256_ctx *sum, char text[SHA256_TEXT_BYTES]);

#endif
