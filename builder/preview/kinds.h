/* What the kinds of table for hidden pieces share. */
#ifndef BUILDER_PREVIEW_KINDS_H
#define BUILDER_PREVIEW_KINDS_H

#include "builder/build.h"
#include "pcbase/best.h"
#include "query/preview/merging/class_graph.h"
#include "query/preview/tables/see7.h"

/* The parent's boards, merged into classes. Free both graphs whether or not this succeeds;
 * they start as {0}. */
pc_status build_classes(table_build *build, bool with_events, board_graph *boards,
                        class_graph *classes, pc_error *error);

/* Records what the pruning saved. */
pc_status write_pruning_facts(table_writer *writer, const class_graph *classes, pc_error *error);

/* The `inputs` of see7 and leftovers. */
pc_status see7_check_root(const table_spec *spec, uint64_t *hash, pc_error *error);

/* What the live search makes of a start, to check a table against. */
pc_status search_start(pc_session *live, pc_board board, const game_start *start, pc_choice *best,
                       pc_error *error);

#endif
