/* From the words of a command line to a request. */
#include <getopt.h>
#include <stdlib.h>

#include "tools/cli/request.h"
#include "tools/cli/spelling.h"

enum { MOST_VERBS_WORTH_LISTING = 8 };

/* solution-finder's options, and other words that people try. The first that the verb has counts.
 */
static const struct {
    const char *typed, *ours;
} other_names[] = {
    {"t", "field"},
    {"tetfu", "field"},
    {"fp", "field"},
    {"field-path", "field"},
    {"fumen", "field"},
    {"board", "field"},
    {"t", "fumen"},
    {"tetfu", "fumen"},
    {"fp", "fumen"},
    {"field", "fumen"},
    {"p", "pattern"},
    {"pp", "pattern"},
    {"patterns-path", "pattern"},
    {"c", "lines"},
    {"clear-line", "lines"},
    {"P", "page"},
    {"H", "hold"},
    {"K", "rules"},
    {"kicks", "rules"},
    {"d", "drop"},
    {"d", "rules"},
    {"drop", "rules"},
    {"f", "fill"},
    {"f", "format"},
    {"fo", "format"},
    {"m", "margin"},
    {"m", "mirror"},
    {"s", "split"},
    {"fc", "failing"},
    {"td", "depth"},
    {"th", "threads"},
};

static const char *option_meant(const option_list *options, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(other_names); i++)
        if (strcmp(name, other_names[i].typed) == 0 && option_named(options, other_names[i].ours))
            return other_names[i].ours;
    for (size_t i = 0; i < options->count; i++)
        if (spelling_is_near(name, options->at[i]->name))
            return options->at[i]->name;
    return NULL;
}

/* Such as "percent, paths and setups"; nothing for an option that most verbs have. */
static void list_verbs_with(const char *name, byte_buffer *list)
{
    const char *waiting = NULL;
    int count = 0;
    for (const cli_verb *const *verb = cli_verbs; *verb; verb++) {
        option_list options = verb_options(*verb);
        if (!option_named(&options, name))
            continue;
        if (waiting)
            buffer_printf(list, "%s%s", list->size ? ", " : "", waiting);
        waiting = (*verb)->name;
        count++;
    }
    if (count > MOST_VERBS_WORTH_LISTING)
        list->size = 0;
    else if (waiting)
        buffer_printf(list, "%s%s", list->size ? " and " : "", waiting);
}

static pc_status refuse_option(const cli_run *run, const char *word, pc_error *error)
{
    char name[64] = "";
    bool long_form = strspn(word, "-") == 2;
    word += strspn(word, "-");
    memcpy(name, word, min_size(strcspn(word, "="), sizeof name - 1));
    if (option_named(&run->options, name) && !long_form)
        return FAIL(error, PC_ERR_INPUT, "write --%s with two dashes", name);
    if (option_named(&run->options, name) && strchr(word, '='))
        return FAIL(error, PC_ERR_INPUT, "--%s takes no value", name);
    const char *dashes = long_form ? "--" : "-", *meant = option_meant(&run->options, name);
    if (meant)
        return FAIL(error, PC_ERR_INPUT, "there is no option %s%s; did you mean --%s?", dashes,
                    name, meant);
    byte_buffer others = {0};
    list_verbs_with(name, &others);
    error_set(error, PC_ERR_INPUT, "there is no option %s%s%s%s; see pcbase %s --help", dashes,
              name, others.size ? " here, only in " : "", buffer_text(&others), run->verb->name);
    buffer_free(&others);
    return PC_ERR_INPUT;
}

static pc_status add_option(cli_request *request, const cli_option *option, const char *value,
                            pc_error *error)
{
    const option_list *options = &request->run->options;
    if (!value || (strncmp(value, "--", 2) == 0 && option_named(options, value + 2)))
        return FAIL(error, PC_ERR_INPUT, "--%s needs a value: %s", option->name, option->argument);
    const char *earlier = cli_value(request, option->name);
    if (earlier && !option->repeats && strcmp(earlier, value) != 0)
        return FAIL(error, PC_ERR_INPUT, "--%s is given twice", option->name);
    if (!earlier || option->repeats)
        request->settings[request->count++] = (setting){option, value};
    return PC_OK;
}

static pc_status add_operand(cli_request *request, const char *word, pc_error *error)
{
    const cli_verb *verb = request->run->verb;
    if (!verb->operands && strpbrk(word, "/@") && option_named(&request->run->options, "field") &&
        !cli_value(request, "field"))
        return FAIL(error, PC_ERR_INPUT, "'%.60s' belongs to no option; a board goes after --field",
                    word);
    if (!verb->operands)
        return FAIL(error, PC_ERR_INPUT, "'%s' belongs to no option; see pcbase %s --help", word,
                    verb->name);
    request->settings[request->count++] = (setting){NULL, word};
    return PC_OK;
}

/* getopt_long reports an option by its letter, or else by its place after this number. */
enum { FIRST_CODE = 256 };

static int option_code(const option_list *options, size_t index)
{
    return options->at[index]->letter ? options->at[index]->letter : FIRST_CODE + (int)index;
}

static const cli_option *option_of_code(const option_list *options, int code)
{
    for (size_t i = 0; i < options->count; i++)
        if (option_code(options, i) == code)
            return options->at[i];
    return NULL;
}

/* An abbreviation would change its meaning when a verb gains an option. */
static bool is_abbreviated(const char *word, const cli_option *option)
{
    return strncmp(word, "--", 2) == 0 && strcspn(word + 2, "=") != strlen(option->name);
}

pc_status command_line_parse(int count, char **arguments, cli_request *request, pc_error *error)
{
    const option_list *options = &request->run->options;
    request->settings = calloc((size_t)count + options->count, sizeof *request->settings);
    if (!request->settings)
        return FAIL_MEMORY(error);
    struct option long_forms[CLI_MAX_OPTIONS + 1] = {0};
    char letters[2 * CLI_MAX_OPTIONS + 3] = "-:", *letter = letters + 2;
    for (size_t i = 0; i < options->count; i++) {
        const cli_option *option = options->at[i];
        long_forms[i] =
            (struct option){option->name, option->argument != NULL, NULL, option_code(options, i)};
        if (option->letter)
            letter += sprintf(letter, "%c%s", option->letter, option->argument ? ":" : "");
    }
    for (;;) {
        const char *word = arguments[optind < count ? optind : 0];
        int code = getopt_long(count, arguments, letters, long_forms, NULL);
        if (code == -1)
            break;
        const cli_option *option = option_of_code(options, code == ':' ? optopt : code);
        if (code == 1)
            TRY(add_operand(request, optarg, error));
        else if (!option || is_abbreviated(word, option))
            return refuse_option(request->run, word, error);
        else
            TRY(add_option(request, option, option->argument ? optarg : "true", error));
    }
    while (optind < count)
        TRY(add_operand(request, arguments[optind++], error));
    return PC_OK;
}
