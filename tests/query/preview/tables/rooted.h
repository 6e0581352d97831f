/* Small tables, built in the test's scratch folder under the `jstris` rules. */
#ifndef TESTS_QUERY_PREVIEW_TABLES_ROOTED_H
#define TESTS_QUERY_PREVIEW_TABLES_ROOTED_H

#include "builder/builder.h"
#include "tests/query/preview/fixture.h"

/* A board open at the left wall, from the width of each row, top first. A narrow one has many
 * pieces to go but few boards. */
pc_board shaft(const char *widths);

typedef struct {
    pc_status status;
    uint64_t content_hash; /* the rest are set on PC_OK */
    uint64_t boards, classes, stored_classes, dominated_edges;
    size_t resumed;
} built_table;

/* `options.rules` and `finished` are filled in. The folder is a name in the scratch folder. */
built_table try_build(const char *kind, pc_board root, build_options options);
built_table build_in(const char *folder, const char *kind, pc_board root);

/* Builds until `units` units of the stage are saved, stops, and builds again. */
built_table build_with_a_stop(const char *kind, pc_board root, const char *stage, uint64_t units);

pc_session *session_on(const char *folder); /* NULL for no tables */

#endif
