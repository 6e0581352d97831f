/* The inside of pc_base, for the files of this folder alone. */
#ifndef QUERY_BASE_H
#define QUERY_BASE_H

#include <pthread.h>

#include "query/session.h"

typedef struct attached {
    const attachment *key;
    void *state;
    struct attached *next;
} attached;

typedef struct {
    char *path;
    const char *name; /* within `path` */
    pc_error damage;  /* PC_OK if `identity` could be read */
    table_identity identity;
    table *file; /* once opened */
    bool named_stale;
} catalogue_entry;

/* Earlier texts are kept, as callers may still hold them. */
typedef struct stale_notice {
    struct stale_notice *older;
    char text[];
} stale_notice;

struct pc_base {
    rule_set rules;
    job memory;
    pthread_mutex_t lock; /* recursive: making one shared state may ask for another */
    _Atomic(mover *) movers[PC_MAX_LINES + 1];
    _Atomic(attached *) states; /* newest first; only ever added to */
    char *folder;
    catalogue_entry *entries; /* the table files, by name */
    size_t entry_count;
    _Atomic(stale_notice *) stale;
};

void attached_free(attached *list);

/* Reads the identity of each table file in the base's folder. */
pc_status catalogue_scan(pc_base *base, pc_error *error);
void catalogue_free(pc_base *base);

#endif
