/* Filling outlines: what the verb `setups` does when it is given --field or --outline. */
#ifndef TOOLS_CLI_PATHS_OUTLINE_VERB_H
#define TOOLS_CLI_PATHS_OUTLINE_VERB_H

#include "tools/cli/paths/condition_options.h"
#include "tools/cli/paths/figures.h"

/* The verb adds these to its own "pieces" and "top", and to CLI_RULES, CLI_LIMITS, CLI_FIELD,
 * CLI_PATTERN and CLI_HOLD. */
#define OUTLINE_OPTIONS                                                                            \
    {"outline", "[NAME=]FIELD", "an outline to fill, standing on --field if given", 0, true},      \
        {"fill", "COLOURS", "the colours to cover (default: all but grey)", 0, false},             \
        {"margin", "COLOURS", "the colours that may be covered", 0, false},                        \
        {"free", "COLOURS", "the same, and never counted as holes", 0, false},                     \
        {"any-order", NULL, "take the pattern as a supply of pieces", 0, false},                   \
        {"exclude", "holes|strict-holes", "drop builds with covered or enclosed cells", 0, false}, \
        {"operate", "EDITS", "edits before --exclude, such as 'T-Reverse(2,2)'", 0, false},        \
        DROP_OPTION, SPLIT_OPTION, EXPORT_OPTIONS("csv|html|fumens")

/* The result keys that a batch prints. */
#define OUTLINE_COLUMNS "shapes", "builds"

/* Whether the request has --field or --outline. */
bool cli_has_outline(const cli_request *request);

pc_status cli_fill_outlines(cli_request *request, pc_error *error);

#endif
