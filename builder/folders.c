#include "builder/folders.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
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

static uint64_t visit_files(const char *path, bool remove)
{
    uint64_t bytes = 0;
    DIR *folder = opendir(path);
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

uint64_t folder_bytes(const char *path)
{
    return visit_files(path, false);
}

void folder_empty(const char *path)
{
    visit_files(path, true);
}
