/* The inside of a request, for the files of this folder alone. */
#ifndef TOOLS_CLI_REQUEST_H
#define TOOLS_CLI_REQUEST_H

#include "game/support/bytes.h"
#include "tools/cli/progress.h"
#include "tools/cli/verb.h"

enum { CLI_MAX_OPTIONS = 64, EXIT_BAD_INPUT = 2 };

/* Generated from `verbs`; ends with NULL. */
extern const cli_verb *const cli_verbs[];

/* A verb's own options, then its shared ones. */
typedef struct {
    const cli_option *at[CLI_MAX_OPTIONS];
    size_t count;
} option_list;

option_list verb_options(const cli_verb *verb);
const cli_option *option_named(const option_list *options, const char *name); /* or NULL */

typedef struct {
    const cli_option *option; /* NULL for an operand */
    const char *value;
} setting;

/* What lasts for the whole run. */
typedef struct {
    const cli_verb *verb;
    char **arguments; /* as main got them */
    option_list options;
    progress_meter progress;
    struct open_rules *sessions;
} cli_run;

struct cli_request {
    cli_run *run;
    const cli_request *under; /* the command line, for a row of a batch */
    setting *settings;
    size_t count;
    json_t *result;
};

/* `arguments[0]` is the verb. The caller frees `request->settings`. */
pc_status command_line_parse(int count, char **arguments, cli_request *request, pc_error *error);

/* Runs the verb. The caller releases `request->result`. */
pc_status request_answer(cli_request *request, pc_error *error);

/* Answers each row over the command line. A failed row fails the whole, once all have run. */
pc_status batch_answer(const cli_request *command_line, int file, pc_error *error);
pc_status batch_answer_file(const cli_request *command_line, const char *path, pc_error *error);

/* Prints the base's stale tables past the first `*named` bytes of its list, and moves that on. */
void name_stale_tables(const pc_base *base, size_t *named);
void sessions_name_stale_tables(cli_run *run);
void sessions_close(cli_run *run);

/* Whether Ctrl-C or SIGTERM has come. */
bool cli_interrupted(void);

#define JSON_STYLE (JSON_COMPACT | JSON_REAL_PRECISION(15))

/* One line on standard output. */
void json_print(const json_t *value);

int exit_status(pc_status status);

#endif
