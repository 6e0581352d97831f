/* The inside of pc_session: what every subject of the library works with. */
#ifndef QUERY_SESSION_H
#define QUERY_SESSION_H

#include "game/mover.h"
#include "pcbase/base.h"
#include "schema/table.h"

/* State that a subject keeps between calls. Its address is the key. */
typedef struct {
    /* `argument` is what the first caller passed. */
    pc_status (*create)(pc_session *session, const void *argument, void **state, pc_error *error);
    void (*destroy)(void *state);
} attachment;

/* pc_base_open for a rule set already loaded. */
pc_status base_open_with(const rule_set *rules, const char *tables, pc_base **opened,
                         pc_error *error);
const char *base_folder(const pc_base *base); /* "" if it has none */

/* The table files of the folder, for any rules, by name; NULL past the last. */
const char *base_table_path(const pc_base *base, size_t number);

/* Each public call starts with job_begin(session_job(session)). */
job *session_job(pc_session *session);
pc_base *session_base(pc_session *session);
const rule_set *session_rules(const pc_session *session);
table_reader *session_reader(pc_session *session);

/* Owned by the base. */
pc_status session_mover(pc_session *session, int lines, const mover **moves, pc_error *error);

/* The session's own state for `key`, made on first use and destroyed with the session. */
pc_status session_state(pc_session *session, const attachment *key, const void *argument,
                        void **state, pc_error *error);

/* State that all sessions of the base share, made once, under a lock, and destroyed with the base.
 * Allocate it from base_job, which has no memory cap and outlives every session. */
pc_status shared_state(pc_session *session, const attachment *key, const void *argument,
                       void **state, pc_error *error);
job *base_job(pc_base *base);

/* The table with exactly this identity, owned by the base; NULL if there is none. A damaged file
 * with that table's name is PC_ERR_CORRUPT. */
pc_status base_table(pc_base *base, const table_identity *identity, const table **file,
                     pc_error *error);

/* The same for a kind with a table for each of many inputs, such as books. `standard` says that the
 * inputs are those of the shipped spec. */
pc_status base_table_among(pc_base *base, const table_identity *identity, bool standard,
                           const table **file, pc_error *error);

enum { MAX_TABLES_OF_A_KIND = 256 };

typedef struct {
    size_t count;
    const table *files[MAX_TABLES_OF_A_KIND];
} table_list;

/* Like base_table for any root and height: the full table first, then the rooted ones. */
pc_status base_tables_like(pc_base *base, const table_identity *identity, table_list *list,
                           pc_error *error);

#endif
