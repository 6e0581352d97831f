#ifndef BUILDER_OPENERS_FULL_ONLY_H
#define BUILDER_OPENERS_FULL_ONLY_H

#include "builder/build.h"

/* For kinds that always start from the empty board. */
static inline pc_status spec_is_full(const table_spec *spec, pc_error *error)
{
    if (spec->root || spec->lines != 4)
        return FAIL(error, PC_ERR_INPUT, "a %s table takes no root and no lines", spec->kind->name);
    return PC_OK;
}

#endif
