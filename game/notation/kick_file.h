/* Rule sets as solution-finder kick files. */
#ifndef GAME_NOTATION_KICK_FILE_H
#define GAME_NOTATION_KICK_FILE_H

#include "game/rules.h"
#include "game/support/bytes.h"
#include "game/support/error.h"

/* Errors name the line. Sets everything but the name. */
pc_status kick_file_parse(const char *text, rule_set *rules, pc_error *error);

/* The definition in one fixed form, which kick_file_parse reads and whose XXH3 is the hash. */
void kick_file_format(const rule_set *rules, byte_buffer *text);

enum { SHIPPED_RULE_SETS = 4 };

/* The default first. */
extern const char *const shipped_rules[SHIPPED_RULE_SETS];

/* A shipped rule set by name (NULL for the default), or a kick file by path. A file equal to a
 * shipped rule set takes its name; another is named by its stem and hash. */
pc_status rules_load(const char *name_or_path, rule_set *rules, pc_error *error);

#endif
