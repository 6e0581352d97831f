#ifndef TOOLS_CLI_SPELLING_H
#define TOOLS_CLI_SPELLING_H

#include <stdbool.h>

/* Whether one slip (a letter added, dropped or changed, or two swapped) turns `name` into `word`.
 * Letter case is ignored. */
bool spelling_is_near(const char *word, const char *name);

#endif
