#include <stdio.h>
#include <unistd.h>

#include "tests/tools/move/fixture.h"
#include "tools/pack/pack.h"

static table_pair tables;
static const char *pack, *target;

static void make_pack(void)
{
    tables = build_tables(FOUR_TO_GO, "source");
    pack = scratch_path("small.tar");
    target = scratch_path("new/tables");
    command_result result = PCBASE("pack", tables.reach, tables.chance, tables.reach, "-o", pack);
    cr_assert_eq(result.status, 0, "%s", result.err);
}

TestSuite(pack, .init = make_pack);

static const char *installed(const char *path)
{
    return scratch_printf("%s/%s", target, basename(path));
}

static void expect_same_bytes(const char *a, const char *b)
{
    size_t a_size, b_size;
    const char *a_bytes = scratch_read(a, &a_size), *b_bytes = scratch_read(b, &b_size);
    cr_expect(a_size == b_size && memcmp(a_bytes, b_bytes, a_size) == 0, "%s and %s differ", a, b);
}

Test(pack, tables_come_out_as_they_went_in)
{
    cr_assert_eq(PCBASE("unpack", pack, "--tables", target).status, 0);
    expect_same_bytes(installed(tables.reach), tables.reach);
    expect_same_bytes(installed(tables.chance), tables.chance);
    cr_expect_eq(names_in(target), 2);
    cr_expect_not_null(strstr(PCBASE("unpack", pack, "--tables", target).out, "already there"));
}

Test(pack, the_same_tables_give_the_same_pack_under_any_file_name)
{
    const char *renamed = scratch_path("copy.bin"), *again = scratch_path("again.tar");
    cr_assert_eq(PCBASE("pack", tables.reach, tables.chance, "-o", again).status, 0);
    expect_same_bytes(again, pack);
    cr_assert_eq(link(tables.reach, renamed), 0);
    cr_expect_not_null(strstr(PCBASE("pack", renamed, "-o", again).out, "tetrio.reach.reach-"));
}

Test(pack, a_folder_stands_for_its_tables)
{
    const char *again = scratch_path("again.tar");
    cr_assert_eq(PCBASE("pack", tables.chance, tables.reach, "-o", pack).status, 0);
    cr_assert_eq(PCBASE("pack", scratch_path("source"), "-o", again).status, 0);
    expect_same_bytes(again, pack);

    json_t *checked = PCBASE_JSON("verify", scratch_path("source"));
    const json_t *list = json_object_get(checked, "tables");
    cr_assert_eq(json_array_size(list), 2);
    cr_expect_str_eq(json_string_value(json_object_get(json_array_get(list, 1), "content_hash")),
                     tables.reach_hash);
    json_decref(checked);
    cr_assert_eq(truncate(tables.reach, 5000), 0);
    command_result damaged = PCBASE("verify", scratch_path("source"));
    cr_expect(damaged.status == 1 && strstr(damaged.err, tables.reach), "%s", damaged.err);
}

Test(pack, sums_are_those_of_sha256)
{
    struct sha256_ctx sum;
    char text[SHA256_TEXT_BYTES];
    sha256_init(&sum);
    sha256_update(&sum, 3, (const uint8_t *)"abc");
    sha256_finish(&sum, text);
    cr_expect_str_eq(text, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

Test(pack, a_file_in_the_way_is_kept_unless_forced)
{
    target = scratch_folder();
    const char *other = scratch_text(basename(tables.chance), "something else");
    expect_bad_input(PCBASE("unpack", pack), "--force");
    cr_expect_str_eq(scratch_read(other, NULL), "something else");
    cr_expect_neq(access(installed(tables.reach), F_OK), 0);
    cr_assert_eq(PCBASE("unpack", pack, "--force").status, 0);
    expect_same_bytes(other, tables.chance);
}

/* A pack with right sums, whose second table goes by `name`. */
static void expect_name_refused(const char *name)
{
    job work = {0};
    job_set_limits(&work, NULL);
    static pack_manifest contents;
    contents.count = 0;
    cr_assert(!pack_add(&contents, tables.chance, &work, NULL) &&
              !pack_add(&contents, tables.reach, &work, NULL));
    snprintf(contents.tables[1].name, sizeof contents.tables[1].name, "%s", name);
    FILE *file = fopen(pack, "wb");
    cr_assert(file && pack_write(&contents, file, &work, NULL) == PC_OK && fclose(file) == 0);
    command_result result = PCBASE("unpack", pack, "--tables", target, "--force");
    cr_expect_eq(result.status, 1, "%s: %s", name, result.err);
    cr_expect(names_in(target) == 0 && names_in(scratch_path("new")) <= 1, "%s", name);
}

Test(pack, a_name_cannot_leave_the_folder_or_pass_for_another_table)
{
    expect_name_refused("../tetrio.reach.x.pcdb");
    expect_name_refused(scratch_path("new/tetrio.reach.x.pcdb"));
    expect_name_refused("tetrio.reach.sh");
    expect_name_refused("tetrio.reach.pcdb");
    expect_name_refused("srs.reach.x.pcdb");
    expect_name_refused(basename(tables.chance));
}

Test(pack, bad_requests_are_named_and_lose_nothing)
{
    expect_bad_input(PCBASE("pack", tables.reach), "--output");
    expect_bad_input(PCBASE("pack", tables.reach, "-o", tables.chance), "end with .tar");
    expect_bad_input(PCBASE("unpack", "missing.tar"), "missing.tar");
    cr_expect_not_null(strstr(PCBASE("unpack", tables.reach).err, "copy it"));
    expect_bad_input(PCBASE("verify", "missing.pcdb"), "No such file");
    expect_bad_input(PCBASE("pack", scratch_folder(), "-o", pack), "has no tables");
    expect_bad_input(PCBASE("info", scratch_path("source")), "give it as --tables");
    cr_expect_not_null(
        strstr(PCBASE("info", "chance", "--tables", scratch_path("source")).err, tables.chance));
    cr_assert_eq(truncate(tables.reach, 5000), 0);
    cr_expect_eq(PCBASE("pack", tables.reach, "-o", pack).status, 1);
    cr_expect_eq(PCBASE("unpack", pack, "--tables", target).status, 0);
}
