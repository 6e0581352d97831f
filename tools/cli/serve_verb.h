/* `serve` is a program of its own, so that other verbs need not load an HTTP library. */
#ifndef TOOLS_CLI_SERVE_VERB_H
#define TOOLS_CLI_SERVE_VERB_H

#include "tools/cli/verb.h"

extern const cli_verb serve_verb;

/* In pcbase this turns into pcbase-serve, where it serves. */
pc_status serve_run(cli_request *request, pc_error *error);

#endif
