#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "builder/builder.h"
#include "game/notation/kick_file.h"
#include "tests/support/command.h"
#include "tests/support/scratch.h"

enum { FIRST_UNITS = 10, SECOND_UNITS = 5, SHARDS = 3 };

/* A toy kind with two stages, the second of which depends on the first. */
static size_t units_computed;

static pc_status compute_toy(void *context, size_t unit, byte_buffer *out, pc_error *error)
{
    (void)error;
    units_computed++;
    buffer_put_varint(out, *(const uint64_t *)context + unit);
    return PC_OK;
}

static pc_status collect_toy(void *context, size_t unit, byte_cursor bytes, pc_error *error)
{
    (void)unit, (void)error;
    uint64_t *seed_and_sum = context;
    seed_and_sum[1] = 31 * seed_and_sum[1] + cursor_varint(&bytes);
    return PC_OK;
}

static pc_status run_toy(table_build *build, pc_error *error)
{
    table_writer *writer;
    TRY(build_writer(build, &writer, error));
    uint64_t state[2] = {(uint64_t)build_spec(build)->lines, 0};
    TRY(build_run_units(
        build, &(build_units){"first", FIRST_UNITS, compute_toy, collect_toy, state}, error));
    state[0] = state[1];
    TRY(build_run_units(
        build, &(build_units){"second", SECOND_UNITS, compute_toy, collect_toy, state}, error));
    return table_write_note(writer, "sum", state, sizeof state, error);
}

static const table_kind toy_kind = {.name = "toy", .ignores_rules = true, .run = run_toy};

static pc_status build_toy(const char *folder, uint32_t revision, build_share *share)
{
    rule_set rules;
    cr_assert_eq(rules_load(NULL, &rules, NULL), PC_OK);
    table_kind kind = toy_kind;
    kind.revision = revision;
    build_options options = {.rules = &rules, .folder = scratch_path(folder), .share = share};
    return build_table(&(table_spec){.name = "toy", .kind = &kind, .lines = 4}, &options, NULL);
}

static build_halt halt_of(build_role role, size_t shard)
{
    build_share share = {.role = role, .shard = shard, .shards = SHARDS};
    cr_assert_eq(build_toy("shared", 1, &share), PC_ERR_STOPPED);
    cr_assert(share.halt.reached);
    return share.halt;
}

static void run_shards(void)
{
    for (size_t shard = SHARDS; shard--;)
        halt_of(ROLE_SHARD, shard);
}

static uint64_t toy_hash(const char *folder)
{
    table *file;
    cr_assert_eq(table_open(scratch_printf("%s/toy.pcdb", scratch_path(folder)), &file, NULL),
                 PC_OK);
    uint64_t hash = table_content_hash(file);
    table_close(file);
    return hash;
}

static void expect_second_stage_to_finish(void)
{
    build_halt halt = halt_of(ROLE_MERGE, 0);
    cr_expect(halt.stage_is_new && strcmp(halt.stage, "second") == 0 && halt.lost == SECOND_UNITS);
    run_shards();
    units_computed = 0;
    cr_assert_eq(build_toy("shared", 1, &(build_share){.role = ROLE_MERGE, .shards = SHARDS}),
                 PC_OK);
    cr_expect_eq(units_computed, 0);
    cr_assert_eq(build_toy("alone", 1, NULL), PC_OK);
    cr_expect_eq(toy_hash("shared"), toy_hash("alone"));
    cr_expect_neq(access(scratch_path("shared/toy.pcdb.checkpoints"), F_OK), 0);
}

static const char *unit_path(const char *folder, int unit)
{
    return scratch_printf("%s/toy.pcdb.checkpoints/first.%d-of-10", scratch_path(folder), unit);
}

Test(shards, each_unit_is_computed_once_and_the_table_is_the_same)
{
    cr_expect_eq(halt_of(ROLE_SURVEY, 0).units, 0);
    run_shards();
    build_halt repeated = halt_of(ROLE_SHARD, 0);
    cr_expect(repeated.computed == 0 && repeated.kept == 4);
    cr_expect_eq(units_computed, FIRST_UNITS);
    expect_second_stage_to_finish();
}

