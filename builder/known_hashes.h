/* The content hashes of the full tables, from tables/hashes.tsv. */
#ifndef BUILDER_KNOWN_HASHES_H
#define BUILDER_KNOWN_HASHES_H

#include "schema/table.h"

/* A fact of the tables built with --no-pruning, which store the same answers differently. */
#define FACT_UNPRUNED "unpruned"

/* `*known` says whether a table of the same definition is listed. If so, and its content hash is
 * another, the status is PC_ERR_CORRUPT. */
pc_status known_hash_check(const table *file, bool *known, pc_error *error);

#endif
