/* A recorded game: a plan in JSON, a table of moves or a fumen. */
#ifndef TOOLS_CLI_BLITZ_GAME_FILE_H
#define TOOLS_CLI_BLITZ_GAME_FILE_H

#include <jansson.h>

#include "game/support/error.h"

/* Any of the three as a plan: an object with an array of "moves". A table's cells stay strings.
 * `path` may be "-". Release `*plan` whatever the outcome. */
pc_status game_file_read(const char *path, json_t **plan, pc_error *error);

#endif
