/* A build shared among processes that see the same tables folder.
 *
 * A *stage* is one call of build_run_units. Shard i of n computes the units of the first unfinished
 * stage whose number is i modulo n, as ordinary checkpoints. A merge computes none: it checks them
 * all, and goes on to the next unfinished stage or to the end of the table.
 */
#ifndef BUILDER_CLUSTER_SHARDS_H
#define BUILDER_CLUSTER_SHARDS_H

#include "builder/build.h"

enum { MAX_SHARDS = 1000 }; /* what a Slurm job array holds by default */

typedef enum {
    ROLE_SHARD,
    ROLE_MERGE,
    ROLE_SURVEY, /* only finds out what is left */
} build_role;

/* Where a shared build stopped short of the table. */
typedef struct {
    bool reached;
    char table[TABLE_FILE_NAME_BYTES];
    bool in_parent;               /* of the table asked for */
    char stage[TABLE_NAME_BYTES]; /* "" if a survey came before any other process */
    bool stage_is_new;            /* nothing had reached it before */
    size_t units;
    size_t lost, rejected; /* units with no file, and with one that is damaged or another unit's */
    bool shard_has_work[MAX_SHARDS];
    size_t computed, kept; /* a shard's own units: made now, and found done */
    double unit_seconds;
} build_halt;

/* With this in its options, build_table may end with PC_ERR_STOPPED and `halt.reached`. */
typedef struct {
    build_role role;
    size_t shard, shards; /* `shard` counts from 0 */
    build_halt halt;
} build_share;

/* The numbers, from 1, of the shards that have work left, such as "1-3,7". */
void halt_list_shards(const build_share *share, byte_buffer *text);

/* For the builder. Each halts the build if this process can take it no further: the first before
 * the kind starts to work, from the stage on record, and the second at each stage. */
pc_status share_start(table_build *build, pc_error *error);
pc_status share_stage(table_build *build, const build_units *units, pc_error *error);

#endif
