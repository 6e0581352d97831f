#include "tools/cli/help.h"

#include "tools/cli/request.h"

enum { HELP_COLUMN = 26, PAGE_WIDTH = 100 };

void help_overview(FILE *out)
{
    fputs("pcbase: tablebases for Tetris perfect clears\n\nUsage: pcbase VERB [options]\n\n", out);
    for (const cli_verb *const *verb = cli_verbs; *verb; verb++)
        fprintf(out, "  %-11s %s\n", (*verb)->name, (*verb)->summary);
    fputs("\npcbase VERB --help gives a verb's options and an example.\n", out);
}

static void print_option(const cli_option *option, FILE *out)
{
    int column = option->letter ? fprintf(out, "  -%c, ", option->letter) : fprintf(out, "  ");
    column += fprintf(out, "--%s %s", option->name, option->argument ? option->argument : "");
    for (const char *word = option->help; *word; word += strspn(word, " ")) {
        int length = (int)strcspn(word, " ");
        if (column + length >= PAGE_WIDTH || (word == option->help && column > HELP_COLUMN)) {
            fputc('\n', out);
            column = 0;
        }
        column += fprintf(out, "%*s %.*s", column < HELP_COLUMN ? HELP_COLUMN - column : 0, "",
                          length, word);
        word += length;
    }
    fputc('\n', out);
}

void help_verb(const cli_verb *verb, FILE *out)
{
    fprintf(out, "pcbase %s: %s\n\nUsage: pcbase %s %s%s[options]\n\n", verb->name, verb->summary,
            verb->name, verb->operands ? verb->operands : "", verb->operands ? " " : "");
    option_list options = verb_options(verb);
    for (size_t i = 0; i < options.count; i++)
        print_option(options.at[i], out);
    fprintf(out, "\nExample:\n  %s\n", verb->example);
}

static json_t *verb_json(const cli_verb *verb)
{
    json_t *list = json_array();
    option_list options = verb_options(verb);
    for (size_t i = 0; i < options.count; i++) {
        const cli_option *option = options.at[i];
        const char letter[] = {option->letter, '\0'};
        json_array_append_new(list,
                              json_pack("{ss ss? ss ss}", "name", option->name, "argument",
                                        option->argument, "letter", letter, "help", option->help));
    }
    return json_pack("{ss ss ss? ss so}", "name", verb->name, "summary", verb->summary, "operands",
                     verb->operands, "example", verb->example, "options", list);
}

json_t *help_json(void)
{
    json_t *list = json_array();
    for (const cli_verb *const *verb = cli_verbs; *verb; verb++)
        json_array_append_new(list, verb_json(*verb));
    return json_pack("{ss so}", "version", pc_version(), "verbs", list);
}
