#include <criterion/criterion.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>

#include "tests/fuzz/targets.h"
#include "tests/support/scratch.h"

/* A file named good-* must be accepted and any other refused. */
Test(fuzz, the_seeds_and_past_findings_keep_their_outcome, .timeout = 120)
{
    cr_assert(freopen(scratch_path("out"), "w", stdout) &&
              freopen(scratch_path("err"), "w", stderr));
    for (const fuzz_target *target = fuzz_targets; target->name; target++) {
        glob_t files;
        const char *wanted = source_path(scratch_printf("tests/fuzz/corpus/%s/*", target->name));
        cr_assert_eq(glob(wanted, 0, NULL, &files), 0, "%s", wanted);
        for (size_t i = 0; i < files.gl_pathc; i++) {
            size_t size;
            const char *path = files.gl_pathv[i], *text = scratch_read(path, &size);
            bool good = strncmp(strrchr(path, '/'), "/good-", 6) == 0;
            cr_expect_eq(target->run(text, size), good, "%s", path);
        }
        globfree(&files);
    }
}
