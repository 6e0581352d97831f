#include <errno.h>
#include <signal.h>
#include <stdlib.h>

#include "tools/cli/help.h"
#include "tools/cli/request.h"
#include "tools/cli/spelling.h"

static const cli_verb *find_verb(const char *name)
{
    const cli_verb *near = NULL;
    for (const cli_verb *const *verb = cli_verbs; *verb; verb++) {
        if (strcmp((*verb)->name, name) == 0)
            return *verb;
        if (spelling_is_near(name, (*verb)->name))
            near = *verb;
    }
    if (near)
        fprintf(stderr, "pcbase: there is no verb '%s'; did you mean %s?\n", name, near->name);
    else
        fprintf(stderr, "pcbase: there is no verb '%s'; pcbase --help lists them\n", name);
    return NULL;
}

static pc_status answer(cli_request *request, pc_error *error)
{
    if (cli_flag(request, "help")) {
        help_verb(request->run->verb, stdout);
        return PC_OK;
    }
    const char *batch = cli_value(request, "batch");
    if (batch)
        return batch_answer_file(request, batch, error);
    TRY(request_answer(request, error));
    if (cli_flag(request, "json") && json_object_size(request->result))
        json_print(request->result);
    return PC_OK;
}

static int run_verb(int count, char **arguments)
{
    const cli_verb *verb = find_verb(arguments[1]);
    if (!verb)
        return EXIT_BAD_INPUT;
    cli_run run = {.verb = verb, .arguments = arguments, .options = verb_options(verb)};
    cli_request request = {.run = &run};
    pc_error error;
    pc_status status = command_line_parse(count - 1, arguments + 1, &request, &error);
    if (status == PC_OK)
        status = answer(&request, &error);
    bool failure_told = status == PC_ERR_SYSTEM && ferror(stdout);
    fflush(stdout);
    if (failure_told)
        clearerr(stdout);
    if (status != PC_OK)
        fprintf(stderr, "pcbase %s: %s\n", verb->name, error.message);
    json_decref(request.result);
    free(request.settings);
    sessions_close(&run);
    return exit_status(status);
}

/* `topic` is a verb, "--json" or NULL. */
static int run_help(const char *topic)
{
    if (!topic) {
        help_overview(stdout);
    } else if (strcmp(topic, "--json") == 0) {
        json_t *verbs = help_json();
        json_print(verbs);
        json_decref(verbs);
    } else {
        const cli_verb *verb = find_verb(topic);
        if (!verb)
            return EXIT_BAD_INPUT;
        help_verb(verb, stdout);
    }
    return EXIT_SUCCESS;
}

static int dispatch(int count, char **arguments)
{
    if (count < 2) {
        help_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    const char *word = arguments[1];
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0)
        return run_help(arguments[2]);
    if (strcmp(word, "--version") != 0)
        return run_verb(count, arguments);
    printf("pcbase %s\n", pc_version());
    return EXIT_SUCCESS;
}

int main(int count, char **arguments)
{
    /* Spares Jansson a read of /dev/urandom; the keys are the program's own. */
    json_object_seed(1);
    /* A file size limit is then an error with a message, as a full disk is. */
    signal(SIGXFSZ, SIG_IGN);
    int status = dispatch(count, arguments);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    fprintf(stderr, "pcbase: cannot write the answer: %s\n", strerror(errno));
    return EXIT_FAILURE;
}
