/* Files that this release built must open in every later one.
 *
 * kept/ has a small table of each kind, made by `pcbase build kept/KIND.spec --tables kept`. Never
 * build one again to pass this test: make the new code read the old file.
 */
#include <criterion/criterion.h>
#include <stdlib.h>

#include "builder/builder.h"
#include "builder/known_hashes.h"
#include "builder/spec.h"
#include "game/notation/kick_file.h"
#include "game/shipped.h"
#include "tests/support/cases.h"
#include "tests/support/command.h"
#include "tests/support/scratch.h"

#define KEPT "tests/schema/kept"

Test(kept, each_kind_is_found_by_its_spec_and_agrees_with_a_live_search)
{
    for (const table_kind *const *kind = table_kinds; *kind; kind++) {
        const char *spec = source_path(scratch_printf(KEPT "/%s.spec", (*kind)->name));
        command_result result =
            PCBASE("verify", spec, "--tables", source_path(KEPT), "--samples", "3");
        cr_expect_eq(result.status, 0, "%s: %s", (*kind)->name, result.err);
    }
}

Test(kept, a_full_table_has_its_known_hash)
{
    json_t *answer = PCBASE_JSON("verify", "gadgets", "--tables", source_path(KEPT));
    cr_expect(json_is_true(json_object_get(answer, "known_hash")));
    json_decref(answer);
}

static const char *hollow_gadgets_table(bool unpruned)
{
    table_identity identity;
    table_spec spec = {.kind = table_kind_named("gadgets"), .lines = 4};
    cr_assert_eq(spec_identity(&spec, NULL, &identity, NULL), PC_OK);
    job work = {0};
    job_set_limits(&work, NULL);
    const char *path = scratch_path("gadgets.pcdb");
    table_writer *writer = NULL;
    cr_assert_eq(table_writer_open(path, &identity, "", "", &work, &writer, NULL), PC_OK);
    if (unpruned)
        cr_assert_eq(table_write_fact(writer, FACT_UNPRUNED, 1, NULL), PC_OK);
    cr_assert_eq(table_writer_finish(writer, NULL), PC_OK);
    table_writer_free(writer);
    return path;
}

Test(known_hashes, an_unpruned_table_is_not_compared)
{
    json_t *answer = PCBASE_JSON("verify", hollow_gadgets_table(true));
    cr_expect(json_is_false(json_object_get(answer, "known_hash")));
    json_decref(answer);
}

Test(known_hashes, other_content_under_a_listed_definition_is_refused)
{
    const char *path = hollow_gadgets_table(false);
    command_result result = PCBASE("verify", path);
    cr_expect(result.status == 1 && strstr(result.err, "content hash"), "%s", result.err);
    cr_expect_eq(PCBASE("pack", path, "-o", scratch_path("a.tar")).status, 1);
}

/* A row goes stale without a word when a revision or a rule set changes. */
Test(known_hashes, each_row_has_the_definition_of_today)
{
    case_table rows = cases_parse(shipped_text("hashes.tsv"));
    cr_assert_gt(rows.rows, 0);
    for (size_t row = 0; row < rows.rows; row++) {
        const char *name = case_text(&rows, row, "table"),
                   *rules_name = case_text(&rows, row, "rules");
        rule_set rules;
        table_spec spec;
        table_identity identity;
        cr_assert_eq(rules_load(*rules_name == '-' ? NULL : rules_name, &rules, NULL), PC_OK);
        cr_assert(!spec_load(name, &spec, NULL) && !spec_identity(&spec, &rules, &identity, NULL));
        spec_free(&spec);
        cr_expect_eq(identity_hash(&identity),
                     strtoull(case_text(&rows, row, "definition"), NULL, 16), "%s for %s", name,
                     rules_name);
    }
}
