/* The options of `build` that share one build among processes or Slurm jobs. */
#ifndef TOOLS_CLI_TABLES_SHARING_H
#define TOOLS_CLI_TABLES_SHARING_H

#include "tools/cli/tables/build_log.h"

/* clang-format off */
#define SHARING_OPTIONS                                                                            \
    {"slurm", .help = "submit what is left of the build as Slurm jobs"},                           \
    {"wait", .help = "with --slurm: return when the jobs have ended"},                             \
    {"shards", "N", .help = "with --slurm or --merge: the jobs that share a stage (16)"},          \
    {"shard", "I/N", .help = "do part I of N of the next stage, and stop"},                        \
    {"merge", .help = "check the shards' work, and go on to the next stage or the table"},         \
    {"attempt", "N", .help = "for the jobs of --slurm: how often this stage has been submitted"}
/* clang-format on */

bool build_is_shared(const cli_request *request);

/* Does this process's part of building the spec `name`. `*finished` says whether the table is
 * there now. */
pc_status build_shared(build_log *log, const char *name, build_options options, bool *finished,
                       pc_error *error);

#endif
