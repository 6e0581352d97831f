#include "tests/query/threads/askers.h"
#include "tests/support/scratch.h"
#include "tests/support/tables.h"

static pc_error error;

Test(threads, sessions_share_a_base_without_tables)
{
    MUST(askers_agree("", &error));
}

Test(threads, sessions_share_a_base_with_tables)
{
    MUST(askers_build_tables(scratch_folder(), &error));
    MUST(askers_agree(scratch_folder(), &error));
}
