/* The options --pattern and --save, for every verb that takes them. */
#ifndef TOOLS_CLI_SOLVE_PATTERN_OPTION_H
#define TOOLS_CLI_SOLVE_PATTERN_OPTION_H

#include "pcbase/pattern.h"
#include "tools/cli/verb.h"

/* For a verb's own list of options. */
#define CLI_SAVE_OPTION                                                                            \
    {                                                                                              \
        "save", "EXPR", "pieces to keep, best first, such as 'T,LJ||O'", 0, true                   \
    }

/* --pattern, which must be given: a pattern, or the path of a pattern file. The caller frees it. */
pc_status cli_pattern(const cli_request *request, pc_pattern **pattern, pc_error *error);

/* Every --save, in order; NULL if there is none. The caller frees it. */
pc_status cli_saves(const cli_request *request, pc_saves **saves, pc_error *error);

#endif
