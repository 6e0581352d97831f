#include "schema/identity.h"

#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#include "schema/footer.h"

uint64_t identity_hash(const table_identity *identity)
{
    stored_identity stored = identity_to_stored(identity);
    return XXH3_64bits(&stored, sizeof stored);
}

void table_name_prefix(const table_identity *identity, const char *rules_name,
                       char prefix[TABLE_FILE_NAME_BYTES])
{
    snprintf(prefix, TABLE_FILE_NAME_BYTES, "%s%s%s.", identity->rules_hash ? rules_name : "",
             identity->rules_hash ? "." : "", identity->kind);
}

void table_file_name(const table_identity *identity, const char *rules_name, const char *spec_name,
                     char name[TABLE_FILE_NAME_BYTES])
{
    table_name_prefix(identity, rules_name, name);
    size_t length = strlen(name) - 1;
    if (identity_is_full(identity) && strcmp(spec_name, identity->kind) == 0)
        snprintf(name + length, TABLE_FILE_NAME_BYTES - length, TABLE_SUFFIX);
    else
        snprintf(name + length, TABLE_FILE_NAME_BYTES - length, ".%s-%08x" TABLE_SUFFIX, spec_name,
                 (unsigned)(identity_hash(identity) >> 32));
}
