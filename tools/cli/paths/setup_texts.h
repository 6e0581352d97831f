/* The setups that a request names: fumens, links, pictures, and files of them. */
#ifndef TOOLS_CLI_PATHS_SETUP_TEXTS_H
#define TOOLS_CLI_PATHS_SETUP_TEXTS_H

#include "game/support/bytes.h"
#include "game/support/error.h"

enum { MAX_SETUP_FILE_BYTES = 16 << 20 };

/* Starts as {0}. */
typedef struct {
    char **texts;
    size_t count;
} setup_texts;

/* Adds each fumen in `argument`, or in the file that it names; with no fumen, the whole is one
 * picture. */
pc_status setup_texts_add(setup_texts *setups, const char *argument, pc_error *error);
void setup_texts_free(setup_texts *setups);

/* Appends a setup's bare fumen, or its rows: one line that is safe in a CSV. */
void setup_label(const char *text, byte_buffer *label);

#endif
