/* A slice is a rooted build that takes what is costly to compute from a larger `reach` or `chance`
 * table, its source. The result is the table that the build would make alone. */
#ifndef BUILDER_LOOKUP_SLICE_H
#define BUILDER_LOOKUP_SLICE_H

#include "builder/build.h"

/* The source's boards that the spec's root leads to. Free the graph even on failure. */
pc_status slice_boards(table_build *build, const mover *moves, board_graph *graph, pc_error *error);

/* Replaces each of `records` with the source's stored record of the same one of `boards`. */
pc_status slice_records(table_build *build, const bitboard *boards, size_t count,
                        byte_buffer *records, pc_error *error);

#endif
