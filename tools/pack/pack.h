/* Packs: tar archives of tables, for moving them between machines. */
#ifndef TOOLS_PACK_PACK_H
#define TOOLS_PACK_PACK_H

#include <stdio.h>

#include "tools/pack/manifest.h"

/* Verifies the table and adds it to `contents`. `path` must outlive that. */
pc_status pack_add(pack_manifest *contents, const char *path, job *work, pc_error *error);
pc_status pack_write(const pack_manifest *contents, FILE *out, job *work, pc_error *error);

/* Installs the pack's tables in `folder`, and describes them in `contents`. A table in the way is
 * an error, unless it is the same or `replace` is set. Nothing is installed unless every check
 * passes. */
pc_status pack_install(FILE *in, const char *folder, bool replace, job *work,
                       pack_manifest *contents, pc_error *error);

#endif
