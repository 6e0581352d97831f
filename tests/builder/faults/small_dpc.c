/* build-small-dpc FOLDER [--force]: `pcbase build dpc` over two T-spin slots, as no spec makes
 * that table small. */
#include <stdio.h>

#include "builder/builder.h"
#include "builder/openers/dpc.h"
#include "game/notation/kick_file.h"

static pc_status run(table_build *build, pc_error *error)
{
    enum { FIRST_SLOT = 20, SLOTS = 2 };
    static const dpc_scope scope = {0, BAG_ORDERS * 2 / 3, BAG_ORDERS * 9 / 10, FIRST_SLOT,
                                    FIRST_SLOT + SLOTS};
    return dpc_build_within(build, &scope, error);
}

int main(int count, char **words)
{
    if (count < 2)
        return 2;
    table_kind kind = dpc_kind;
    kind.run = run;
    kind.full_table_needs.disk = 0;
    rule_set rules;
    build_options options = {&rules, words[1], .limits = {.threads = 2}, .force = count > 2};
    pc_error error;
    if (rules_load("srs", &rules, &error) == PC_OK &&
        build_table(&(table_spec){DPC_KIND, &kind, .lines = 4}, &options, &error) == PC_OK)
        return 0;
    fprintf(stderr, "%s\n", error.message);
    return 1;
}
