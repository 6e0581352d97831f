#include "builder/resources.h"

#include <criterion/criterion.h>
#include <sys/stat.h>

#include "game/support/bytes.h"
#include "tests/support/scratch.h"

static void make_system(void)
{
    static const char *const folders[] = {"proc",
                                          "proc/self",
                                          "sys",
                                          "sys/fs",
                                          "sys/fs/cgroup",
                                          "sys/fs/cgroup/a",
                                          "sys/fs/cgroup/a/b",
                                          "sys/fs/cgroup/memory"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        cr_assert_eq(mkdir(scratch_path(folders[i]), 0777), 0);
    scratch_text("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable:    8000 kB\n");
}

Test(resources, memory_is_the_least_that_any_enclosing_cgroup_leaves, .init = make_system)
{
    cr_expect_eq(memory_available(scratch_folder()), 8000 << 10);
    scratch_text("proc/self/cgroup", "0::/a/b\n");
    scratch_text("sys/fs/cgroup/a/b/memory.max", "max\n");
    cr_expect_eq(memory_available(scratch_folder()), 8000 << 10);
    scratch_text("sys/fs/cgroup/a/memory.max", "5000000\n");
    scratch_text("sys/fs/cgroup/a/memory.stat", "anon 1000000\nfile 3000000\n");
    cr_expect_eq(memory_available(scratch_folder()), 4000000);
}

Test(resources, a_containers_first_version_cgroup_counts, .init = make_system)
{
    scratch_text("proc/self/cgroup", "5:cpu:/x\n4:memory:/docker/x\n");
    scratch_text("sys/fs/cgroup/memory/memory.limit_in_bytes", "3000000\n");
    cr_expect_eq(memory_available(scratch_folder()), 3000000);
}
