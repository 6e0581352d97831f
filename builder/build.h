/* What a kind of table needs from the builder, and what the builder needs from it. */
#ifndef BUILDER_BUILD_H
#define BUILDER_BUILD_H

#include "query/lookup/graph.h"
#include "query/lookup/layered_table.h"
#include "query/session.h"
#include "schema/table_writer.h"

typedef struct table_kind table_kind;

enum { SPEC_MAX_SETTINGS = 16 };

/* A parsed spec file. */
typedef struct {
    char name[TABLE_NAME_BYTES];
    const table_kind *kind;
    bitboard root; /* settled; the empty board unless the spec names one */
    int lines;
    char *folder; /* of the spec file, for the paths in it; NULL for a shipped spec */
    char *settings[SPEC_MAX_SETTINGS]; /* in the order of kind->settings; NULL if not given */
} table_spec;

/* One table being built. */
typedef struct table_build table_build;

typedef struct {
    uint64_t least_memory, disk; /* bytes */
} build_needs;

struct table_kind {
    const char *name;
    uint32_t revision;
    const char *const *parents;  /* kinds built first, for the same root; NULL-ended, or NULL */
    const char *follower;        /* a kind that is built after the full table, or NULL */
    const char *const *settings; /* the spec keys of its own; NULL-ended, or NULL */
    bool ignores_rules;
    build_needs full_table_needs; /* checked before the build of a full table starts */

    /* Checks the settings before any work starts and gives the identity's inputs_hash. Optional. */
    pc_status (*inputs)(const table_spec *spec, uint64_t *hash, pc_error *error);

    /* Computes the table and writes its content to build_writer. */
    pc_status (*run)(table_build *build, pc_error *error);

    /* Recomputes about `samples` entries of the table and compares them; a difference is
     * PC_ERR_CORRUPT. `live` has the table's rule set and no tables. */
    pc_status (*check_sample)(const table *file, pc_session *live, size_t samples, pc_error *error);
};

const table_spec *build_spec(const table_build *build);
bool build_prunes(const table_build *build);                 /* false under --no-pruning */
const layered_table *build_source(const table_build *build); /* NULL unless it is a slice */

/* A session on the tables folder, so with the parent tables. Its job has the build's threads,
 * memory (size slices by job_memory_left), cancel flag and progress display. */
pc_session *build_session(table_build *build);
job *build_job(table_build *build);

/* Opens the table file on first use. The builder finishes it. */
pc_status build_writer(table_build *build, table_writer **writer, pc_error *error);

/* The boards of the parent `reach` table. */
pc_status build_load_graph(table_build *build, board_graph *graph, pc_error *error);

/* Time from here to the next call is reported under `name`, a string that outlives the build. */
void build_stage(table_build *build, const char *name);

/* Checkpoints: checksummed byte strings that survive a kill and go when the table is done.
 * `*found` is false for a missing or damaged one. Free `bytes` with buffer_free. */
pc_status build_save(table_build *build, const char *name, const void *bytes, size_t size,
                     pc_error *error);
pc_status build_restore(table_build *build, const char *name, byte_buffer *bytes, bool *found,
                        pc_error *error);

/* Whether enough work has gone by since the last save to pay for another. */
bool build_checkpoint_is_due(const table_build *build);

/* Long work as independent units, each of well under five minutes. Every unit is checkpointed, and
 * a cluster build shares them out, so the units and their bytes must not depend on the thread
 * count or the memory. Both callbacks run on the calling thread and may use job_for. */
typedef struct {
    const char *name; /* unique in the build: letters, digits and '-' */
    size_t count;
    pc_status (*compute)(void *context, size_t unit, byte_buffer *out, pc_error *error);
    pc_status (*collect)(void *context, size_t unit, byte_cursor bytes, pc_error *error);
    void *context;
} build_units;

/* Computes the units that have no checkpoint, and collects every unit in order. */
pc_status build_run_units(table_build *build, const build_units *units, pc_error *error);

#endif
