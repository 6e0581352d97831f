/* The inside of table_build, for the files of the builder alone. */
#ifndef BUILDER_INSIDE_H
#define BUILDER_INSIDE_H

#include "builder/builder.h"

struct table_build {
    const table_spec *spec;
    const build_options *options;
    table_identity identity;
    char *path;
    pc_base *base;
    pc_session *session;
    table_writer *writer;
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

/* What the checkpoints take on the disk. */
uint64_t checkpoints_bytes(const table_build *build);

#endif
