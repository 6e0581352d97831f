/* Files for one test. Each test is a process of its own, and its folder goes when it ends. */
#ifndef TESTS_SUPPORT_SCRATCH_H
#define TESTS_SUPPORT_SCRATCH_H

#include <stddef.h>

/* Everything returned here lives until the test ends. */
const char *scratch_folder(void);
const char *scratch_path(const char *name);

/* These write a file in the folder and return its path. */
const char *scratch_text(const char *name, const char *text);
const char *scratch_bytes(const char *name, const void *bytes, size_t size);

/* The whole file with a NUL after it. `size` may be NULL. */
char *scratch_read(const char *path, size_t *size);

__attribute__((format(printf, 1, 2))) char *scratch_printf(const char *format, ...);

/* Takes a block from malloc, and frees it when the test ends. */
void *scratch_keep(void *block);

/* A path below the top of the source tree. */
const char *source_path(const char *name);

#endif
