#include "tools/cli/batch_header.h"

#include <ctype.h>
#include <stdlib.h>

#include "tools/cli/spelling.h"

enum { MAX_TITLE_LINES = 20 };

/* "Time limit", "time_limit" and "--time-limit" are one name. */
typedef struct {
    char text[64];
} plain_name;

static plain_name plain(const char *title)
{
    plain_name name = {0};
    title = sheet_unguarded(title);
    title += strspn(title, "-# ");
    for (size_t i = 0; title[i] && i + 1 < sizeof name.text; i++)
        name.text[i] = (char)(strchr("_ ", title[i]) ? '-' : tolower((unsigned char)title[i]));
    return name;
}

static bool may_be_a_column(const cli_option *option)
{
    return strcmp(option->name, "batch") != 0 && strcmp(option->name, "json") != 0 &&
           strcmp(option->name, "help") != 0;
}

static const cli_option *option_of(const cli_run *run, const char *title)
{
    const cli_option *option = option_named(&run->options, plain(title).text);
    return option && may_be_a_column(option) ? option : NULL;
}

/* "tag" is not a slip for "bag": the first letter must agree. */
static const cli_option *option_nearly(const cli_run *run, const char *title)
{
    plain_name name = plain(title);
    for (size_t i = 0; i < run->options.count; i++) {
        const cli_option *option = run->options.at[i];
        if (may_be_a_column(option) && option->name[0] == name.text[0] &&
            spelling_is_near(name.text, option->name))
            return option;
    }
    return NULL;
}

/* The results in the order printed; NULL past the last. */
static const char *result_name(const cli_verb *verb, size_t index)
{
    for (const char *const *name = verb->columns; name && *name; name++)
        if (index-- == 0)
            return *name;
    if (verb->shared & CLI_RULES && index-- == 0)
        return "rules";
    if (verb->shared & CLI_FIELD && index-- == 0)
        return "lines";
    return index == 0 ? "error" : NULL;
}

static const char *result_of(const cli_verb *verb, const char *title)
{
    const char *name;
    for (size_t i = 0; (name = result_name(verb, i)); i++)
        if (strcmp(plain(name).text, plain(title).text) == 0)
            break;
    return name;
}

/* Leaves `*chosen` 0 if no separator makes the line name an option. */
static pc_status choose_separator(const cli_run *run, sheet *in, char *chosen, pc_error *error)
{
    size_t best = 0;
    for (const char *separator = "\t,;|"; *separator; separator++) {
        TRY(sheet_split_line(in, *separator, error));
        size_t named = 0;
        for (size_t i = 0; i < min_size(in->count, SHEET_MAX_COLUMNS); i++)
            named += option_nearly(run, sheet_cell(in, i)) != NULL;
        if (named > best) {
            best = named;
            *chosen = *separator;
        }
    }
    return PC_OK;
}

static pc_status find_header(const cli_run *run, sheet *in, char *separator, pc_error *error)
{
    for (int skipped = 0; skipped <= MAX_TITLE_LINES; skipped++) {
        bool found;
        TRY(sheet_next(in, &found, error));
        if (!found && !skipped)
            return FAIL(error, PC_ERR_INPUT,
                        "empty; a header line of option names must come first");
        if (!found)
            break;
        TRY(choose_separator(run, in, separator, error));
        if (*separator && skipped)
            fprintf(stderr, "pcbase: the header is line %zu; what is above it is skipped\n",
                    in->line);
        if (*separator)
            return sheet_split(in, *separator, error);
    }
    const char *example = option_named(&run->options, "field") ? "field" : run->options.at[0]->name;
    return FAIL(error, PC_ERR_INPUT,
                "no header: the first line must name options of pcbase %s, such as '%s', parted by "
                "tabs or commas",
                run->verb->name, example);
}

