/* Long work as checkpointed units. */
#include <stdio.h>

#include "builder/inside.h"

void unit_name(const build_units *units, size_t unit, char name[UNIT_NAME_BYTES])
{
    snprintf(name, UNIT_NAME_BYTES, "%s.%zu-of-%zu", units->name, unit, units->count);
}

pc_status unit_obtain(table_build *build, const build_units *units, size_t unit, byte_buffer *bytes,
                      pc_error *error)
{
    TRY(job_check(build_job(build), error));
    char name[UNIT_NAME_BYTES];
    unit_name(units, unit, name);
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
    if (build->options->share)
        TRY(share_stage(build, units, error));
    job *work = build_job(build);
    byte_buffer bytes = {0};
    pc_status status = PC_OK;
    for (size_t unit = 0; status == PC_OK && unit < units->count; unit++) {
        job_report(work, units->name, unit, units->count);
        status = unit_obtain(build, units, unit, &bytes, error);
        if (status == PC_OK)
            status =
                units->collect(units->context, unit, cursor_over(bytes.data, bytes.size), error);
    }
    buffer_free(&bytes);
    return status;
}
