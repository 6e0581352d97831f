#include "builder/folders.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

pc_status folder_make(const char *path, pc_error *error)
{
    if (!*path)
        return FAIL(error, PC_ERR_INPUT, "there is no tables folder: name one with --tables");
    char *above = strdup(path);
    if (!above)
        return FAIL_MEMORY(error);
    for (char *slash = strchr(above + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(above, 0777);
        *slash = '/';
    }
    free(above);
    if (mkdir(path, 0777) != 0 && errno != EEXIST)
        return FAIL(error, PC_ERR_SYSTEM, "cannot make %s: %s", path, strerror(errno));
    return PC_OK;
}

pc_status folder_claim(const char *path, int lock, const char *doing, int *descriptor,
                       pc_error *error)
{
    int folder = -1;
    if (mkdir(path, 0777) == 0 || errno == EEXIST)
        folder = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder < 0)
        return FAIL(error, PC_ERR_SYSTEM, "cannot write in %s: %s", path, strerror(errno));
    /* A folder with no links was removed by a process that finished just now. */
    struct stat about;
    int cause = flock(folder, lock | LOCK_NB) == 0 ? 0 : errno;
    if (cause || fstat(folder, &about) != 0 || !about.st_nlink) {
        close(folder);
        return cause && cause != EWOULDBLOCK
                   ? FAIL(error, PC_ERR_SYSTEM, "cannot lock %s: %s", path, strerror(cause))
                   : FAIL(error, PC_ERR_SYSTEM, "another process is %s", doing);
    }
    *descriptor = folder;
    return PC_OK;
}

typedef struct {
    uint64_t bytes;
    int64_t newest;
} folder_summary;

static int64_t time_written(const struct stat *about)
{
    return about->st_mtim.tv_sec * INT64_C(1000000000) + about->st_mtim.tv_nsec;
}

/* Removes the files whose names match `unwanted`, unless that is NULL. */
static folder_summary visit_files(const char *path, const char *unwanted)
{
    folder_summary summary = {0};
    DIR *folder = opendir(path);
    if (!folder)
        return summary;
    struct stat about;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (fstatat(dirfd(folder), entry->d_name, &about, 0) == 0 && S_ISREG(about.st_mode)) {
            summary.bytes += (uint64_t)about.st_size;
            if (time_written(&about) > summary.newest)
                summary.newest = time_written(&about);
        }
        if (unwanted && fnmatch(unwanted, entry->d_name, 0) == 0)
            unlinkat(dirfd(folder), entry->d_name, 0);
    }
    closedir(folder);
    return summary;
}

uint64_t folder_bytes(const char *path)
{
    return visit_files(path, NULL).bytes;
}

bool folder_predates(const char *path, const char *file)
{
    struct stat about;
    return stat(file, &about) == 0 && visit_files(path, NULL).newest <= time_written(&about);
}

void folder_remove_matching(const char *path, const char *pattern)
{
    visit_files(path, pattern);
}

void folder_empty(const char *path)
{
    visit_files(path, "*");
}