static bool has_key(const batch_header *header, const char *key)
{
    for (size_t i = 0; i < header->count; i++)
        if (strcmp(header->columns[i].key, key) == 0)
            return true;
    return false;
}

static pc_status add_column(batch_header *header, const char *title, const char *key,
                            batch_column column, pc_error *error)
{
    byte_buffer unique = {0};
    if (!*key || has_key(header, key))
        buffer_printf(&unique, "%s#%zu", key, header->count + 1);
    json_t *valid = json_text(unique.size ? buffer_text(&unique) : key);
    column.key = valid ? strdup(json_string_value(valid)) : NULL;
    column.title = strdup(title);
    json_decref(valid);
    buffer_free(&unique);
    header->columns[header->count++] = column;
    return column.key && column.title ? PC_OK : FAIL_MEMORY(error);
}

static pc_status add_given(const cli_run *run, batch_header *header, const char *title,
                           pc_error *error)
{
    const cli_option *option = option_of(run, title), *near = option_nearly(run, title);
    const char *result = result_of(run->verb, title);
    if (!option && !result && near)
        return FAIL(error, PC_ERR_INPUT,
                    "the column '%s' looks like a slip for '%s'; correct it, or give it a name "
                    "unlike any option",
                    title, near->name);
    const char *key = result ? result : option ? option->name : title;
    if ((option ? !option->repeats : result != NULL) && has_key(header, key))
        return FAIL(error, PC_ERR_INPUT, "the column '%s' comes twice", title);
    return add_column(header, title, key,
                      (batch_column){.option = option, .result = result != NULL}, error);
}

static void name_carried_columns(const batch_header *header)
{
    byte_buffer names = {0};
    for (const batch_column *at = header->columns; at < header->columns + header->given; at++)
        if (!at->option && !at->result && *at->title)
            buffer_printf(&names, "%s%s", names.size ? ", " : "", at->title);
    if (names.size)
        fprintf(stderr, "pcbase: not options, so carried through: %s\n", buffer_text(&names));
    buffer_free(&names);
}

/* A sheet of setups often has them under another title, and the empty board has an answer too. */
static void warn_of_unread_boards(const cli_request *command_line, const batch_header *header)
{
    static const char *const titles[] = {"fumen", "tetfu", "board", "setup"};
    if (!option_named(&command_line->run->options, "field") || cli_value(command_line, "field") ||
        has_key(header, "field"))
        return;
    for (const batch_column *at = header->columns; at < header->columns + header->given; at++)
        for (size_t i = 0; i < COUNT_OF(titles) && !at->option && !at->result; i++)
            if (strcmp(plain(at->title).text, titles[i]) == 0)
                fprintf(stderr,
                        "pcbase: every row asks about the empty board; to read boards from '%s', "
                        "name that column 'field'\n",
                        at->title);
}

pc_status batch_header_read(const cli_request *command_line, sheet *in, batch_header *header,
                            pc_error *error)
{
    const cli_run *run = command_line->run;
    TRY(find_header(run, in, &header->separator, error));
    if (in->count > SHEET_MAX_COLUMNS)
        return FAIL(error, PC_ERR_LIMIT, "a batch may have at most %d columns", SHEET_MAX_COLUMNS);
    header->given = in->count;
    while (header->given && !*sheet_cell(in, header->given - 1))
        header->given--;
    for (size_t i = 0; i < header->given; i++)
        TRY(add_given(run, header, sheet_cell(in, i), error));
    const char *name;
    for (size_t i = 0; i < CLI_MAX_OPTIONS && (name = result_name(run->verb, i)); i++)
        if (!has_key(header, name))
            TRY(add_column(header, name, name, (batch_column){.result = true}, error));
    name_carried_columns(header);
    warn_of_unread_boards(command_line, header);
    return PC_OK;
}

void batch_header_free(batch_header *header)
{
    for (size_t i = 0; i < header->count; i++) {
        free(header->columns[i].title);
        free(header->columns[i].key);
    }
}
