#ifndef TOOLS_CLI_HELP_H
#define TOOLS_CLI_HELP_H

#include "tools/cli/verb.h"

void help_overview(FILE *out);
void help_verb(const cli_verb *verb, FILE *out);

/* Every verb with its options, for the manual page and shell completion. */
json_t *help_json(void);

#endif
