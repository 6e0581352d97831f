#include "builder/known_hashes.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "game/shipped.h"

static bool is_unpruned(const table *file)
{
    size_t count;
    const table_fact *facts = table_facts(file, &count);
    for (size_t i = 0; i < count; i++)
        if (strcmp(facts[i].name, FACT_UNPRUNED) == 0)
            return true;
    return false;
}

pc_status known_hash_check(const table *file, bool *known, pc_error *error)
{
    char row_start[32];
    int length = snprintf(row_start, sizeof row_start, "\n%016" PRIx64 "\t",
                          identity_hash(table_identity_of(file)));
    const char *row = is_unpruned(file) ? NULL : strstr(shipped_text("hashes.tsv"), row_start);
    *known = row != NULL;
    uint64_t expected = row ? strtoull(row + length, NULL, 16) : table_content_hash(file);
    if (expected != table_content_hash(file))
        return FAIL(error, PC_ERR_CORRUPT,
                    "%s has the content hash %016" PRIx64 ", but this table's is %016" PRIx64
                    ": build it again",
                    table_path(file), table_content_hash(file), expected);
    return PC_OK;
}
