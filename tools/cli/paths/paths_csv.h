/* The CSVs of solution-finder's `path`. Scripts find their columns by the Japanese headers. */
#ifndef TOOLS_CLI_PATHS_PATHS_CSV_H
#define TOOLS_CLI_PATHS_PATHS_CSV_H

#include "query/solve/paths/paths.h"
#include "tools/cli/paths/figures.h"

/* Some of an answer's solutions. It is the source of a figure_list. */
typedef struct {
    const pc_paths *paths;
    uint32_t *numbers;
} path_selection;

/* A row for each queue, as often as the pattern gives it. */
pc_status paths_pattern_csv(const figure_list *list, document *out, pc_error *error);

/* A row for each solution. */
pc_status paths_solution_csv(const figure_list *list, document *out, pc_error *error);

#endif
