/* No-preview values, for the library's other subjects and the builder. Boards are settled. */
#ifndef QUERY_PREVIEW_TABLES_VALUES_H
#define QUERY_PREVIEW_TABLES_VALUES_H

#include "pcbase/values.h"
#include "query/session.h"

typedef struct {
    bitboard board;
    int lines;
    pc_bag bag; /* not 0 */
    pc_piece held;
    int32_t combo;
    bool back_to_back;
} values_question;

/* The tables for the session's rules and scoring, the full one first. */
pc_status values_tables(pc_session *session, table_list *tables, pc_error *error);

/* From the tables alone: `*found` is false if none holds the board. */
pc_status values_find(pc_session *session, const values_question *question, bool *found,
                      pc_blind_value *value, pc_error *error);

/* The same from one open table. */
pc_status values_read(pc_session *session, const table *file, const values_question *question,
                      bool *found, pc_blind_value *value, pc_error *error);

/* By a search alone. */
pc_status values_search(pc_session *session, const values_question *question, pc_blind_value *value,
                        pc_error *error);

#endif
