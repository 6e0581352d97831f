/* A session for each pair of --rules and --tables that a run meets. */
#include <stdlib.h>
#include <unistd.h>

#include "game/support/text.h"
#include "tools/cli/request.h"

typedef struct open_rules {
    struct open_rules *next;
    char *rules, *tables; /* as given; NULL for the default */
    pc_base *base;
    pc_session *session;
    pc_limits limits;
    size_t stale_named;
} open_rules;

static bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static void close_rules(open_rules *entry)
{
    pc_session_close(entry->session);
    pc_base_close(entry->base);
    free(entry->rules);
    free(entry->tables);
    free(entry);
}

static pc_status find_rules(cli_request *request, const char *rules, const pc_limits *limits,
                            open_rules **found, pc_error *error)
{
    const char *tables = cli_value(request, "tables");
    for (*found = request->run->sessions; *found; *found = (*found)->next)
        if (same_text((*found)->rules, rules) && same_text((*found)->tables, tables))
            return PC_OK;
    open_rules *entry = calloc(1, sizeof *entry);
    if (!entry)
        return FAIL_MEMORY(error);
    entry->rules = rules ? strdup(rules) : NULL;
    entry->tables = tables ? strdup(tables) : NULL;
    entry->limits = *limits;
    pc_status status = (rules && !entry->rules) || (tables && !entry->tables)
                           ? FAIL_MEMORY(error)
                           : pc_base_open(rules, tables, &entry->base, error);
    if (status == PC_OK)
        status = pc_session_open(entry->base, limits, &entry->session, error);
    if (status != PC_OK) {
        close_rules(entry);
        return status;
    }
    /* The verbs that answer batches only read tables, so a slip would merely make them slow. */
    if (request->run->verb->shared & CLI_BATCH && tables && *tables && access(tables, F_OK) != 0)
        fprintf(stderr, "pcbase: there is no folder %s, so no tables are used\n", tables);
    entry->next = request->run->sessions;
    *found = request->run->sessions = entry;
    return PC_OK;
}

pc_status cli_session(cli_request *request, pc_session **session, pc_error *error)
{
    return cli_session_under(request, cli_value(request, "rules"), session, error);
}

pc_status cli_session_under(cli_request *request, const char *rules, pc_session **session,
                            pc_error *error)
{
    pc_limits limits;
    open_rules *entry;
    TRY(cli_limits(request, &limits, error));
    TRY(find_rules(request, rules, &limits, &entry, error));
    if (limits.threads != entry->limits.threads || limits.seconds != entry->limits.seconds ||
        limits.memory_bytes != entry->limits.memory_bytes)
        pc_session_set_limits(entry->session, &limits);
    entry->limits = limits;
    *session = entry->session;
    json_object_set_new_nocheck(request->result, "rules", json_text(pc_base_rules(entry->base)));
    return PC_OK;
}

void name_stale_tables(const pc_base *base, size_t *named)
{
    const char *list = pc_base_stale_tables(base), *rest = list + *named;
    while (*rest) {
        text_span path = text_take_line(&rest);
        if (path.length)
            fprintf(stderr,
                    "pcbase: %.*s is stale and was not used: it comes from another definition; "
                    "build it again\n",
                    (int)path.length, path.start);
    }
    *named = (size_t)(rest - list);
}

void sessions_name_stale_tables(cli_run *run)
{
    for (open_rules *entry = run->sessions; entry; entry = entry->next)
        name_stale_tables(entry->base, &entry->stale_named);
}

void sessions_close(cli_run *run)
{
    while (run->sessions) {
        open_rules *entry = run->sessions;
        run->sessions = entry->next;
        close_rules(entry);
    }
}
