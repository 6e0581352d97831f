/* The no-preview recurrence for one state, over the classes of a table or of a live graph. */
#ifndef QUERY_PREVIEW_TABLES_VALUE_SEARCH_H
#define QUERY_PREVIEW_TABLES_VALUE_SEARCH_H

#include "pcbase/values.h"
#include "query/preview/tables/value_file.h"

/* One of the two is set. */
typedef struct {
    value_file *file;
    const class_graph *live;
} class_source;

typedef struct {
    uint32_t number; /* the class */
    uint32_t streak;
    uint8_t to_go;
    pc_bag bag; /* not 0 */
    pc_piece held;
} blind_state;

/* Sets `solved` and `points`. Stored rows end the recursion where there are any. */
pc_status value_search(class_source source, const scoring *constants, blind_state state, job *work,
                       pc_blind_value *value, pc_error *error);

#endif
