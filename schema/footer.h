/* What follows LMDB's pages in a table file, and the layouts that its reader and writer share.
 *
 * LMDB trusts its file, so everything that it will follow is hashed before it opens: the whole body
 * but for the spans that hold blocks, which carry checksums of their own.
 */
#ifndef SCHEMA_FOOTER_H
#define SCHEMA_FOOTER_H

#include "schema/table.h"

typedef struct {
    char kind[TABLE_KIND_BYTES];
    uint32_t revision;
    int32_t lines;
    uint64_t root_low, root_high, rules_hash, inputs_hash;
} stored_identity;

stored_identity identity_to_stored(const table_identity *identity);

typedef struct {
    uint64_t offset, size;
} file_span;

/* The last bytes of the file. The unchecked spans stand just before it, in ascending order. */
typedef struct {
    stored_identity identity;
    uint64_t content_hash;
    uint64_t body_bytes;
    uint64_t body_hash;     /* of all the body */
    uint64_t skeleton_hash; /* of the body outside the spans, then the list of spans */
    uint64_t span_count;
    uint64_t footer_hash; /* of the fields above */
    uint32_t key_bytes;
    uint32_t format;
    char magic[8];
} table_footer;

/* The footer of an open file, checked against the file's length. */
pc_status footer_read(int file, const char *path, table_footer *footer, pc_error *error);
table_identity footer_identity(const table_footer *footer);
pc_status footer_check_skeleton(int file, const char *path, const table_footer *footer,
                                pc_error *error);
pc_status footer_check_body(int file, const char *path, const table_footer *footer, job *work,
                            pc_error *error);

/* Appends the spans and the footer to a finished body. */
pc_status footer_append(int file, const char *path, const table_identity *identity,
                        uint64_t content_hash, file_span *spans, size_t span_count, job *work,
                        pc_error *error);

static inline uint32_t key_bytes_for(int lines)
{
    return lines <= NARROW_LINES ? sizeof(uint64_t) : sizeof(bitboard);
}

/* One entry of the "sections" value. */
typedef struct {
    char name[TABLE_NAME_BYTES];
    uint32_t block_count, chunk_count;
    uint64_t content_bytes, stored_bytes;
    uint64_t content_hash; /* of the XXH3 of each uncompressed block */
} stored_section;

/* LMDB keys. A chunk holds consecutive blocks; "starts" gives the first block of each chunk. */
#define KEY_FACTS "facts"
#define KEY_SECTIONS "sections"
#define KEY_NOTE "note/%s"
#define KEY_DICTIONARY "section/%s/dictionary"
#define KEY_STARTS "section/%s/starts"
#define KEY_CHUNK "section/%s/chunk/%08u"
enum { KEY_BYTES = 80 };

/* A block's checksum also tells an intact block that is in the wrong place. */
uint64_t block_checksum(const stored_section *section, uint32_t number, const void *frame,
                        size_t size);

/* A table's content hash is the sum of this over its notes and sections. */
uint64_t content_term(const char *name, uint64_t hash);

#endif
