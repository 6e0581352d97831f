/* build-small-dpc FOLDER [--force]: `pcbase build dpc` over one T-spin slot, as no spec makes
 * that table small. */
#include <stdio.h>

#include "builder/builder.h"
#include "builder/openers/dpc.h"
#include "builder/openers/dpc_shapes.h"
#include "game/notation/kick_file.h"

static pc_status run(table_build *build, pc_error *error)
{
    spin_slot slots[MAX_SPIN_SLOTS];
    dpc_scope scope = {.least_build = BAG_ORDERS * 2 / 3, .least_clear = BAG_ORDERS * 9 / 10};
    for (size_t slot = spin_slots(slots); slot-- > 0;)
        if (slots[slot].cells == piece_shapes[PC_T][PC_SOUTH].cells << (5 + PC_WIDTH))
            scope.first_slot = slot;
    scope.end_slot = scope.first_slot + 1;
    return dpc_build_within(build, &scope, error);
}

/* A definition of its own, as `verify` knows the content of the full table. */
static pc_status own_inputs(const table_spec *spec, uint64_t *hash, pc_error *error)
{
    TRY(dpc_kind.inputs(spec, hash, error));
    *hash = ~*hash;
    return PC_OK;
}

int main(int count, char **words)
{
    if (count < 2)
        return 2;
    table_kind kind = dpc_kind;
    kind.run = run;
    kind.inputs = own_inputs;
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
