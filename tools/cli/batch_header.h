/* What the columns of a batch mean. */
#ifndef TOOLS_CLI_BATCH_HEADER_H
#define TOOLS_CLI_BATCH_HEADER_H

#include "tools/cli/request.h"
#include "tools/cli/sheet.h"

typedef struct {
    char *title;              /* as the file spells it */
    char *key;                /* in JSON; unique */
    const cli_option *option; /* or NULL */
    bool result;              /* the verb fills it */
} batch_column;

/* The file's columns, then the results that it has no column for. */
typedef struct {
    char separator;
    size_t given, count;
    batch_column columns[SHEET_MAX_COLUMNS + CLI_MAX_OPTIONS];
} batch_header;

/* Reads up to the header, past any title. `header` starts as {0}; free it whatever the outcome. */
pc_status batch_header_read(const cli_request *command_line, sheet *in, batch_header *header,
                            pc_error *error);
void batch_header_free(batch_header *header);

#endif
