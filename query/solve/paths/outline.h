/* Outline filling, for callers that work with tilings. */
#ifndef QUERY_SOLVE_PATHS_OUTLINE_H
#define QUERY_SOLVE_PATHS_OUTLINE_H

#include "pcbase/outline.h"
#include "query/solve/paths/tiling.h"

/* Whether pc_parse_outline reads `text` as rows of '*', '.' and '+'. */
bool outline_uses_marks(const char *text);

/* `number` is under `builds`. */
void fillings_tiling(const pc_fillings *fillings, size_t number, tiling *setup);

#endif
