#include "tools/cli/serve_verb.h"

static const cli_option options[] = {
    {"port", "N", "the port (default 8430; 0 takes a free one)", 0, false},
    {"address", "IP", "where to listen (default 127.0.0.1: this machine only)", 0, false},
    {"host", "NAME", "a name that requests may use, besides localhost and numbers", 0, true},
    {0},
};

const cli_verb serve_verb = {
    .name = "serve",
    .summary = "Explore positions in a browser, or through a JSON API",
    .example = "pcbase serve --port 8430",
    .shared = CLI_RULES | CLI_LIMITS,
    .options = options,
    .run = serve_run,
};
