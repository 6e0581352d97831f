/* A checkpoint is a file: its bytes, then their XXH3, seeded with the table's identity and the
 * checkpoint's name. One from another build, or under another name, fails like a damaged one. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "builder/inside.h"

static uint64_t checksum(const table_build *build, const char *name, const void *bytes, size_t size)
{
    uint64_t seed = identity_hash(&build->identity) + build->options->no_pruning;
    return XXH3_64bits_withSeed(bytes, size, XXH3_64bits_withSeed(name, strlen(name), seed));
}

pc_status checkpoints_open(table_build *build, pc_error *error)
{
    char *path;
    if (asprintf(&path, "%s.checkpoints", build->path) < 0)
        return FAIL_MEMORY(error);
    build->checkpoint_path = path;
    int folder = -1;
    if (mkdir(path, 0777) == 0 || errno == EEXIST)
        folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return FAIL(error, PC_ERR_SYSTEM, "cannot write in %s: %s", build->options->folder,
                    strerror(errno));
    /* A folder with no links was removed by a build that finished just now. */
    struct stat about;
    int cause = flock(folder, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
    if (cause || fstat(folder, &about) != 0 || !about.st_nlink) {
        close(folder);
        return cause && cause != EWOULDBLOCK
                   ? FAIL(error, PC_ERR_SYSTEM, "cannot lock %s: %s", path, strerror(cause))
                   : FAIL(error, PC_ERR_SYSTEM, "another process is building %s", build->path);
    }
    build->checkpoint_folder = folder;
    build->last_save = job_clock();
    return PC_OK;
}

static uint64_t visit_files(const table_build *build, bool remove)
{
    uint64_t bytes = 0;
    DIR *folder = opendir(build->checkpoint_path);
    if (!folder)
        return 0;
    struct stat about;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (fstatat(dirfd(folder), entry->d_name, &about, 0) == 0 && S_ISREG(about.st_mode))
            bytes += (uint64_t)about.st_size;
        if (remove)
            unlinkat(dirfd(folder), entry->d_name, 0);
    }
    closedir(folder);
    return bytes;
}

uint64_t checkpoints_bytes(const table_build *build)
{
    return visit_files(build, false);
}

void checkpoints_close(table_build *build, bool discard)
{
    if (build->checkpoint_folder < 0)
        return;
    visit_files(build, discard);
    rmdir(build->checkpoint_path);
    close(build->checkpoint_folder);
    build->checkpoint_folder = -1;
}

bool build_checkpoint_is_due(const table_build *build)
{
    return job_clock() - build->last_save >= build->options->checkpoint_seconds;
}

static FILE *open_in_folder(const table_build *build, const char *name, int flags)
{
    int descriptor = openat(build->checkpoint_folder, name, flags | O_CLOEXEC, 0666);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, flags == O_RDONLY ? "rb" : "wb");
    if (descriptor >= 0 && !file)
        close(descriptor);
    return file;
}

pc_status build_save(table_build *build, const char *name, const void *bytes, size_t size,
                     pc_error *error)
{
    char draft[NAME_MAX];
    snprintf(draft, sizeof draft, "%s.%d.partial", name, (int)getpid());
    uint64_t sum = checksum(build, name, bytes, size);
    FILE *file = open_in_folder(build, draft, O_WRONLY | O_CREAT | O_TRUNC);
    bool saved = file && (!size || fwrite(bytes, size, 1, file)) && fwrite(&sum, sizeof sum, 1, file);
    int cause = saved ? 0 : errno;
    if (file && fclose(file) != 0 && saved)
        cause = errno;
    if (!cause && renameat(build->checkpoint_folder, draft, build->checkpoint_folder, name) != 0)
        cause = errno;
    if (cause) {
        unlinkat(build->checkpoint_folder, draft, 0);
        return FAIL(error, PC_ERR_SYSTEM, "cannot write a checkpoint in %s: %s",
                    build->checkpoint_path, strerror(cause));
    }
    build->last_save = job_clock();
    return PC_OK;
}

pc_status build_restore(table_build *build, const char *name, byte_buffer *bytes, bool *found,
                        pc_error *error)
{
    *found = false;
    bytes->size = 0;
    FILE *file = open_in_folder(build, name, O_RDONLY);
    if (!file)
        return PC_OK;
    struct stat about;
    size_t size = fstat(fileno(file), &about) == 0 ? (size_t)about.st_size : 0;
    if (size >= sizeof(uint64_t) && buffer_extend(bytes, size) && fread(bytes->data, size, 1, file)) {
        size -= sizeof(uint64_t);
        *found = load_u64(bytes->data + size) == checksum(build, name, bytes->data, size);
    }
    fclose(file);
    bytes->size = *found ? size : 0;
    build->report.resumed += *found;
    return bytes->failed ? FAIL_MEMORY(error) : PC_OK;
}
