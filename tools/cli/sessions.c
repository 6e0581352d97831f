/* The shared options that choose rules, tables and limits. */
#include <ctype.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <strings.h>

#include "game/support/job.h"
#include "tools/cli/request.h"

typedef struct open_rules {
    struct open_rules *next;
    char *rules, *tables; /* as given; NULL for the default */
    pc_base *base;
    pc_session *session;
    pc_limits limits;
    size_t stale_named;
} open_rules;

static int interrupted;

static void note_interrupt(int signal_number)
{
    (void)signal_number;
    __atomic_store_n(&interrupted, 1, __ATOMIC_RELAXED);
}

bool cli_interrupted(void)
{
    return __atomic_load_n(&interrupted, __ATOMIC_RELAXED);
}

/* The first signal asks the work to stop in good order; a second ends the process. */
static void catch_interrupts(void)
{
    static bool caught;
    if (caught)
        return;
    caught = true;
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESETHAND};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

static pc_status read_memory(const char *text, uint64_t *bytes, pc_error *error)
{
    static const char units[] = "KMGT";
    char *end;
    double size = strtod(text, &end);
    end += strspn(end, " ");
    const char *unit = *end ? strchr(units, toupper((unsigned char)*end)) : NULL;
    if (unit) {
        size = ldexp(size, 10 * (int)(unit - units + 1));
        end += strcasecmp(end + 1, "iB") == 0 ? 2 : 1;
    }
    /* A small bare number was surely not meant as bytes. */
    if ((*end && strcasecmp(end, "B") != 0) || !(size >= (unit ? 1 : 0x1p20) && size < 0x1p60))
        return FAIL(error, PC_ERR_INPUT, "--memory takes a size such as 512M or 8G, not '%s'",
                    text);
    *bytes = (uint64_t)size;
    return PC_OK;
}

pc_status cli_limits(cli_request *request, pc_limits *limits, pc_error *error)
{
    int64_t threads = 0;
    TRY(cli_integer(request, "threads", 1, JOB_MAX_THREADS, &threads, error));
    *limits = (pc_limits){.threads = (int32_t)threads,
                          .cancel = &interrupted,
                          .progress = progress_report,
                          .progress_context = &request->run->progress};
    TRY(cli_number(request, "time-limit", 0, 1e9, &limits->seconds, error));
    const char *memory = cli_value(request, "memory");
    if (memory)
        TRY(read_memory(memory, &limits->memory_bytes, error));
    catch_interrupts();
    return PC_OK;
}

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

static pc_status find_rules(cli_request *request, const pc_limits *limits, open_rules **found,
                            pc_error *error)
{
    const char *rules = cli_value(request, "rules"), *tables = cli_value(request, "tables");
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
    entry->next = request->run->sessions;
    *found = request->run->sessions = entry;
    return PC_OK;
}

pc_status cli_session(cli_request *request, pc_session **session, pc_error *error)
{
    pc_limits limits;
    open_rules *entry;
    TRY(cli_limits(request, &limits, error));
    TRY(find_rules(request, &limits, &entry, error));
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
    const char *list = pc_base_stale_tables(base), *path = list + *named;
    while (*(path += strspn(path, "\n"))) {
        int length = (int)strcspn(path, "\n");
        fprintf(stderr,
                "pcbase: %.*s is stale and was not used: it comes from another definition; "
                "build it again\n",
                length, path);
        path += length;
    }
    *named = (size_t)(path - list);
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
