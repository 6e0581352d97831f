/* Reading a request's options, and keeping its answer. */
#include "tools/cli/request.h"

#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

#include "game/support/whole_number.h"

const char *cli_nth_value(const cli_request *request, const char *name, size_t n)
{
    for (; request; request = request->under) {
        size_t seen = 0;
        for (const setting *at = request->settings; at < request->settings + request->count; at++)
            if (at->option && at->option->name[0] == name[0] &&
                strcmp(at->option->name, name) == 0 && seen++ == n)
                return at->value;
        if (seen)
            break;
    }
    return NULL;
}

const char *cli_value(const cli_request *request, const char *name)
{
    return cli_nth_value(request, name, 0);
}

const char *cli_operand(const cli_request *request, size_t n)
{
    const cli_request *line = request->under ? request->under : request;
    for (size_t i = 0; i < line->count; i++)
        if (!line->settings[i].option && n-- == 0)
            return line->settings[i].value;
    return NULL;
}

bool cli_flag(const cli_request *request, const char *name)
{
    const char *text = cli_value(request, name);
    return text && strcmp(text, "false") != 0;
}

pc_status cli_integer(const cli_request *request, const char *name, int64_t least, int64_t most,
                      int64_t *value, pc_error *error)
{
    const char *text = cli_value(request, name);
    if (!text)
        return PC_OK;
    int64_t number;
    if (!whole_number_parse(text, &number) || number < least || number > most)
        return FAIL(error, PC_ERR_INPUT,
                    "--%s takes a whole number from %" PRId64 " to %" PRId64 ", not '%s'", name,
                    least, most, text);
    *value = number;
    return PC_OK;
}

pc_status cli_number(const cli_request *request, const char *name, double least, double most,
                     double *value, pc_error *error)
{
    const char *text = cli_value(request, name);
    if (!text)
        return PC_OK;
    char *end;
    double number = strtod(text, &end);
    if (end == text || *end || !(number >= least && number <= most))
        return FAIL(error, PC_ERR_INPUT, "--%s takes a number from %.15g to %.15g, not '%s'", name,
                    least, most, text);
    *value = number;
    return PC_OK;
}

pc_status cli_choice(const cli_request *request, const char *name, const char *const *choices,
                     int *value, pc_error *error)
{
    const char *text = cli_value(request, name);
    if (!text)
        return PC_OK;
    for (int i = 0; choices[i]; i++)
        if (strcasecmp(text, choices[i]) == 0) {
            *value = i;
            return PC_OK;
        }
    byte_buffer list = {0};
    for (int i = 0; choices[i]; i++)
        buffer_printf(&list, "%s%s", !i ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
    error_set(error, PC_ERR_INPUT, "--%s takes %s, not '%s'", name, buffer_text(&list), text);
    buffer_free(&list);
    return PC_ERR_INPUT;
}

json_t *cli_result(cli_request *request)
{
    return request->result;
}

bool cli_in_batch(const cli_request *request)
{
    return request->under != NULL;
}

FILE *cli_text(cli_request *request)
{
    if (cli_in_batch(request) || cli_flag(request, "json"))
        return NULL;
    progress_hide(&request->run->progress);
    return stdout;
}

bool cli_wants_detail(const cli_request *request)
{
    return !cli_in_batch(request) || cli_flag(request, "json");
}

pc_status request_answer(cli_request *request, pc_error *error)
{
    request->result = json_object();
    if (!request->result)
        return FAIL_MEMORY(error);
    error->message[0] = '\0';
    progress_restart(&request->run->progress);
    pc_status status = request->run->verb->run(request, error);
    progress_hide(&request->run->progress);
    sessions_name_stale_tables(request->run);
    return status;
}

int exit_status(pc_status status)
{
    if (status == PC_ERR_INPUT || status == PC_ERR_LIMIT)
        return EXIT_BAD_INPUT;
    return status == PC_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
