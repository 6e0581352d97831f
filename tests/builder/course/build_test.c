/* What a build does with threads, kills, rivals and a lack of room. */
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "builder/builder.h"
#include "builder/spec.h"
#include "game/notation/kick_file.h"
#include "tests/support/command.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"

#define SEVEN_TO_GO "XX________/XXX_______/XXX_______/XXX______X"

static pc_error error;

static const char *text_of(json_t *answer, const char *key)
{
    const char *text = scratch_printf("%s", json_string_value(json_object_get(answer, key)));
    json_decref(answer);
    return text;
}

static int files_in(const char *folder)
{
    struct dirent **names;
    int count = scandir(folder, &names, NULL, NULL);
    for (int i = 0; i < count; i++)
        free(names[i]);
    if (count >= 0)
        free((void *)names);
    return count - 2;
}

Test(build, the_content_is_the_same_for_any_threads_and_instruction_set)
{
    static const char *const ways[][2] = {{"portable", "1"}, {"avx2", "3"}, {"avx512", "8"}};
    const char *chance = rooted_spec("chance", SEVEN_TO_GO, 4),
               *reach = rooted_spec("reach", SEVEN_TO_GO, 4);
    const char *hashes[COUNT_OF(ways)];
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        setenv("PCBASE_SIMD", ways[i][0], 1);
        const char *folder = scratch_path(ways[i][0]);
        const char *hash =
            text_of(PCBASE_JSON("build", chance, "--threads", ways[i][1], "--tables", folder),
                    "content_hash");
        hashes[i] = scratch_printf(
            "%s %s", hash, text_of(PCBASE_JSON("info", reach, "--tables", folder), "content_hash"));
        cr_expect_str_eq(hashes[i], hashes[0]);
        cr_expect_eq(files_in(folder), 2);
    }
}

static void die_at_stage(void *context, const char *stage, uint64_t done, uint64_t total)
{
    (void)done, (void)total;
    if (strcmp(stage, context) == 0)
        raise(SIGKILL);
}

static void build_until_killed(const char *spec_path, const char *folder, const char *stage)
{
    rule_set rules;
    table_spec spec;
    MUST(rules_load(NULL, &rules, &error));
    MUST(spec_load(spec_path, &spec, &error));
    build_options options = {
        .rules = &rules,
        .folder = folder,
        .limits = {.progress = die_at_stage, .progress_context = (void *)stage}};
    pid_t child = fork();
    if (!child)
        _exit(build_table(&spec, &options, NULL));
    int status = 0;
    waitpid(child, &status, 0);
    cr_assert(WIFSIGNALED(status), "the build never came to '%s'", stage);
    spec_free(&spec);
}

Test(build, resumes_after_a_kill)
{
    static const char *const kills[][2] = {{"reach", "listing boards with 3 to go"},
                                           {"reach", "checking boards with 5 to go"},
                                           {"reach", "solving boards with 5 to go"},
                                           {"chance", "counts-7-to-go"}};
    for (size_t i = 0; i < COUNT_OF(kills); i++) {
        const char *spec = rooted_spec(kills[i][0], SEVEN_TO_GO, 4),
                   *folder = scratch_path(kills[i][1]);
        build_until_killed(spec, folder, kills[i][1]);
        json_t *resumed = PCBASE_JSON("build", spec, "--tables", folder);
        cr_expect_gt(json_integer_value(json_object_get(resumed, "checkpoints_used")), 0);
        cr_expect_str_eq(text_of(resumed, "content_hash"),
                         text_of(PCBASE_JSON("build", spec), "content_hash"));
        cr_expect_eq(files_in(folder), i == 3 ? 2 : 1);
    }
}

