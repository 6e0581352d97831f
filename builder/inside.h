/* The inside of table_build, for the files of the builder alone. */
#ifndef BUILDER_INSIDE_H
#define BUILDER_INSIDE_H

#include "builder/builder.h"

struct table_build {
    const table_spec *spec;
    const build_options *options;
    bool asked_for; /* not a parent */
    table_identity identity;
    char *path;
    pc_base *base;
    pc_session *session;
    table_writer *writer;
    char *shard_path; /* where a shard writes the table, as other shards may be writing it too */
    char *checkpoint_path;
    int checkpoint_folder; /* open and locked, or -1 */
    double last_save, stage_start;
    size_t stage; /* the report's running one */
    build_report report;
};

/* Makes and locks the build's checkpoint folder. The lock dies with the process. */
pc_status checkpoints_open(table_build *build, pc_error *error);

/* Unlocks the folder, and removes it if `discard` or if it is empty. */
void checkpoints_close(table_build *build, bool discard);

/* For a table that exists: removes what a build that was killed as it finished left behind.
 * Checkpoints newer than the table are those of a rebuild, and stay. */
void checkpoints_tidy(table_build *build);

bool checkpoint_exists(const table_build *build, const char *name);

static inline bool build_has_role(const table_build *build, build_role role)
{
    return build->options->share && build->options->share->role == role;
}

enum { UNIT_NAME_BYTES = 3 * TABLE_NAME_BYTES };

/* The name of the unit's checkpoint. */
void unit_name(const build_units *units, size_t unit, char name[UNIT_NAME_BYTES]);

/* Restores the unit, or else computes and saves it. */
pc_status unit_obtain(table_build *build, const build_units *units, size_t unit, byte_buffer *bytes,
                      pc_error *error);

#endif
