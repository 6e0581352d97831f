#include "builder/cluster/shards.h"

#include <stdio.h>
#include <unistd.h>

#include "builder/inside.h"

/* The stage in hand is kept as a checkpoint, so that its units can be counted without redoing the
 * work that leads up to it. */
#define STAGE_CHECKPOINT "stage"

typedef struct {
    char name[TABLE_NAME_BYTES];
    uint64_t units;
} stage_record;

static bool is_own(const build_share *share, size_t unit)
{
    return share->role == ROLE_SHARD && unit % share->shards == share->shard;
}

/* A shard takes the others' units on trust: the merge will read them. */
static pc_status count_units(table_build *build, const build_units *units, pc_error *error)
{
    build_share *share = build->options->share;
    build_halt *halt = &share->halt;
    *halt = (build_halt){.units = units->count};
    snprintf(halt->stage, sizeof halt->stage, "%s", units->name);
    byte_buffer bytes = {0};
    size_t resumed = build->report.resumed;
    pc_status status = PC_OK;
    for (size_t unit = 0; status == PC_OK && unit < units->count; unit++) {
        char name[UNIT_NAME_BYTES];
        unit_name(units, unit, name);
        bool exists = checkpoint_exists(build, name), sound = exists;
        if (exists && (share->role != ROLE_SHARD || is_own(share, unit)))
            status = build_restore(build, name, &bytes, &sound, error);
        halt->lost += !exists;
        halt->rejected += exists && !sound;
        halt->kept += sound && is_own(share, unit);
        halt->shard_has_work[unit % share->shards] |= !sound;
    }
    build->report.resumed = resumed;
    buffer_free(&bytes);
    return status;
}

static pc_status halt_build(table_build *build, pc_error *error)
{
    build_halt *halt = &build->options->share->halt;
    halt->reached = true;
    halt->in_parent = !build->asked_for;
    snprintf(halt->table, sizeof halt->table, "%s", basename(build->path));
    return FAIL(error, PC_ERR_STOPPED, "%s waits for other processes", halt->table);
}

static pc_status recorded_stage(table_build *build, stage_record *stage, pc_error *error)
{
    byte_buffer bytes = {0};
    bool found;
    pc_status status = build_restore(build, STAGE_CHECKPOINT, &bytes, &found, error);
    build->report.resumed -= found;
    byte_cursor record = cursor_over(bytes.data, bytes.size);
    cursor_read(&record, stage, sizeof *stage);
    buffer_free(&bytes);
    return status;
}

pc_status share_start(table_build *build, pc_error *error)
{
    build_share *share = build->options->share;
    if (share->role == ROLE_SHARD) {
        char *path;
        if (asprintf(&path, "%s/table.%zu.%d", build->checkpoint_path, share->shard,
                     (int)getpid()) < 0)
            return FAIL_MEMORY(error);
        build->shard_path = path;
    }
    stage_record stage;
    TRY(recorded_stage(build, &stage, error));
    TRY(count_units(build, &(build_units){.name = stage.name, .count = stage.units}, error));
    const build_halt *halt = &share->halt;
    bool can_go_on = share->role == ROLE_SHARD ? !stage.units || halt->shard_has_work[share->shard]
                                               : !halt->lost && !halt->rejected;
    return can_go_on && share->role != ROLE_SURVEY ? PC_OK : halt_build(build, error);
}

static pc_status compute_own_units(table_build *build, const build_units *units, pc_error *error)
{
    build_share *share = build->options->share;
    size_t own = (units->count + share->shards - 1 - share->shard) / share->shards;
    byte_buffer bytes = {0};
    double start = job_clock();
    pc_status status = PC_OK;
    for (size_t i = 0; status == PC_OK && i < own; i++) {
        job_report(build_job(build), units->name, i, own);
        status = unit_obtain(build, units, share->shard + i * share->shards, &bytes, error);
    }
    share->halt.computed = own - share->halt.kept;
    share->halt.unit_seconds = job_clock() - start;
    buffer_free(&bytes);
    return status;
}

pc_status share_stage(table_build *build, const build_units *units, pc_error *error)
{
    build_share *share = build->options->share;
    TRY(count_units(build, units, error));
    if (!share->halt.lost && !share->halt.rejected)
        return PC_OK;
    stage_record earlier, stage = {.units = units->count};
    memcpy(stage.name, share->halt.stage, sizeof stage.name);
    TRY(recorded_stage(build, &earlier, error));
    share->halt.stage_is_new = memcmp(&earlier, &stage, sizeof stage) != 0;
    if (share->halt.stage_is_new)
        TRY(build_save(build, STAGE_CHECKPOINT, &stage, sizeof stage, error));
    if (share->role == ROLE_SHARD)
        TRY(compute_own_units(build, units, error));
    return halt_build(build, error);
}

void halt_list_shards(const build_share *share, byte_buffer *text)
{
    const bool *has_work = share->halt.shard_has_work;
    for (size_t first = 0, end; first < share->shards; first = end + 1) {
        for (end = first; end < share->shards && has_work[end];)
            end++;
        if (end > first)
            buffer_printf(text, "%s%zu", text->size ? "," : "", first + 1);
        if (end > first + 1)
            buffer_printf(text, "-%zu", end);
    }
}
