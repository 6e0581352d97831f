/* Turning a coloured picture, or a fumen, into placements. */
#ifndef QUERY_SOLVE_PATHS_GLUE_H
#define QUERY_SOLVE_PATHS_GLUE_H

#include "query/solve/paths/tiling.h"

enum { MAX_GLUED_WAYS = 4096 };

/* Appends every way to cut the picture's coloured cells into pieces of their colours; grey cells
 * are the start. A piece may be split by rows that the picture fills. A queue builds the picture if
 * it builds any of the ways. PC_ERR_INPUT, naming the colour, if there is none. */
pc_status glue_picture(const picture *image, job *work, tiling_list *ways, pc_error *error);

/* The same for a setup as people give it. A fumen with locked pieces (one a page, on the first
 * page's field) gives those; one with none, or rows of letters, is glued as a picture. A fumen may
 * end in "#a:b", "#:b", "#a:" or "#a" to pick pages. Never opens a file. */
pc_status glue_text(const char *text, job *work, tiling_list *ways, pc_error *error);

#endif
