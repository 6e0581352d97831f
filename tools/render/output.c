#include "tools/render/output.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char *path; /* as the user gave it */
    output_source *source;
    void *context;
} output;

static pc_status cannot_write(const output *out, pc_error *error)
{
    return FAIL(error, PC_ERR_SYSTEM, "cannot write %s: %s", out->path, strerror(errno));
}

static pc_status fill_stream(const output *out, FILE *stream, pc_error *error)
{
    pc_status status = out->source(out->context, stream, error);
    return ferror(stream) || (status == PC_OK && fflush(stream) != 0) ? cannot_write(out, error)
                                                                      : status;
}

static pc_status fill_file(const output *out, const char *path, pc_error *error)
{
    FILE *file = fopen(path, "wbe");
    if (!file)
        return cannot_write(out, error);
    pc_status status = fill_stream(out, file, error);
    return fclose(file) != 0 && status == PC_OK ? cannot_write(out, error) : status;
}

static pc_status replace_file(const output *out, pc_error *error)
{
    struct stat old;
    bool exists = stat(out->path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return fill_file(out, out->path, error); /* a pipe or a device stays what it is */

    char behind_links[PATH_MAX], *draft;
    const char *path = exists && realpath(out->path, behind_links) ? behind_links : out->path;
    if (asprintf(&draft, "%s.%d.part", path, (int)getpid()) < 0)
        return FAIL_MEMORY(error);
    pc_status status = fill_file(out, draft, error);
    if (status == PC_OK &&
        ((exists && chmod(draft, old.st_mode & ACCESSPERMS) != 0) || rename(draft, path) != 0))
        status = cannot_write(out, error);
    if (status != PC_OK)
        unlink(draft);
    free(draft);
    return status;
}

pc_status output_stream(const char *path, output_source *source, void *context, pc_error *error)
{
    output out = {path, source, context};
    return strcmp(path, "-") == 0 ? fill_stream(&out, stdout, error) : replace_file(&out, error);
}

static pc_status put_buffer(void *context, FILE *stream, pc_error *error)
{
    const byte_buffer *contents = context;
    if (contents->failed)
        return FAIL_MEMORY(error);
    if (contents->size)
        fwrite(contents->data, 1, contents->size, stream);
    return PC_OK;
}

pc_status output_write(const char *path, const byte_buffer *contents, pc_error *error)
{
    return output_stream(path, put_buffer, (void *)contents, error);
}

bool path_ends_with(const char *path, const char *ending)
{
    size_t length = strlen(path);
    return length >= strlen(ending) && strcasecmp(path + length - strlen(ending), ending) == 0;
}
