#include "tools/render/output.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

/* These three return 0 or an errno value. */
static int write_stream(FILE *stream, const byte_buffer *contents)
{
    if (contents->size && fwrite(contents->data, 1, contents->size, stream) != contents->size)
        return errno;
    return fflush(stream) == 0 ? 0 : errno;
}

static int write_file(const char *path, const byte_buffer *contents)
{
    FILE *file = fopen(path, "wbe");
    if (!file)
        return errno;
    int cause = write_stream(file, contents);
    return fclose(file) != 0 && !cause ? errno : cause;
}

static int replace_file(const char *path, const byte_buffer *contents)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return write_file(path, contents); /* a pipe or a device stays what it is */

    char behind_links[PATH_MAX];
    if (exists && realpath(path, behind_links))
        path = behind_links;
    char draft[PATH_MAX];
    if (snprintf(draft, sizeof draft, "%s.%d.part", path, (int)getpid()) >= (int)sizeof draft)
        return ENAMETOOLONG;
    int cause = write_file(draft, contents);
    if (!cause && exists && chmod(draft, old.st_mode & ACCESSPERMS) != 0)
        cause = errno;
    if (!cause && rename(draft, path) != 0)
        cause = errno;
    if (cause)
        unlink(draft);
    return cause;
}

pc_status output_write(const char *path, const byte_buffer *contents, pc_error *error)
{
    if (contents->failed)
        return FAIL_MEMORY(error);
    int cause =
        strcmp(path, "-") == 0 ? write_stream(stdout, contents) : replace_file(path, contents);
    if (cause)
        return FAIL(error, PC_ERR_SYSTEM, "cannot write %s: %s", path, strerror(cause));
    return PC_OK;
}

bool path_ends_with(const char *path, const char *ending)
{
    size_t length = strlen(path);
    return length >= strlen(ending) && strcasecmp(path + length - strlen(ending), ending) == 0;
}
