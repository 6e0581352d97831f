#include "tools/cli/tables/sharing.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>
#include <xxhash.h>

#include "builder/cluster/slurm.h"
#include "builder/folders.h"
#include "builder/spec.h"

enum { DEFAULT_SHARDS = 16, MAX_WORDS = 20, LONGEST_POLL_SECONDS = 10 };

typedef struct {
    cli_request *request;
    build_log *log;
    const char *name;
    table_spec spec;
    build_options options;
    build_share share;
    int64_t attempt;
    bool finished;
    /* For Slurm. */
    slurm_build jobs;
    const char *command[MAX_WORDS];
    char program[PATH_MAX], folder[PATH_MAX], job_name[TABLE_NAME_BYTES];
    char logs[PATH_MAX + TABLE_FILE_NAME_BYTES + sizeof "/.logs"];
} shared_build;

static bool given(const cli_request *request, const char *option)
{
    return cli_value(request, option) != NULL;
}

bool build_is_shared(const cli_request *request)
{
    static const cli_option options[] = {SHARING_OPTIONS};
    bool any = false;
    for (size_t i = 0; i < COUNT_OF(options); i++)
        any |= options[i].argument ? given(request, options[i].name)
                                   : cli_flag(request, options[i].name);
    return any;
}

static pc_status read_shard(const char *text, build_share *share, pc_error *error)
{
    char *end;
    long shard = strtol(text, &end, 10), shards = *end == '/' ? strtol(end + 1, &end, 10) : 0;
    if (*end || shard < 1 || shard > shards || shards > MAX_SHARDS)
        return FAIL(error, PC_ERR_INPUT, "--shard takes I/N with 1 <= I <= N <= %d, such as 3/8",
                    MAX_SHARDS);
    *share =
        (build_share){.role = ROLE_SHARD, .shard = (size_t)shard - 1, .shards = (size_t)shards};
    return PC_OK;
}

static pc_status read_share(shared_build *build, pc_error *error)
{
    const cli_request *request = build->request;
    bool slurm = cli_flag(request, "slurm"), merge = cli_flag(request, "merge");
    if (build->options.force || strcasecmp(build->name, "all") == 0)
        return FAIL(error, PC_ERR_INPUT, "a shared build makes one table, and takes no --force");
    if ((cli_flag(request, "wait") && (!slurm || merge)) ||
        (given(request, "attempt") && !(slurm && merge)))
        return FAIL(error, PC_ERR_INPUT,
                    "--wait goes with --slurm alone, and --attempt with --slurm --merge");
    if (given(request, "shard") && (slurm || merge || given(request, "shards")))
        return FAIL(error, PC_ERR_INPUT, "--shard does not go with --slurm, --merge or --shards");
    if (given(request, "shard"))
        return read_shard(cli_value(request, "shard"), &build->share, error);
    if (!slurm && !merge)
        return FAIL(error, PC_ERR_INPUT, "--shards needs --slurm or --merge");
    int64_t shards = DEFAULT_SHARDS;
    TRY(cli_integer(request, "shards", 1, MAX_SHARDS, &shards, error));
    build->share =
        (build_share){.role = merge ? ROLE_MERGE : ROLE_SURVEY, .shards = (size_t)shards};
    return cli_integer(request, "attempt", 1, SLURM_ATTEMPTS, &build->attempt, error);
}

/* A halt is no failure. */
static pc_status take_part(shared_build *build, pc_error *error)
{
    build->share.halt = (build_halt){0};
    pc_status status = build_table(&build->spec, &build->options, error);
    build->finished = status == PC_OK;
    const build_halt *halt = &build->share.halt;
    if (!halt->reached)
        return status;
    json_t *left = json_pack("{ss ss sI sI sI}", "table", halt->table, "stage", halt->stage,
                             "units", (json_int_t)halt->units, "lost", (json_int_t)halt->lost,
                             "rejected", (json_int_t)halt->rejected);
    json_object_set_new(cli_result(build->request), "unfinished", left);
    return PC_OK;
}

static void report_shard(const shared_build *build, double seconds)
{
    const build_halt *halt = &build->share.halt;
    json_object_set_new(cli_result(build->request), "shard",
                        json_pack("{sI sI sf sf}", "computed", (json_int_t)halt->computed, "kept",
                                  (json_int_t)halt->kept, "seconds", seconds, "unit_seconds",
                                  halt->unit_seconds));
    FILE *out = cli_text(build->request);
    if (out)
        fprintf(out,
                "Shard %zu/%zu of %s, stage %s: %zu units computed in %.1f s and %zu found done; "
                "%.1f s in all\n",
                build->share.shard + 1, build->share.shards, halt->table, halt->stage,
                halt->computed, halt->unit_seconds, halt->kept, seconds);
}

/* Fails with `advice`, after saying what is left. */
static pc_status unfinished(const shared_build *build, const char *advice, pc_error *error)
{
    const build_halt *halt = &build->share.halt;
    if (!halt->lost && !halt->rejected)
        return FAIL(error, PC_ERR_SYSTEM, "%s is not merged; %s", halt->table, advice);
    byte_buffer shards = {0};
    halt_list_shards(&build->share, &shards);
    error_set(
        error, PC_ERR_SYSTEM,
        "%s, stage %s: of %zu units, %zu are missing and %zu are damaged or belong elsewhere; "
        "%s. Of %zu shards, these have work left: %s",
        halt->table, halt->stage, halt->units, halt->lost, halt->rejected, advice,
        build->share.shards, buffer_text(&shards));
    buffer_free(&shards);
    return PC_ERR_SYSTEM;
}

