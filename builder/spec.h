/* Spec files: lines of `key = value` that say which table to build. */
#ifndef BUILDER_SPEC_H
#define BUILDER_SPEC_H

#include "builder/build.h"

#define SPEC_SUFFIX ".spec"

/* A shipped spec by name, or a user's by path. Errors name the file and line. Call spec_free
 * whether or not this succeeds. */
pc_status spec_load(const char *name_or_path, table_spec *spec, pc_error *error);
void spec_free(table_spec *spec);

/* The name of the shipped spec with this number; false past the last. */
bool shipped_spec_name(size_t number, char name[TABLE_NAME_BYTES]);

#endif
