#include "builder/resources.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/statvfs.h>

#include "game/support/text_file.h"

enum { MAX_SYSTEM_FILE_BYTES = 1 << 20 };

/* The number after `label` in a system file, or `otherwise`. */
static uint64_t read_number(const char *folder, const char *name, const char *label,
                            uint64_t otherwise)
{
    byte_buffer path = {0}, text = {0};
    buffer_printf(&path, "%s/%s", folder, name);
    const char *at = NULL;
    if (text_file_read(buffer_text(&path), MAX_SYSTEM_FILE_BYTES, &text, NULL) == PC_OK)
        at = strstr(buffer_text(&text), label);
    char *end = NULL;
    uint64_t number = at ? strtoull(at + strlen(label), &end, 10) : 0;
    bool found = at && end != at + strlen(label);
    buffer_free(&path);
    buffer_free(&text);
    return found ? number : otherwise;
}

typedef struct {
    const char *controller; /* as in /proc/self/cgroup */
    const char *mount, *limit, *unreclaimable;
} cgroup_version;

/* File pages count towards a cgroup's use but give way, so only the others are subtracted. */
static uint64_t cgroup_room(const char *root, const char *groups, const cgroup_version *version)
{
    const char *group = strstr(groups, version->controller);
    if (!group)
        return UINT64_MAX;
    group += strlen(version->controller);
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s%s%.*s", root, version->mount, (int)strcspn(group, "\n"),
             group);
    uint64_t room = UINT64_MAX;
    for (size_t top = strlen(root) + strlen(version->mount); strlen(folder) >= top;
         *strrchr(folder, '/') = '\0') {
        uint64_t limit = read_number(folder, version->limit, "", UINT64_MAX);
        uint64_t used = read_number(folder, "memory.stat", version->unreclaimable, 0);
        room = min_size(room, limit - min_size(used, limit));
    }
    return room;
}

uint64_t memory_available(const char *system_root)
{
    static const cgroup_version versions[] = {
        {"0::", "/sys/fs/cgroup", "memory.max", "anon "},
        {":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss "}};
    uint64_t room = read_number(system_root, "proc/meminfo", "MemAvailable:", UINT32_MAX) << 10;
    byte_buffer path = {0}, groups = {0};
    buffer_printf(&path, "%s/proc/self/cgroup", system_root);
    if (text_file_read(buffer_text(&path), MAX_SYSTEM_FILE_BYTES, &groups, NULL) == PC_OK)
        for (size_t i = 0; i < COUNT_OF(versions); i++)
            room = min_size(room, cgroup_room(system_root, buffer_text(&groups), &versions[i]));
    buffer_free(&path);
    buffer_free(&groups);
    struct rlimit space;
    if (getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY) {
        uint64_t used = read_number(system_root, "proc/self/status", "VmSize:", 0) << 10;
        room = min_size(room, space.rlim_cur - min_size(used, space.rlim_cur));
    }
    return room;
}

uint64_t disk_available(const char *folder)
{
    struct statvfs disk;
    return statvfs(folder, &disk) == 0 ? (uint64_t)disk.f_bavail * disk.f_frsize : UINT64_MAX;
}