/* Jobs start in this process's working folder, so the user's own paths stay good. */
static void write_command(shared_build *build)
{
    static const char *const passed_on[] = {"--rules", "--threads", "--memory", "--time-limit",
                                            "--checkpoint-every"};
    const char **word = build->command;
    *word++ = build->program;
    *word++ = "build";
    *word++ = build->name;
    *word++ = "--tables";
    *word++ = build->folder;
    for (size_t i = 0; i < COUNT_OF(passed_on); i++) {
        if (given(build->request, passed_on[i] + 2)) {
            *word++ = passed_on[i];
            *word++ = cli_value(build->request, passed_on[i] + 2);
        }
    }
    if (build->options.no_pruning)
        *word = "--no-pruning";
}

static pc_status describe_jobs(shared_build *build, pc_error *error)
{
    const build_options *options = &build->options;
    table_identity identity;
    TRY(spec_identity(&build->spec, options->rules, &identity, error));
    TRY(folder_make(options->folder, error));
    if (!realpath("/proc/self/exe", build->program) || !realpath(options->folder, build->folder))
        return FAIL(error, PC_ERR_SYSTEM, "cannot find the paths for the jobs: %s",
                    strerror(errno));
    char file[TABLE_FILE_NAME_BYTES];
    table_file_name(&identity, options->rules->name, build->spec.name, file);
    snprintf(build->logs, sizeof build->logs, "%s/%s.logs", build->folder, file);
    snprintf(build->job_name, sizeof build->job_name, "pcbase-%s-%08x", identity.kind,
             (unsigned)XXH3_64bits(build->logs, strlen(build->logs)));
    write_command(build);
    build->jobs = (slurm_build){build->command, build->job_name, build->logs,
                                given(build->request, "threads") ? options->limits.threads : 0,
                                given(build->request, "memory") ? options->limits.memory_bytes : 0};
    json_object_set_new(cli_result(build->request), "job_name", json_string(build->job_name));
    json_object_set_new(cli_result(build->request), "logs", json_text(build->logs));
    return PC_OK;
}

static pc_status submit_round(shared_build *build, pc_error *error)
{
    const build_halt *halt = &build->share.halt;
    int attempt = halt->stage_is_new ? 1 : (int)build->attempt + 1;
    if (attempt > SLURM_ATTEMPTS)
        return unfinished(build, "giving up, as they have failed each time: see their logs", error);
    slurm_round round;
    TRY(slurm_submit(&build->jobs, &build->share, attempt, &round, error));
    json_object_set_new(cli_result(build->request), "submitted",
                        json_pack("{ss ss ss}", "shards", round.shards, "array_job", round.array,
                                  "merge_job", round.merge));
    FILE *out = cli_text(build->request);
    if (!out)
        return PC_OK;
    if (halt->units)
        fprintf(
            out,
            "%s, stage %s: of %zu units, %zu are missing and %zu are damaged or belong elsewhere\n",
            halt->table, halt->stage, halt->units, halt->lost, halt->rejected);
    if (*round.array)
        fprintf(out, "Submitted shards %s of %zu as job %s\n", round.shards, build->share.shards,
                round.array);
    fprintf(out, "Submitted the merge as job %s\nJobs are named %s, and log to %s\n", round.merge,
            build->job_name, build->logs);
    fflush(out);
    return PC_OK;
}

static pc_status await_jobs(shared_build *build, pc_error *error)
{
    job waiting = {0};
    job_set_limits(&waiting, &build->options.limits);
    double start = job_clock();
    for (bool busy = true; busy;) {
        /* A long build asks the controller seldom. */
        size_t pause_ms =
            min_size(200 + (size_t)(20 * (job_clock() - start)), LONGEST_POLL_SECONDS * 1000);
        usleep((useconds_t)pause_ms * 1000);
        if (job_check(&waiting, NULL) != PC_OK)
            return FAIL(error, PC_ERR_STOPPED,
                        "stopped waiting; the jobs go on, unless you run 'scancel --name %s'",
                        build->job_name);
        TRY(slurm_is_busy(&build->jobs, &busy, error));
    }
    json_object_del(cli_result(build->request), "unfinished");
    build->log->by_jobs = true;
    TRY(take_part(build, error));
    return build->finished
               ? PC_OK
               : unfinished(build, "the jobs have ended: see their logs, and run this again",
                            error);
}

static pc_status run_on_slurm(shared_build *build, pc_error *error)
{
    TRY(describe_jobs(build, error));
    bool busy = false;
    if (build->share.role == ROLE_SURVEY)
        TRY(slurm_is_busy(&build->jobs, &busy, error));
    if (busy && cli_text(build->request))
        fprintf(cli_text(build->request), "Jobs named %s are in the queue already\n",
                build->job_name);
    if (!busy) {
        TRY(take_part(build, error));
        if (build->finished)
            return PC_OK;
        TRY(submit_round(build, error));
    }
    return cli_flag(build->request, "wait") ? await_jobs(build, error) : PC_OK;
}

static pc_status run_here(shared_build *build, pc_error *error)
{
    double start = job_clock();
    TRY(take_part(build, error));
    if (build->finished)
        return PC_OK;
    if (build->share.role == ROLE_MERGE)
        return unfinished(build, "run the shards, and merge again", error);
    report_shard(build, job_clock() - start);
    return PC_OK;
}

pc_status build_shared(build_log *log, const char *name, build_options options, bool *finished,
                       pc_error *error)
{
    cli_request *request = log->request;
    shared_build build = {.request = request, .log = log, .name = name, .options = options};
    build.options.share = &build.share;
    TRY(read_share(&build, error));
    pc_status status = spec_load(name, &build.spec, error);
    if (status == PC_OK)
        status = cli_flag(request, "slurm") ? run_on_slurm(&build, error) : run_here(&build, error);
    spec_free(&build.spec);
    *finished = build.finished;
    return status;
}
