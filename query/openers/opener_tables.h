/* Finding the tables of this subject. */
#ifndef QUERY_OPENERS_OPENER_TABLES_H
#define QUERY_OPENERS_OPENER_TABLES_H

#include "query/session.h"

/* Mean scores depend on it. */
pc_status shipped_scoring_hash(uint64_t *hash, pc_error *error);

/* Of the full table of a kind. */
table_identity opener_table_identity(const pc_session *session, const char *kind, uint32_t revision,
                                     uint64_t inputs_hash);

/* That table, or PC_ERR_NO_TABLE. */
pc_status opener_table_need(pc_session *session, const char *kind, uint32_t revision,
                            uint64_t inputs_hash, const table **file, pc_error *error);

/* PC_ERR_NO_TABLE, naming the build. */
pc_status opener_table_missing(const pc_session *session, const char *kind, pc_error *error);

#endif
