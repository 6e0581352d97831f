#include "builder/builder.h"
#include "builder/known_hashes.h"
#include "tools/cli/tables/describe.h"
#include "tools/cli/tables/named_table.h"

enum { DEFAULT_SAMPLES = 200 };

static pc_status recompute(const table *file, const pc_limits *limits, size_t samples,
                           pc_error *error)
{
    const table_identity *identity = table_identity_of(file);
    const table_kind *kind = table_kind_named(identity->kind);
    if (!kind || kind->revision != identity->revision)
        return FAIL(
            error, PC_ERR_CORRUPT,
            "%s comes from another definition than this pcbase has, so it cannot be recomputed",
            table_path(file));
    rule_set rules = {0};
    TRY(table_rules(file, &rules, error));
    pc_base *base;
    TRY(base_open_with(&rules, "", &base, error));
    pc_session *live = NULL;
    pc_status status = pc_session_open(base, limits, &live, error);
    if (status == PC_OK)
        status = kind->check_sample(file, live, samples, error);
    pc_session_close(live);
    pc_base_close(base);
    return status;
}

static pc_status check(cli_request *request, const table *file, json_t *result, pc_error *error)
{
    pc_limits limits;
    int64_t samples = cli_flag(request, "deep") ? DEFAULT_SAMPLES : 0;
    TRY(cli_limits(request, &limits, error));
    TRY(cli_integer(request, "samples", 1, INT32_MAX, &samples, error));
    job work = {0};
    job_set_limits(&work, &limits);
    TRY(table_verify(file, &work, error));
    bool known;
    TRY(known_hash_check(file, &known, error));
    if (samples)
        TRY(recompute(file, &limits, (size_t)samples, error));
    TRY(table_describe(file, result, error));
    json_object_set_new(result, "sound", json_true());
    json_object_set_new(result, "known_hash", json_boolean(known));
    json_object_set_new(result, "samples", json_integer(samples));
    FILE *out = cli_text(request);
    if (out)
        fprintf(out, "%s is sound: every byte matches its checksum\n", table_path(file));
    if (out && known)
        fputs("its content hash is the one on record for this table\n", out);
    if (out && samples)
        fprintf(out, "%ld samples agree with a live search\n", (long)samples);
    return PC_OK;
}

static pc_status check_all(cli_request *request, const named_tables *named, pc_error *error)
{
    if (named->count == 1 && !named->from_folder)
        return check(request, named->files[0], cli_result(request), error);
    json_t *tables = json_array();
    json_object_clear(cli_result(request)); /* each table has its own rules */
    json_object_set_new(cli_result(request), "tables", tables);
    for (size_t i = 0; i < named->count; i++) {
        json_array_append_new(tables, json_object());
        TRY(check(request, named->files[i], json_array_get(tables, i), error));
    }
    return PC_OK;
}

static pc_status run(cli_request *request, pc_error *error)
{
    named_tables named = {0};
    pc_status status = cli_open_tables(request, &named, error);
    if (status == PC_OK)
        status = check_all(request, &named, error);
    named_tables_close(&named);
    return status;
}

const cli_verb verify_verb = {
    .name = "verify",
    .summary = "Check every byte of a table, or of a folder of them",
    .operands = "NAME|PATH|FOLDER...",
    .example = "pcbase verify reach --rules jstris --deep",
    .shared = CLI_RULES | CLI_LIMITS,
    .options =
        (const cli_option[]){{.name = "deep", .help = "also recompute a sample of the table"},
                             {.name = "samples",
                              .argument = "N",
                              .help = "how many entries to recompute (200 with --deep)"},
                             {0}},
    .run = run,
};
