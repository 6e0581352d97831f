/* The course of a build: parents, lock, checks, the kind's own work, and the file. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "builder/folders.h"
#include "builder/inside.h"
#include "builder/known_hashes.h"
#include "builder/resources.h"
#include "builder/spec.h"
#include "game/notation/kick_file.h"
#include "query/lookup/lookup.h"

const table_spec *build_spec(const table_build *build)
{
    return build->spec;
}

bool build_prunes(const table_build *build)
{
    return !build->options->no_pruning;
}

const layered_table *build_source(const table_build *build)
{
    return build->options->source;
}

pc_session *build_session(table_build *build)
{
    return build->session;
}

job *build_job(table_build *build)
{
    return session_job(build->session);
}

pc_status build_writer(table_build *build, table_writer **writer, pc_error *error)
{
    if (!build->writer) {
        const rule_set *rules = build->spec->kind->ignores_rules ? NULL : build->options->rules;
        byte_buffer text = {0};
        if (rules)
            kick_file_format(rules, &text);
        const char *path = build->shard_path ? build->shard_path : build->path;
        const char *definition = buffer_text(&text);
        pc_status status =
            text.failed ? FAIL_MEMORY(error)
                        : table_writer_open(path, &build->identity, rules ? rules->name : "",
                                            definition, build_job(build), &build->writer, error);
        buffer_free(&text);
        TRY(status);
    }
    *writer = build->writer;
    return PC_OK;
}

pc_status build_load_graph(table_build *build, board_graph *graph, pc_error *error)
{
    const reach_table *reach;
    const mover *moves;
    *graph = (board_graph){0};
    TRY(reach_table_rooted_at(build->session, build->spec->root, build->spec->lines, &reach,
                              error));
    if (!reach)
        return FAIL(error, PC_ERR_NO_TABLE, "the reach table has gone from %s",
                    build->options->folder);
    TRY(session_mover(build->session, build->spec->lines, &moves, error));
    return reach_table_graph(reach, moves, build_job(build), graph, error);
}

void build_stage(table_build *build, const char *name)
{
    build_report *report = &build->report;
    double now = job_clock();
    if (report->stage_count)
        report->stages[build->stage].seconds += now - build->stage_start;
    build->stage_start = now;
    for (size_t i = 0; name && i < MAX_BUILD_STAGES; i++) {
        if (i == report->stage_count)
            report->stages[report->stage_count++].name = name;
        if (strcmp(report->stages[i].name, name) == 0) {
            build->stage = i;
            break;
        }
    }
}

pc_status spec_identity(const table_spec *spec, const rule_set *rules, table_identity *identity,
                        pc_error *error)
{
    const table_kind *kind = spec->kind;
    *identity = (table_identity){.revision = kind->revision,
                                 .lines = spec->lines,
                                 .root = spec->root,
                                 .rules_hash = kind->ignores_rules ? 0 : rules->hash};
    snprintf(identity->kind, sizeof identity->kind, "%s", kind->name);
    return kind->inputs ? kind->inputs(spec, &identity->inputs_hash, error) : PC_OK;
}

static pc_status open_session(table_build *build, pc_error *error)
{
    const build_options *options = build->options;
    pc_limits limits = options->limits;
    /* Buffers, stacks and the file being written are outside the job's count. */
    uint64_t available = memory_available("");
    available -= min_size(available / 4, available / 16 + (200 << 20));
    limits.memory_bytes =
        max_size(min_size(available, limits.memory_bytes ? limits.memory_bytes : available), 1);
    TRY(base_open_with(options->rules, options->folder, &build->base, error));
    return pc_session_open(build->base, &limits, &build->session, error);
}

static void close_session(table_build *build)
{
    pc_session_close(build->session);
    pc_base_close(build->base);
    build->session = NULL;
    build->base = NULL;
}

static pc_status check_resources(table_build *build, pc_error *error)
{
    if (!identity_is_full(&build->identity) || build_has_role(build, ROLE_SURVEY))
        return PC_OK;
    const table_kind *kind = build->spec->kind;
    uint64_t memory = job_memory_left(build_job(build));
    if (memory < kind->full_table_needs.least_memory)
        return FAIL(error, PC_ERR_MEMORY, "building %s needs %.0f MB of memory, and has %.0f MB",
                    kind->name, (double)kind->full_table_needs.least_memory / 1e6,
                    (double)memory / 1e6);
    uint64_t disk = disk_available(build->options->folder);
    uint64_t needed = kind->full_table_needs.disk;
    needed -= min_size(needed, folder_bytes(build->checkpoint_path));
    if (disk < needed)
        return FAIL(error, PC_ERR_SYSTEM,
                    "building %s needs %.0f MB of disk in %s, which has %.0f MB", kind->name,
                    (double)needed / 1e6, build->options->folder, (double)disk / 1e6);
    return PC_OK;
}

