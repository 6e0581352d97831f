/* Telling the user of each table that a build makes. */
#ifndef TOOLS_CLI_TABLES_BUILD_LOG_H
#define TOOLS_CLI_TABLES_BUILD_LOG_H

#include "builder/builder.h"
#include "tools/cli/verb.h"

typedef struct {
    cli_request *request;
    json_t *tables;
    json_t *follower; /* NULL unless one was built */
    bool by_jobs;     /* a table that is found was built by the jobs that this process waited for */
} build_log;

/* Makes builds with `options` report to the log. */
void build_log_begin(build_log *log, cli_request *request, build_options *options);

/* Lists the tables in the result under `key`; the last is the result itself if `last_is_answer`. */
void build_log_end(build_log *log, bool last_is_answer, const char *key);

#endif
