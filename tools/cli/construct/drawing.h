/* The configuration to build, as people give it: rows of text, a fumen or a PNG. */
#ifndef TOOLS_CLI_CONSTRUCT_DRAWING_H
#define TOOLS_CLI_CONSTRUCT_DRAWING_H

#include "game/support/error.h"
#include "pcbase/construct.h"

typedef struct {
    int width, height; /* the top row is not empty */
    uint64_t rows[PC_CONSTRUCT_MAX_HEIGHT];
} drawing;

/* `argument` is the text itself or the path of a file, and `page` a fumen's page. With `width` 0
 * the drawing keeps its own; else empty columns are added or taken away at the right. */
pc_status drawing_load(const char *argument, int page, int width, drawing *loaded, pc_error *error);

#endif