/* A table in the folder under any name counts. Another file in the way is never lost unasked. */
static pc_status find_existing(table_build *build, bool force, bool *exists, pc_error *error)
{
    const table *file = NULL;
    pc_status status = base_table(build->base, &build->identity, &file, error);
    *exists = file && !force;
    if (status == PC_ERR_CORRUPT && force)
        return PC_OK;
    TRY(status);
    if (file) {
        free(build->path);
        build->path = strdup(table_path(file));
        return build->path ? PC_OK : FAIL_MEMORY(error);
    }
    if (!force && access(build->path, F_OK) == 0)
        return FAIL(
            error, PC_ERR_INPUT,
            "%s was built from another definition: move it away, or replace it with --force",
            build->path);
    return PC_OK;
}

typedef enum { AS_PARENT, AS_ASKED, AS_FOLLOWER } build_cause;

static pc_status build_one(const table_spec *spec, const build_options *options, build_cause cause,
                           pc_error *error);

static pc_status build_parents(const table_spec *spec, const build_options *options, bool is_full,
                               pc_error *error)
{
    for (const char *const *name = spec->kind->parents; name && *name; name++) {
        table_spec parent;
        pc_status status = spec_load(*name, &parent, error);
        if (!is_full) {
            memcpy(parent.name, spec->name, sizeof parent.name);
            parent.root = spec->root;
            parent.lines = spec->lines;
        }
        if (status == PC_OK)
            status = build_one(&parent, options, AS_PARENT, error);
        spec_free(&parent);
        TRY(status);
    }
    return PC_OK;
}

static pc_status make_table(table_build *build, pc_error *error)
{
    TRY(folder_make(build->options->folder, error));
    TRY(checkpoints_open(build, error));
    TRY(check_resources(build, error));
    close_session(build);
    TRY(build_parents(build->spec, build->options, identity_is_full(&build->identity), error));
    TRY(open_session(build, error));
    if (build->options->share)
        TRY(share_start(build, error));
    double start = job_clock();
    TRY(build->spec->kind->run(build, error));
    build_stage(build, "write");
    table_writer *writer;
    TRY(build_writer(build, &writer, error));
    if (!build_prunes(build))
        TRY(table_write_fact(writer, FACT_UNPRUNED, 1, error));
    TRY(table_writer_finish(writer, error));
    if (build->shard_path && rename(build->shard_path, build->path) != 0)
        return FAIL(error, PC_ERR_SYSTEM, "cannot write %s: %s", build->path, strerror(errno));
    build_stage(build, NULL);
    build->report.seconds = job_clock() - start;
    build->report.built = true;
    return PC_OK;
}

static pc_status find_or_make(table_build *build, bool force, pc_error *error)
{
    const build_options *options = build->options;
    TRY(spec_identity(build->spec, options->rules, &build->identity, error));
    char name[TABLE_FILE_NAME_BYTES], *path;
    table_file_name(&build->identity, options->rules->name, build->spec->name, name);
    if (asprintf(&path, "%s/%s", options->folder, name) < 0)
        return FAIL_MEMORY(error);
    build->path = path;
    TRY(open_session(build, error));
    bool exists;
    TRY(find_existing(build, force, &exists, error));
    if (!exists)
        return make_table(build, error);
    checkpoints_tidy(build);
    return PC_OK;
}

static pc_status build_one(const table_spec *spec, const build_options *options, build_cause cause,
                           pc_error *error)
{
    bool asked_for = cause == AS_ASKED;
    table_build build = {.spec = spec,
                         .options = options,
                         .asked_for = asked_for,
                         .checkpoint_folder = -1,
                         .report.follows = cause == AS_FOLLOWER};
    pc_status status = find_or_make(&build, asked_for && options->force, error);
    table_writer_free(build.writer);
    close_session(&build);
    checkpoints_close(&build, status == PC_OK);
    build.report.spec = spec;
    build.report.path = build.path;
    if (status == PC_OK && options->finished && (asked_for || build.report.built))
        status = options->finished(options->context, &build.report, error);
    free(build.shard_path);
    free(build.checkpoint_path);
    free(build.path);
    return status;
}

pc_status build_table(const table_spec *spec, const build_options *options, pc_error *error)
{
    TRY(build_one(spec, options, AS_ASKED, error));
    if (!spec->kind->follower || options->share)
        return PC_OK;
    table_identity identity;
    TRY(spec_identity(spec, options->rules, &identity, error));
    if (!identity_is_full(&identity))
        return PC_OK;
    table_spec follower;
    pc_status status = spec_load(spec->kind->follower, &follower, error);
    if (status == PC_OK)
        status = build_one(&follower, options, AS_FOLLOWER, error);
    spec_free(&follower);
    return status;
}
