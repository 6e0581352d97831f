/* Building tables: what the command asks of the builder. */
#ifndef BUILDER_BUILDER_H
#define BUILDER_BUILDER_H

#include "builder/cluster/shards.h"

enum { MAX_BUILD_STAGES = 16, DEFAULT_CHECKPOINT_SECONDS = 60 };

typedef struct {
    const table_spec *spec;
    const char *path;
    bool built;   /* false if the table was there already */
    bool follows; /* the table that was asked for */
    double seconds;
    size_t resumed; /* checkpoints used */
    size_t stage_count;
    struct {
        const char *name;
        double seconds;
    } stages[MAX_BUILD_STAGES];
} build_report;

typedef struct {
    const rule_set *rules;
    const char *folder;
    pc_limits limits; /* with no memory given, what the machine has free */
    bool force;       /* replace the table, though not its parents */
    bool no_pruning;
    double checkpoint_seconds;   /* the least work between two saves of a long stage */
    const layered_table *source; /* for a slice, the table to cut it from; else NULL */
    build_share *share;          /* NULL unless other processes take part */
    /* Called for each table that was built, parents first, and for the one asked for. */
    pc_status (*finished)(void *context, const build_report *report, pc_error *error);
    void *context;
} build_options;

/* Builds a table: first those that it needs and, unless the build is shared, then its follower. */
pc_status build_table(const table_spec *spec, const build_options *options, pc_error *error);

/* What the spec's table would be. */
pc_status spec_identity(const table_spec *spec, const rule_set *rules, table_identity *identity,
                        pc_error *error);

extern const table_kind *const table_kinds[];         /* ends with NULL */
const table_kind *table_kind_named(const char *name); /* NULL if there is none */

#endif