Test(build, a_damaged_checkpoint_is_computed_again)
{
    const char *spec = rooted_spec("reach", SEVEN_TO_GO, 4);
    const char *hash = text_of(PCBASE_JSON("build", spec), "content_hash");
    const char *path = text_of(PCBASE_JSON("info", spec), "path");
    cr_assert_eq(unlink(path), 0);
    build_until_killed(spec, scratch_folder(), "solving boards with 6 to go");
    static const char *const names[] = {"boards", "layer-4.3.0"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        int file = open(scratch_printf("%s.checkpoints/%s", path, names[i]), O_WRONLY);
        cr_assert_eq(pwrite(file, "spoilt", 6, 40), 6);
        close(file);
    }
    cr_expect_str_eq(text_of(PCBASE_JSON("build", spec), "content_hash"), hash);
}

static void expect_failure(command_result result, const char *words)
{
    cr_expect_eq(result.status, 1);
    cr_expect(strstr(result.err, words), "%s", result.err);
}

Test(build, a_second_build_of_the_same_table_is_refused)
{
    const char *checkpoints = scratch_path("tetrio.reach.pcdb.checkpoints");
    cr_assert_eq(mkdir(checkpoints, 0777), 0);
    scratch_text("tetrio.reach.pcdb.checkpoints/boards", "the first build's");
    int folder = open(checkpoints, O_RDONLY);
    cr_assert_eq(flock(folder, LOCK_EX), 0);
    expect_failure(PCBASE("build", "reach"), "another process is building");
    cr_expect_eq(files_in(checkpoints), 1);
    close(folder);
}

Test(build, too_little_memory_is_refused_before_any_work)
{
    expect_failure(PCBASE("build", "reach", "--memory", "100M"), "MB of memory");
    expect_failure(PCBASE("build", rooted_spec("reach", SEVEN_TO_GO, 4), "--memory", "100K"),
                   "memory");
}

Test(build, a_failed_write_leaves_the_old_table_whole)
{
    const char *spec = rooted_spec("reach", SEVEN_TO_GO, 4);
    const char *path = text_of(PCBASE_JSON("build", spec), "path");
    struct stat about;
    struct rlimit before;
    cr_assert(stat(path, &about) == 0 && getrlimit(RLIMIT_FSIZE, &before) == 0);
    const rlim_t limits[] = {2000, (rlim_t)about.st_size - 1};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){limits[i], before.rlim_max});
        command_result result = PCBASE("build", spec, "--force");
        setrlimit(RLIMIT_FSIZE, &before);
        expect_failure(result, "cannot write");
        cr_expect_eq(PCBASE("verify", path, "--deep", "--samples", "14").status, 0);
        cr_expect_neq(access(scratch_printf("%s.partial", path), F_OK), 0);
    }
}

Test(build, a_table_is_known_by_its_definition_and_not_its_name)
{
    const char *spec = rooted_spec("reach", "-", 2), *misnamed = scratch_path("tetrio.reach.pcdb");
    cr_assert_eq(rename(text_of(PCBASE_JSON("build", spec, "--rules", "hard"), "path"), misnamed),
                 0);
    cr_expect(strstr(PCBASE("build", spec, "--rules", "hard").out, "already built"));
    command_result asked = PCBASE("potential", "--lines", "2", "--reachable-only");
    cr_expect(asked.status == 0 && strstr(asked.err, "stale"), "%s", asked.err);
    expect_bad_input(PCBASE("build", "reach"), "--force");
    expect_failure(PCBASE("info", "reach", "--rules", "hard"), "pcbase build reach --rules hard");
}

Test(build, a_root_with_no_perfect_clear_gives_an_empty_table)
{
    const char *root = "XXXX_XXXXX/X_X_XXX_XX", *spec = rooted_spec("chance", root, 2);
    json_t *built = PCBASE_JSON("build", spec);
    cr_expect(json_is_integer(json_object_get(built, "boards")) &&
              !json_integer_value(json_object_get(built, "boards")));
    json_decref(built);
    cr_expect_eq(PCBASE("verify", spec, "--deep").status, 0);
    cr_expect(strstr(PCBASE("potential", "--field", root, "--lines", "2").out, "reachable: 0 of"));
}
