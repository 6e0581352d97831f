/* A four-line graph in the files of other solvers. docs/export.md has their layouts. */
#ifndef TOOLS_CLI_EXPORT_BOARD_LISTS_H
#define TOOLS_CLI_EXPORT_BOARD_LISTS_H

#include <stdio.h>

#include "query/lookup/graph.h"

enum { BOARD_LIST_LINES = 4 };

/* A failed write is left in the stream's error flag. */
typedef pc_status board_list_writer(board_graph *graph, job *work, FILE *out, pc_error *error);

board_list_writer write_hydra_graph, write_tetra_tools_list;

size_t graph_board_count(const board_graph *graph);

#endif
