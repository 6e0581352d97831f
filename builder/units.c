/* Long work as checkpointed units. */
#include <stdio.h>

#include "builder/inside.h"

static pc_status obtain_unit(table_build *build, const build_units *units, size_t unit,
                             byte_buffer *bytes, pc_error *error)
{
    char name[2 * TABLE_NAME_BYTES];
    snprintf(name, sizeof name, "%s.%zu-of-%zu", units->name, unit, units->count);
    bool found;
    TRY(build_restore(build, name, bytes, &found, error));
    if (found)
        return PC_OK;
    TRY(units->compute(units->context, unit, bytes, error));
    if (bytes->failed)
        return FAIL_MEMORY(error);
    return build_save(build, name, bytes->data, bytes->size, error);
}

pc_status build_run_units(table_build *build, const build_units *units, pc_error *error)
{
    job *work = build_job(build);
    byte_buffer bytes = {0};
    pc_status status = PC_OK;
    for (size_t unit = 0; status == PC_OK && unit < units->count; unit++) {
        job_report(work, units->name, unit, units->count);
        status = job_check(work, error);
        if (status == PC_OK)
            status = obtain_unit(build, units, unit, &bytes, error);
        if (status == PC_OK)
            status =
                units->collect(units->context, unit, cursor_over(bytes.data, bytes.size), error);
    }
    buffer_free(&bytes);
    return status;
}
