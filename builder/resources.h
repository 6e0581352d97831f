/* What the machine can spare for a build. */
#ifndef BUILDER_RESOURCES_H
#define BUILDER_RESOURCES_H

#include <stdint.h>

/* The least of the free memory, the room in each enclosing cgroup, and the address space limit.
 * `system_root` is "" but for tests, which give a folder with their own proc/ and sys/. */
uint64_t memory_available(const char *system_root);

/* UINT64_MAX if the file system does not say. */
uint64_t disk_available(const char *folder);

#endif
