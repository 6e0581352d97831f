#include "builder/known_hashes.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "game/shipped.h"

pc_status known_hash_check(const table *file, bool *known, pc_error *error)
{
    char row_start[32];
    int length = snprintf(row_start, sizeof row_start, "\n%016" PRIx64 "\t",
                          identity_hash(table_identity_of(file)));
    const char *row = strstr(shipped_text("hashes.tsv"), row_start);
    *known = row != NULL;
    uint64_t expected = row ? strtoull(row + length, NULL, 16) : table_content_hash(file);
    if (expected != table_content_hash(file))
        return FAIL(error, PC_ERR_CORRUPT,
                    "%s has the content hash %016" PRIx64 ", but this table's is %016" PRIx64
                    ": build it again",
                    table_path(file), table_content_hash(file), expected);
    return PC_OK;
}
