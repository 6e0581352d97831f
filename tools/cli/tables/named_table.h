/* Opening the table that a command names, and reading its rules. */
#ifndef TOOLS_CLI_TABLES_NAMED_TABLE_H
#define TOOLS_CLI_TABLES_NAMED_TABLE_H

#include "game/rules.h"
#include "schema/table.h"
#include "tools/cli/verb.h"

/* Opens the table that the first operand names: a spec (with --rules and --tables) or a file. */
pc_status cli_open_table(cli_request *request, table **file, pc_error *error);

/* The same for any operand. */
pc_status cli_open_named_table(cli_request *request, const char *operand, table **file,
                               pc_error *error);

enum { MAX_NAMED_TABLES = 256 };

typedef struct {
    table *files[MAX_NAMED_TABLES];
    size_t count;
    bool from_folder; /* some operand was one */
} named_tables;

/* Opens the table of each operand, or all those in it if it is a folder. Close them even after a
 * failure. */
pc_status cli_open_tables(cli_request *request, named_tables *named, pc_error *error);
void named_tables_close(named_tables *named);

/* What to write after --rules to get the same rules again. */
const char *cli_rules_argument(const cli_request *request);

/* A note as a NUL-ended text, owned by `text`. */
pc_status table_note_text(const table *file, const char *name, byte_buffer *text, pc_error *error);

/* The table's own rules, whatever --rules says. */
pc_status table_rules(const table *file, rule_set *rules, pc_error *error);

#endif
