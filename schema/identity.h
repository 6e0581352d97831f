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

#endif