Test(shards, lost_repeated_damaged_and_foreign_units_are_caught_and_redone)
{
    run_shards();
    cr_assert_eq(build_toy("other", 2, &(build_share){.role = ROLE_SHARD, .shards = 1}),
                 PC_ERR_STOPPED);
    cr_assert(unlink(unit_path("shared", 0)) == 0 && unlink(unit_path("shared", 3)) == 0);
    cr_assert_eq(link(unit_path("shared", 1), unit_path("shared", 3)), 0);
    cr_assert_eq(truncate(unit_path("shared", 6), 4), 0);
    cr_assert_eq(rename(unit_path("other", 5), unit_path("shared", 5)), 0);
    for (build_role role = ROLE_MERGE; role <= ROLE_SURVEY; role++) {
        build_halt halt = halt_of(role, 0);
        cr_expect(halt.lost == 1 && halt.rejected == 3 && !halt.stage_is_new);
        cr_expect(halt.shard_has_work[0] && !halt.shard_has_work[1] && halt.shard_has_work[2]);
    }
    units_computed = 0;
    run_shards();
    cr_expect_eq(units_computed, 4);
    expect_second_stage_to_finish();
}

Test(shards, a_lone_build_takes_over_the_shards_work)
{
    halt_of(ROLE_SHARD, 1);
    cr_assert_eq(build_toy("shared", 1, NULL), PC_OK);
    cr_expect_eq(units_computed, FIRST_UNITS + SECOND_UNITS);
}

Test(shards, shards_with_work_are_listed_as_slurm_takes_them)
{
    build_share share = {.shards = 8, .halt.shard_has_work = {1, 1, 1, 0, 1, 0, 1, 1}};
    byte_buffer text = {0};
    halt_list_shards(&share, &text);
    cr_expect_str_eq(buffer_text(&text), "1-3,5,7-8");
    buffer_free(&text);
}

Test(shards, the_command_builds_a_table_and_its_parent_in_shards)
{
    const char *spec = scratch_text("small.spec", "kind = chance\nroot = "
                                                  "___XXX____/___XXX____/___XXX____/___XXX____\n");
    cr_assert_eq(PCBASE("build", spec, "--shard", "2/2").status, 0);
    command_result early = PCBASE("build", spec, "--merge", "--shards", "2");
    cr_expect(early.status == 1 && strstr(early.err, "these have work left: 1"), "%s", early.err);
    cr_assert_eq(PCBASE("build", spec, "--shard", "1/2").status, 0);
    json_t *merged = PCBASE_JSON("build", spec, "--merge");
    json_t *alone = PCBASE_JSON("build", spec, "--tables", scratch_path("alone"));
    cr_expect(json_equal(json_object_get(merged, "content_hash"),
                         json_object_get(alone, "content_hash")));
    json_decref(merged);
    json_decref(alone);
}

Test(shards, waiting_ends_with_the_table_that_the_jobs_built)
{
    /* A Slurm that has run the whole build by the time that it names a job. */
    const char *spec = scratch_text("small.spec", "kind = reach\nlines = 2\n");
    const char *sbatch = scratch_printf("#!/bin/sh\n'%s' build '%s' --tables '%s' >&2\necho 1\n",
                                        command_path(), spec, scratch_folder());
    cr_assert_eq(chmod(scratch_text("sbatch", sbatch), 0700), 0);
    cr_assert_eq(chmod(scratch_text("squeue", "#!/bin/sh\n"), 0700), 0);
    setenv("PATH", scratch_folder(), 1);

    command_result waited = PCBASE("build", spec, "--slurm", "--wait");
    cr_expect(waited.status == 0 && strstr(waited.out, "The jobs built reach\n"), "%s", waited.err);
    cr_expect_null(strstr(waited.out, "already built"));
    cr_expect(strstr(PCBASE("build", spec, "--slurm", "--wait").out, "already built"));
}

Test(shards, contradictory_options_are_refused)
{
    expect_bad_input(PCBASE("build", "gadgets", "--shard", "3/2"), "I/N");
    expect_bad_input(PCBASE("build", "gadgets", "--shard", "1/2", "--merge"), "does not go");
    expect_bad_input(PCBASE("build", "gadgets", "--shards", "2"), "needs --slurm");
    expect_bad_input(PCBASE("build", "gadgets", "--wait"), "--wait goes");
    expect_bad_input(PCBASE("build", "gadgets", "--merge", "--force"), "no --force");
    expect_bad_input(PCBASE("build", "all", "--slurm"), "one table");
}
