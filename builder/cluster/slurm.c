#include "builder/cluster/slurm.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "builder/folders.h"

enum { ANSWER_BYTES = 256 };

/* The job needs room for more than the build counts against its cap. */
static const uint64_t MEMORY_MARGIN = 512 << 20;

static int spawn_and_wait(const char *const *arguments, int input, int output, int *outcome)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    pid_t child;
    int cause = posix_spawnp(&child, *arguments, &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    while (!cause && waitpid(child, outcome, 0) < 0)
        cause = errno == EINTR ? 0 : errno;
    return cause;
}

/* Runs one of Slurm's programs, which prints its own errors. `answer` is the start of its output.
 */
static pc_status ask_slurm(const char *const *arguments, const char *input,
                           char answer[ANSWER_BYTES], pc_error *error)
{
    int in = memfd_create("input", MFD_CLOEXEC), out = memfd_create("output", MFD_CLOEXEC);
    int outcome = 0;
    memset(answer, 0, ANSWER_BYTES);
    int cause = out < 0 || pwrite(in, input, strlen(input), 0) < 0
                    ? errno
                    : spawn_and_wait(arguments, in, out, &outcome);
    if (!cause && pread(out, answer, ANSWER_BYTES - 1, 0) < 0)
        cause = errno;
    close(in);
    close(out);
    if (cause)
        return FAIL(error, PC_ERR_SYSTEM, "cannot run Slurm's %s: %s", *arguments, strerror(cause));
    return outcome ? FAIL(error, PC_ERR_SYSTEM, "Slurm's %s failed", *arguments) : PC_OK;
}

pc_status slurm_is_busy(const slurm_build *build, bool *busy, pc_error *error)
{
    char answer[ANSWER_BYTES];
    /* By default squeue omits hidden partitions, and SQUEUE_STATES may hide or add jobs. */
    const char *states = "--states=PENDING,CONFIGURING,RUNNING,SUSPENDED,COMPLETING";
    const char *arguments[] = {"squeue", "--noheader", "--format=%i", "--all",
                               states,   "--name",     build->name,   NULL};
    TRY(ask_slurm(arguments, "", answer, error));
    *busy = *answer;
    return PC_OK;
}

static void put_replacing(byte_buffer *out, const char *text, char special, const char *instead)
{
    for (; *text; text++)
        if (*text == special)
            buffer_printf(out, "%s", instead);
        else
            buffer_append(out, text, 1);
}

static void put_command(byte_buffer *script, const slurm_build *build)
{
    for (const char *const *word = build->command; *word; word++) {
        buffer_printf(script, "'");
        put_replacing(script, *word, '\'', "'\\''");
        buffer_printf(script, "' ");
    }
}

static void begin_script(byte_buffer *script, const slurm_build *build)
{
    script->size = 0;
    buffer_printf(script, "#!/bin/sh\n#SBATCH --nodes=1 --ntasks=1\n");
    if (build->threads)
        buffer_printf(script, "#SBATCH --cpus-per-task=%d\n", build->threads);
    else
        buffer_printf(script, "#SBATCH --exclusive\n");
    if (build->memory_bytes || !build->threads)
        buffer_printf(script, "#SBATCH --mem=%llu\n",
                      build->memory_bytes ? (build->memory_bytes + MEMORY_MARGIN) >> 20 : 0ULL);
}

/* `log` is an sbatch file name pattern, and `after` the job to wait for, or "". */
static pc_status submit(const slurm_build *build, byte_buffer *script, const char *log,
                        const char *after, char id[SLURM_ID_BYTES], pc_error *error)
{
    byte_buffer output = {0};
    put_replacing(&output, build->log_folder, '%', "%%");
    buffer_printf(&output, "/%s.log", log);
    /* Not afterok: a merge must also run after a shard has failed, to submit it again. */
    char dependency[2 * SLURM_ID_BYTES], answer[ANSWER_BYTES];
    snprintf(dependency, sizeof dependency, "--dependency=afterany:%s", after);
    /* Jobs are found by their name, and SBATCH_JOB_NAME would override one in the script. */
    const char *arguments[] = {"sbatch",
                               "--parsable",
                               "--job-name",
                               build->name,
                               "--output",
                               buffer_text(&output),
                               *after ? dependency : NULL,
                               NULL};
    const char *text = buffer_text(script);
    pc_status status = script->failed || output.failed ? FAIL_MEMORY(error)
                                                       : ask_slurm(arguments, text, answer, error);
    buffer_free(&output);
    TRY(status);
    int digits = (int)strspn(answer, "0123456789");
    if (!digits || digits >= SLURM_ID_BYTES)
        return FAIL(error, PC_ERR_SYSTEM, "sbatch gave no job id");
    snprintf(id, SLURM_ID_BYTES, "%.*s", digits, answer);
    return PC_OK;
}

static pc_status submit_array(const slurm_build *build, const build_share *share,
                              byte_buffer *script, slurm_round *round, pc_error *error)
{
    if (share->halt.units)
        halt_list_shards(share, script);
    else
        buffer_printf(script, "1-%zu", share->shards);
    snprintf(round->shards, sizeof round->shards, "%s", buffer_text(script));
    if (!*round->shards)
        return PC_OK;
    if (!share->halt.units && share->halt.in_parent) {
        begin_script(script, build);
        put_command(script, build);
        buffer_printf(script, "--merge --shards %zu || true\n", share->shards);
        TRY(submit(build, script, "merge-%j", "", round->opener, error));
    }
    begin_script(script, build);
    buffer_printf(script, "#SBATCH --array=%s\nexec ", round->shards);
    put_command(script, build);
    buffer_printf(script, "--shard \"$SLURM_ARRAY_TASK_ID/%zu\"\n", share->shards);
    return submit(build, script, "shard-%A-%a", round->opener, round->array, error);
}

/* Nothing follows a merge to retry it, so its script does when a signal ends it. */
static pc_status submit_merge(const slurm_build *build, const build_share *share, int attempt,
                              byte_buffer *script, slurm_round *round, pc_error *error)
{
    begin_script(script, build);
    buffer_printf(script, "for try in $(seq %d); do\n", SLURM_ATTEMPTS);
    put_command(script, build);
    buffer_printf(script,
                  "--merge --slurm --shards %zu --attempt %d\n"
                  "status=$?\n[ $status -gt 128 ] || break\ndone\nexit $status\n",
                  share->shards, attempt);
    return submit(build, script, "merge-%j", round->array, round->merge, error);
}

pc_status slurm_submit(const slurm_build *build, const build_share *share, int attempt,
                       slurm_round *round, pc_error *error)
{
    *round = (slurm_round){0};
    TRY(folder_make(build->log_folder, error));
    byte_buffer script = {0};
    pc_status status = submit_array(build, share, &script, round, error);
    if (status == PC_OK)
        status = submit_merge(build, share, attempt, &script, round, error);
    buffer_free(&script);
    return status;
}
