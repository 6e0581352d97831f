#include "builder/builder.h"
#include "builder/spec.h"
#include "tools/cli/tables/build_log.h"
#include "tools/cli/tables/sharing.h"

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
    build_options options = {0};
    TRY(read_options(request, &options, error));
    build_log log;
    build_log_begin(&log, request, &options);
    bool all = strcasecmp(name, "all") == 0;
    bool finished = true;
    pc_status status = build_is_shared(request)
                           ? build_shared(&log, name, options, &finished, error)
                       : all ? build_all(&options, error)
                             : build_named(name, &options, error);
    build_log_end(&log, status == PC_OK && !all && finished, all ? "tables" : "parents");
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
