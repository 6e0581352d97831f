/* The data files of tables/, compiled in. */
#ifndef GAME_SHIPPED_H
#define GAME_SHIPPED_H

#include <stddef.h>
#include <string.h>

typedef struct {
    const char *path; /* below tables/, such as "rules/srs.properties" */
    const char *text;
} shipped_file;

extern const shipped_file shipped_files[]; /* ends with a NULL path */

/* NULL if there is no such file. */
static inline const char *shipped_text(const char *path)
{
    for (const shipped_file *file = shipped_files; file->path; file++)
        if (strcmp(file->path, path) == 0)
            return file->text;
    return NULL;
}

#endif
