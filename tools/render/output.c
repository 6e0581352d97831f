#include "tools/render/output.h"

#include <errno.h>
#include <fcntl.h>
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

static bool is_one_file(const struct stat *one, const struct stat *other)
{
    return one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

bool paths_name_one_file(const char *path, const char *other_path)
{
    struct stat one, other;
    return stat(path, &one) == 0 && stat(other_path, &other) == 0 && is_one_file(&one, &other);
}

static pc_status cannot_write(const output *out, pc_error *error)
{
    const char *name = strcmp(out->path, "-") == 0 ? "to standard output" : out->path;
    return FAIL(error, PC_ERR_SYSTEM, "cannot write %s: %s", name, strerror(errno));
}

static pc_status fill_stream(const output *out, FILE *stream, pc_error *error)
{
    pc_status status = out->source(out->context, stream, error);
    return ferror(stream) || (status == PC_OK && fflush(stream) != 0) ? cannot_write(out, error)
                                                                      : status;
}

/* Takes `descriptor`, which is -1 if opening it failed. */
static pc_status fill_file(const output *out, int descriptor, pc_error *error)
{
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    pc_status status = file ? fill_stream(out, file, error) : cannot_write(out, error);
    if (!file && descriptor >= 0)
        close(descriptor);
    return file && fclose(file) != 0 && status == PC_OK ? cannot_write(out, error) : status;
}

/* `old` is NULL for a new file. The draft is never more open to others than the old file. */
static pc_status replace_file(const output *out, const struct stat *old, pc_error *error)
{
    if (old && access(out->path, W_OK) != 0)
        return cannot_write(out, error);
    char behind_links[PATH_MAX], *draft;
    const char *path = old && realpath(out->path, behind_links) ? behind_links : out->path;
    int folder_length = (int)(basename(path) - path);
    if (asprintf(&draft, "%.*spcbase-%d.part", folder_length, path, (int)getpid()) < 0)
        return FAIL_MEMORY(error);
    mode_t mode = old ? old->st_mode & ACCESSPERMS : DEFFILEMODE;
    unlink(draft);
    pc_status status =
        fill_file(out, open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode), error);
    if (status == PC_OK && ((old && chmod(draft, mode) != 0) || rename(draft, path) != 0))
        status = cannot_write(out, error);
    if (status != PC_OK)
        unlink(draft);
    free(draft);
    return status;
}

/* As when every row of a batch takes its output from the command line. */
static void warn_if_written_before(const char *path)
{
    static char last[PATH_MAX];
    static bool warned;
    if (!warned && strcmp(path, last) == 0) {
        fprintf(stderr, "pcbase: %s was written again, and keeps only the last answer\n", path);
        warned = true;
    }
    snprintf(last, sizeof last, "%s", path);
}

bool output_is_stdout(const char *path)
{
    struct stat named, open_file;
    return strcmp(path, "-") == 0 ||
           (stat(path, &named) == 0 && !S_ISCHR(named.st_mode) &&
            fstat(STDOUT_FILENO, &open_file) == 0 && is_one_file(&named, &open_file));
}

pc_status output_check(const char *path, pc_error *error)
{
    if (!path || output_is_stdout(path))
        return PC_OK;
    output out = {.path = path};
    struct stat old;
    if (stat(path, &old) == 0) {
        errno = EISDIR;
        return S_ISDIR(old.st_mode) || access(path, W_OK) != 0 ? cannot_write(&out, error) : PC_OK;
    }
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(basename(path) - path), path);
    return access(folder, W_OK | X_OK) == 0 ? PC_OK : cannot_write(&out, error);
}

pc_status output_stream(const char *path, output_source *source, void *context, pc_error *error)
{
    output out = {path, source, context};
    if (output_is_stdout(path))
        return fill_stream(&out, stdout, error);
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) /* a pipe or a device stays what it is */
        return fill_file(&out, open(path, O_WRONLY | O_CLOEXEC), error);
    TRY(replace_file(&out, exists ? &old : NULL, error));
    warn_if_written_before(path);
    return PC_OK;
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
