/* Reading moves and their parts from JSON, where a number or a list may also be a string. */
#ifndef TOOLS_CLI_BLITZ_MOVE_JSON_H
#define TOOLS_CLI_BLITZ_MOVE_JSON_H

#include <jansson.h>

#include "game/support/error.h"
#include "pcbase/blitz.h"

extern const char *const spin_names[], *const facing_names[];

/* These leave `*value` as it is where the member is absent or null. */
pc_status member_integer(const json_t *object, const char *name, int32_t least, int32_t most,
                         int32_t *value, pc_error *error);
pc_status member_wide_integer(const json_t *object, const char *name, int64_t least, int64_t most,
                              int64_t *value, pc_error *error);
/* The index of the word, in either case, among `words`, which ends with NULL. */
pc_status member_word(const json_t *object, const char *name, const char *const *words,
                      int32_t *value, pc_error *error);
pc_status member_piece(const json_t *object, const char *name, pc_piece *value, pc_error *error);

/* A move of a plan, or a row of a table. */
pc_status move_from_json(const json_t *move, pc_blitz_input *input, pc_error *error);

#endif
