#include <signal.h>
#include <sys/resource.h>

#include "builder/builder.h"
#include "builder/spec.h"
#include "tools/cli/tables/describe.h"
#include "tools/cli/tables/sharing.h"

typedef struct {
    cli_request *request;
    json_t *tables;
} build_log;

static bool is_logged(const build_log *log, const char *path)
{
    json_t *wanted = json_text(path);
    bool logged = false;
    for (size_t i = 0; i < json_array_size(log->tables); i++)
        logged |= json_equal(json_object_get(json_array_get(log->tables, i), "path"), wanted);
    json_decref(wanted);
    return logged;
}

static void add_costs(const build_report *report, json_t *entry)
{
    json_t *stages = json_object();
    for (size_t i = 0; i < report->stage_count; i++)
        json_object_set_new(stages, report->stages[i].name, json_real(report->stages[i].seconds));
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    json_object_set_new(entry, "built", json_boolean(report->built));
    json_object_set_new(entry, "seconds", json_real(report->seconds));
    json_object_set_new(entry, "stages", stages);
    json_object_set_new(entry, "checkpoints_used", json_integer((json_int_t)report->resumed));
    json_object_set_new(entry, "peak_memory_bytes",
                        json_integer((json_int_t)usage.ru_maxrss << 10));
}

static pc_status log_table(void *context, const build_report *report, pc_error *error)
{
    build_log *log = context;
    if (is_logged(log, report->path))
        return PC_OK;
    table *file;
    TRY(table_open(report->path, &file, error));
    json_t *entry = json_object();
    pc_status status = table_describe(file, entry, error);
    table_close(file);
    FILE *out = cli_text(log->request);
    if (out && report->built) {
        fprintf(out, "Built %s in %.1f s\n", report->spec->kind->name, report->seconds);
        description_print(out, entry);
        fflush(out);
    } else if (out) {
        fprintf(out, "%s is already built; --force builds it again\n", report->path);
    }
    add_costs(report, entry);
    json_array_append_new(log->tables, entry);
    return status;
}

static pc_status build_named(const char *name, const build_options *options, pc_error *error)
{
    table_spec spec;
    pc_status status = spec_load(name, &spec, error);
    if (status == PC_OK)
        status = build_table(&spec, options, error);
    spec_free(&spec);
    return status;
}

static pc_status build_all(const build_options *options, pc_error *error)
{
    char name[TABLE_NAME_BYTES];
    for (size_t i = 0; shipped_spec_name(i, name); i++)
        TRY(build_named(name, options, error));
    return PC_OK;
}

static pc_status read_options(cli_request *request, build_options *options, pc_error *error)
{
    pc_session *session;
    TRY(cli_session(request, &session, error));
    TRY(cli_limits(request, &options->limits, error));
    options->rules = session_rules(session);
    options->folder = base_folder(session_base(session));
    options->force = cli_flag(request, "force");
    options->no_pruning = cli_flag(request, "no-pruning");
    options->checkpoint_seconds = DEFAULT_CHECKPOINT_SECONDS;
    return cli_number(request, "checkpoint-every", 0, 300, &options->checkpoint_seconds, error);
}

static pc_status run(cli_request *request, pc_error *error)
{
    const char *name = cli_operand(request, 0);
    if (!name || cli_operand(request, 1))
        return FAIL(error, PC_ERR_INPUT,
                    "name one table, such as 'reach', or a spec file, or 'all'");
    build_log log = {request, NULL};
    build_options options = {.finished = log_table, .context = &log};
    TRY(read_options(request, &options, error));
    /* A file size limit is then an error with a message, as a full disk is. */
    signal(SIGXFSZ, SIG_IGN);
    log.tables = json_array();
    bool all = strcasecmp(name, "all") == 0;
    bool finished = true;
    pc_status status = build_is_shared(request)
                           ? build_shared(request, name, options, &finished, error)
                       : all ? build_all(&options, error)
                             : build_named(name, &options, error);
    if (status == PC_OK && !all && finished) {
        size_t last = json_array_size(log.tables) - 1;
        json_object_update(cli_result(request), json_array_get(log.tables, last));
        json_array_remove(log.tables, last);
    }
    json_object_set_new(cli_result(request), all ? "tables" : "parents", log.tables);
    return status;
}

const cli_verb build_verb = {
    .name = "build",
    .summary = "Build a table, and those that it needs",
    .operands = "NAME|SPEC|all",
    .example = "pcbase build chance --rules jstris",
    .shared = CLI_RULES | CLI_LIMITS,
    .options =
        (const cli_option[]){
            {.name = "force", .help = "build it even if it exists, and replace that file"},
            {.name = "no-pruning", .help = "keep equal records and dominated branches"},
            {.name = "checkpoint-every",
             .argument = "SECONDS",
             .help = "the least time between saves of the list of boards (60)"},
            SHARING_OPTIONS,
            {0}},
    .run = run,
};
