/* The folders that builds and unpacking work in. */
#ifndef BUILDER_FOLDERS_H
#define BUILDER_FOLDERS_H

#include "game/support/error.h"

/* Makes the folder and those above it. */
pc_status folder_make(const char *path, pc_error *error);

/* Makes a working folder and locks it, with flock's LOCK_EX or LOCK_SH, until `*descriptor` is
 * closed or the process dies. If another holds it, the message is "another process is DOING". */
pc_status folder_claim(const char *path, int lock, const char *doing, int *descriptor,
                       pc_error *error);

/* These look at the folder's own files only. */
uint64_t folder_bytes(const char *path);
bool folder_predates(const char *path, const char *file);           /* none was written after it */
void folder_remove_matching(const char *path, const char *pattern); /* a shell pattern */
void folder_empty(const char *path);

#endif
