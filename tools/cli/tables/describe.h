/* Saying what a table is. */
#ifndef TOOLS_CLI_TABLES_DESCRIBE_H
#define TOOLS_CLI_TABLES_DESCRIBE_H

#include "schema/table.h"
#include "tools/cli/verb.h"

/* Adds the table's identity, facts, size and hash to `description`. */
pc_status table_describe(const table *file, json_t *description, pc_error *error);

/* One `key  value` line for each number or text of a description. */
void description_print(FILE *out, const json_t *description);

typedef struct {
    char text[24];
} size_words;

/* Such as "37 kB" or "166.7 MB". */
size_words size_in_words(uint64_t bytes);

#endif
