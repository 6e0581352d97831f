/* The options that make a pc_conditions, under solution-finder's names. */
#ifndef TOOLS_CLI_PATHS_CONDITION_OPTIONS_H
#define TOOLS_CLI_PATHS_CONDITION_OPTIONS_H

#include "pcbase/cover.h"
#include "tools/cli/verb.h"

#define DROP_OPTION                                                                                \
    {                                                                                              \
        "drop", "NAME", "softdrop (default), harddrop, t-softdrop, tsz, tsm, tss, tsd or tst", 0,  \
            false                                                                                  \
    }

#define CONDITION_OPTIONS                                                                          \
    {"mode", "NAME",                                                                               \
     "normal (default), tetris, tetris-end, tsm, tss, tsd, tst, b2b, 1L to 4L, or 1L-or-pc to "    \
     "4L-or-pc",                                                                                   \
     'M', false},                                                                                  \
        DROP_OPTION, {"last-sd", "N", "the last N pieces are free of --drop", 0, false},           \
        {"starting-b2b", "N", "the first N clears must be T-spins or quads", 0, false},            \
        {"max-softdrop", "N", "at most N pieces need a soft drop", 0, false},                      \
    {                                                                                              \
        "max-clearline", "N", "at most N pieces clear rows", 0, false                              \
    }

/* DROP_OPTION alone. */
pc_status cli_drop(const cli_request *request, pc_conditions *conditions, pc_error *error);

pc_status cli_conditions(const cli_request *request, pc_conditions *conditions, pc_error *error);

#endif
