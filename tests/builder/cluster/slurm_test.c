/* On a real Slurm, which `tools/test --slurm` starts. */
#include <criterion/criterion.h>
#include <glob.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "builder/folders.h"
#include "tests/support/command.h"
#include "tests/support/scratch.h"

static const char *folder;

static void use_test_slurm(void)
{
    const char *configuration = getenv("PCBASE_TEST_SLURM");
    if (!configuration)
        cr_skip_test("needs tools/test --slurm");
    setenv("SLURM_CONF", configuration, 1);
    /* A user's own defaults must not hide the build's jobs from it. */
    setenv("SBATCH_JOB_NAME", "mine", 1);
    setenv("SQUEUE_STATES", "RUNNING", 1);
    folder = scratch_path("it's 100%j $HOME");
}

TestSuite(slurm, .init = use_test_slurm, .timeout = 300);

#define ON_SLURM "--slurm", "--threads", "1", "--tables", folder

static const char *submitted(const json_t *answer, const char *key)
{
    const char *text =
        json_string_value(json_object_get(json_object_get(answer, "submitted"), key));
    return scratch_printf("%s", text ? text : "");
}

static size_t logs_like(const char *pattern)
{
    glob_t found = {0};
    glob(scratch_printf("%s/*.logs/%s", folder, pattern), 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static void cancel_job(const char *id)
{
    pid_t child;
    int outcome;
    const char *words[] = {"scancel", id, NULL};
    cr_assert_eq(posix_spawnp(&child, *words, NULL, NULL, (char *const *)words, environ), 0);
    cr_assert(waitpid(child, &outcome, 0) == child && outcome == 0);
}

static void expect_the_lone_table(const char *spec)
{
    json_t *alone = PCBASE_JSON("build", spec),
           *shared = PCBASE_JSON("verify", spec, "--tables", folder);
    cr_expect(json_equal(json_object_get(alone, "content_hash"),
                         json_object_get(shared, "content_hash")));
    json_decref(alone);
    json_decref(shared);
}

Test(slurm, only_missing_shards_are_submitted_and_a_killed_one_is_retried)
{
    cr_assert_eq(PCBASE("build", "gadgets", "--shard", "2/4", "--tables", folder).status, 0);
    json_t *first = PCBASE_JSON("build", "gadgets", "--shards", "4", ON_SLURM);
    cr_expect_str_eq(submitted(first, "shards"), "1,3-4");
    cancel_job(scratch_printf("%s_4", submitted(first, "array_job")));
    json_t *again = PCBASE_JSON("build", "gadgets", "--shards", "4", ON_SLURM, "--wait");
    cr_expect_str_empty(submitted(again, "merge_job"));
    cr_expect(logs_like("merge-*") == 2 && logs_like("shard-*-1.log") == 1 &&
              !logs_like("shard-*-2.log"));
    expect_the_lone_table("gadgets");
    json_decref(first);
    json_decref(again);
}

Test(slurm, parents_are_built_first)
{
    const char *spec = scratch_text("small.spec", "kind = chance\nroot = "
                                                  "___XXX____/___XXX____/___XXX____/___XXX____\n");
    command_result result = PCBASE("build", spec, "--shards", "2", ON_SLURM, "--wait");
    cr_assert_eq(result.status, 0, "%s", result.err);
    expect_the_lone_table(spec);
}

Test(slurm, a_shard_that_always_fails_is_given_up)
{
    const char *blocked = scratch_printf("%s/gadgets.pcdb.checkpoints/pages.0-of-62", folder);
    cr_assert_eq(folder_make(blocked, NULL), PC_OK);
    command_result result = PCBASE("build", "gadgets", "--shards", "1", ON_SLURM, "--wait");
    cr_expect(result.status == 1 && strstr(result.err, "see their logs"), "%s", result.err);
    cr_expect_eq(logs_like("shard-*"), 4);
}
