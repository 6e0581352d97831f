/* The options that verbs share. */
#include "tools/cli/request.h"

static const struct {
    unsigned group; /* 0: every verb */
    cli_option option;
} shared_options[] = {
    {CLI_FIELD, {"field", "FIELD", "a fumen, a link, a file, or rows joined by /", 0, false}},
    {CLI_FIELD, {"page", "N", "the page of a fumen (default 1)", 0, false}},
    {CLI_FIELD, {"lines", "N", "rows to clear (default: 4, or what the field needs)", 0, false}},
    {CLI_HELD, {"held", "PIECE", "the piece in hold, or - for none", 0, false}},
    {CLI_QUEUE, {"queue", "PIECES", "the known pieces, the current one first", 0, false}},
    {CLI_BAG, {"bag", "PIECES", "the pieces not yet dealt from the current bag", 0, false}},
    {CLI_PATTERN, {"pattern", "PATTERN", "queues, such as 'T,*p4', or a file of them", 0, false}},
    {CLI_HOLD, {"hold", "use|avoid", "whether hold may be used (default use)", 0, false}},
    {CLI_RULES, {"rules", "RULES", "tetrio (default), jstris, srs, hard or a kick file", 0, false}},
    {CLI_RULES, {"tables", "DIR", "the folder of tables (default $PCBASE_TABLES)", 0, false}},
    {CLI_LIMITS, {"threads", "N", "threads to use (default: every core)", 0, false}},
    {CLI_LIMITS, {"memory", "SIZE", "the most memory to use, such as 512M or 8G", 0, false}},
    {CLI_LIMITS, {"time-limit", "SECONDS", "stop after this long", 0, false}},
    {CLI_BATCH, {"batch", "FILE", "answer each row of a TSV or CSV; - is stdin", 0, false}},
    {0, {"json", NULL, "print each answer as one line of JSON", 0, false}},
    {0, {"help", NULL, "show this help", 'h', false}},
};

const cli_option *option_named(const option_list *options, const char *name)
{
    for (size_t i = 0; i < options->count; i++)
        if (strcmp(options->at[i]->name, name) == 0)
            return options->at[i];
    return NULL;
}

option_list verb_options(const cli_verb *verb)
{
    option_list options = {0};
    size_t room = CLI_MAX_OPTIONS - COUNT_OF(shared_options);
    for (const cli_option *own = verb->options; own && own->name && options.count < room; own++)
        options.at[options.count++] = own;
    for (size_t i = 0; i < COUNT_OF(shared_options); i++)
        if ((shared_options[i].group & ~verb->shared) == 0 &&
            !option_named(&options, shared_options[i].option.name))
            options.at[options.count++] = &shared_options[i].option;
    return options;
}
