/* What a failed build leaves, in cases that faults_test.py cannot bring about at will. */
#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "game/support/bytes.h"
#include "tests/support/command.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"

static const char *spec, *table_name, *checkpoints;

static void build(void)
{
    command_result built = PCBASE("build", spec);
    cr_assert_eq(built.status, 0, "%s", built.err);
}

static void build_and_leave_a_folder(void)
{
    spec = rooted_spec("reach", "-", 2);
    json_t *built = PCBASE_JSON("build", spec);
    table_name = scratch_printf("%s", basename(json_string_value(json_object_get(built, "path"))));
    json_decref(built);
    checkpoints = scratch_path(scratch_printf("%s.checkpoints", table_name));
    cr_assert_eq(mkdir(checkpoints, 0777), 0);
}

/* A file whose name is the table's and `ending`, written `seconds` after the table. */
static const char *leave(const char *ending, int seconds)
{
    const char *path = scratch_text(scratch_printf("%s%s", table_name, ending), "left");
    struct stat about;
    cr_assert_eq(stat(scratch_path(table_name), &about), 0);
    about.st_mtim.tv_sec += seconds;
    cr_assert_eq(utimensat(AT_FDCWD, path, (struct timespec[]){about.st_atim, about.st_mtim}, 0),
                 0);
    return path;
}

static bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

TestSuite(leavings, .init = build_and_leave_a_folder);

Test(leavings, the_checkpoints_of_a_finished_table_go)
{
    leave(".checkpoints/boards", -1);
    build();
    cr_expect_not(exists(checkpoints));
}

Test(leavings, a_killed_rebuild_keeps_its_checkpoints_but_no_partial_file)
{
    const char *saved = leave(".checkpoints/boards", 1);
    const char *draft = leave(".checkpoints/boards.0.77.partial", 1);
    const char *partial = leave(".partial", 1);
    build();
    cr_expect(exists(saved));
    cr_expect_not(exists(draft) || exists(partial));
}

Test(leavings, a_running_rebuild_is_left_alone)
{
    const char *saved = leave(".checkpoints/boards", -1), *partial = leave(".partial", 1);
    int folder = open(checkpoints, O_RDONLY | O_CLOEXEC);
    cr_assert_eq(flock(folder, LOCK_EX), 0);
    build();
    cr_expect(exists(saved) && exists(partial));
    close(folder);
}

Test(leavings, a_write_that_is_cut_short_names_its_cause_and_leaves_no_partial_file)
{
    struct stat about;
    struct rlimit before;
    cr_assert(stat(scratch_path(table_name), &about) == 0 && getrlimit(RLIMIT_FSIZE, &before) == 0);
    const off_t missing[] = {1, 1000}; /* from the footer, and from LMDB's last page */
    for (size_t i = 0; i < COUNT_OF(missing); i++) {
        struct rlimit cut = {(rlim_t)(about.st_size - missing[i]), before.rlim_max};
        setrlimit(RLIMIT_FSIZE, &cut);
        command_result result = PCBASE("build", spec, "--force");
        setrlimit(RLIMIT_FSIZE, &before);
        cr_expect(result.status == 1 && strstr(result.err, "File too large"), "%s", result.err);
        cr_expect_not(exists(scratch_path(scratch_printf("%s.partial", table_name))));
    }
}
