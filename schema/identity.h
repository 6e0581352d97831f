/* What defines a table. Tables and checkpoints are matched by this, never by name. */
#ifndef SCHEMA_IDENTITY_H
#define SCHEMA_IDENTITY_H

#include "game/board.h"

enum { TABLE_KIND_BYTES = 16 };

typedef struct {
    char kind[TABLE_KIND_BYTES]; /* "reach", "chance"...; padded with NULs */
    uint32_t revision;           /* of the kind's algorithm and records */
    int32_t lines;
    bitboard root;        /* settled */
    uint64_t rules_hash;  /* 0 for a table that no rule set affects */
    uint64_t inputs_hash; /* of anything else that it depends on, such as scoring; else 0 */
} table_identity;

/* A full table starts from the empty board with four lines; any other is rooted. */
static inline bool identity_is_full(const table_identity *identity)
{
    return identity->lines == 4 && identity->root == 0;
}

uint64_t identity_hash(const table_identity *identity);

#define TABLE_SUFFIX ".pcdb"
enum { TABLE_FILE_NAME_BYTES = 160 };

/* "RULES.KIND.", or "KIND." for a table that no rule set affects. */
void table_name_prefix(const table_identity *identity, const char *rules_name,
                       char prefix[TABLE_FILE_NAME_BYTES]);

/* The name that the builder gives: "RULES.KIND.pcdb" for a full table built from the spec of its
 * kind's name, and otherwise "RULES.KIND.SPEC-HASH.pcdb". */
void table_file_name(const table_identity *identity, const char *rules_name, const char *spec_name,
                     char name[TABLE_FILE_NAME_BYTES]);

#endif
