/* A checkpoint is a file: its bytes, then their XXH3, seeded with the table's identity and the
 * checkpoint's name. One from another build, or under another name, fails like a damaged one. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "builder/folders.h"
#include "builder/inside.h"

static uint64_t checksum(const table_build *build, const char *name, const void *bytes, size_t size)
{
    uint64_t seed = identity_hash(&build->identity) + build->options->no_pruning;
    return XXH3_64bits_withSeed(bytes, size, XXH3_64bits_withSeed(name, strlen(name), seed));
}

#define FOLDER_OF_TABLE "%s.checkpoints"

/* A killed build's half-written files would keep the disk that the next one needs. */
static void remove_partial_files(const table_build *build)
{
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s" PARTIAL_SUFFIX, build->path) < PATH_MAX)
        unlink(path);
    folder_remove_matching(build->checkpoint_path, "*" PARTIAL_SUFFIX);
}

pc_status checkpoints_open(table_build *build, pc_error *error)
{
    char *path;
    if (asprintf(&path, FOLDER_OF_TABLE, build->path) < 0)
        return FAIL_MEMORY(error);
    build->checkpoint_path = path;
    char doing[PATH_MAX];
    snprintf(doing, sizeof doing, "building %s", build->path);
    build->last_save = job_clock();
    TRY(folder_claim(path, build_has_role(build, ROLE_SHARD) ? LOCK_SH : LOCK_EX, doing,
                     &build->checkpoint_folder, error));
    /* In a cluster, the lock may not reach the other machines. */
    if (!build->options->share)
        remove_partial_files(build);
    return PC_OK;
}

void checkpoints_tidy(table_build *build)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, FOLDER_OF_TABLE, build->path);
    if (access(path, F_OK) == 0 && checkpoints_open(build, NULL) == PC_OK)
        checkpoints_close(build, folder_predates(path, build->path));
}

void checkpoints_close(table_build *build, bool discard)
{
    if (build->checkpoint_folder < 0)
        return;
    /* Shards leave the folder to the last of them. */
    if (!build_has_role(build, ROLE_SHARD) ||
        (discard && flock(build->checkpoint_folder, LOCK_EX | LOCK_NB) == 0)) {
        if (discard)
            folder_empty(build->checkpoint_path);
        rmdir(build->checkpoint_path);
    }
    close(build->checkpoint_folder);
    build->checkpoint_folder = -1;
}

bool checkpoint_exists(const table_build *build, const char *name)
{
    return faccessat(build->checkpoint_folder, name, F_OK, 0) == 0;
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
    /* Shards on different machines may have the same process id. */
    snprintf(draft, sizeof draft, "%s.%zu.%d" PARTIAL_SUFFIX, name,
             build->options->share ? build->options->share->shard : 0, (int)getpid());
    uint64_t sum = checksum(build, name, bytes, size);
    FILE *file = open_in_folder(build, draft, O_WRONLY | O_CREAT | O_TRUNC);
    bool saved =
        file && (!size || fwrite(bytes, size, 1, file)) && fwrite(&sum, sizeof sum, 1, file);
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
    if (size >= sizeof(uint64_t) && buffer_extend(bytes, size) &&
        fread(bytes->data, size, 1, file)) {
        size -= sizeof(uint64_t);
        *found = load_u64(bytes->data + size) == checksum(build, name, bytes->data, size);
    }
    fclose(file);
    bytes->size = *found ? size : 0;
    build->report.resumed += *found;
    return bytes->failed ? FAIL_MEMORY(error) : PC_OK;
}
