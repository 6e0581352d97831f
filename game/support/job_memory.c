#include <stdlib.h>
#include <sys/mman.h>

#include "game/support/bytes.h"
#include "game/support/job.h"

typedef struct {
    _Alignas(64) job *owner;
    size_t bytes; /* with this header */
    bool mapped;
} block_header;

/* A mapped block is resized without a copy, and costs only the pages that are touched. So one that
 * has been resized is mapped early; those are few, and the system limits the number of mappings. */
enum { HUGE_FROM = 2 << 20, RESIZED_MAPPED_FROM = 64 << 10 };

/* ThreadSanitizer does not see mremap, and takes a reused address for a race. */
#ifdef __SANITIZE_THREAD__
enum { MAY_REMAP = false };
#else
enum { MAY_REMAP = true };
#endif

static bool charge(job *work, size_t bytes, pc_error *error)
{
    if (atomic_fetch_add(&work->memory_used, bytes) + bytes <= work->limits.memory_bytes)
        return true;
    atomic_fetch_sub(&work->memory_used, bytes);
    error_set(error, PC_ERR_MEMORY,
              "stopped before finishing: this needs more than %.6g MiB of memory",
              (double)work->limits.memory_bytes / (1 << 20));
    return false;
}

static size_t block_bytes(size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 4)
        return SIZE_MAX / 4;
    return (bytes + 2 * sizeof(block_header) - 1) / sizeof(block_header) * sizeof(block_header);
}

static block_header *obtain(size_t bytes, bool mapped)
{
    if (!mapped) {
        void *block = aligned_alloc(_Alignof(block_header), bytes);
        return block ? memset(block, 0, bytes) : NULL;
    }
    void *block = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED)
        return NULL;
    if (bytes >= HUGE_FROM)
        madvise(block, bytes, MADV_HUGEPAGE);
    return block;
}

static void *refuse(job *work, size_t charged, pc_error *error)
{
    atomic_fetch_sub(&work->memory_used, charged);
    error_set(error, PC_ERR_MEMORY, "out of memory: the system refused another %.0f MB",
              (double)charged / 1e6);
    return NULL;
}

static void *allocate(job *work, size_t bytes, size_t mapped_from, pc_error *error)
{
    if (!charge(work, bytes, error))
        return NULL;
    block_header *header = obtain(bytes, bytes >= mapped_from);
    if (!header)
        return refuse(work, bytes, error);
    *header = (block_header){work, bytes, bytes >= mapped_from};
    return header + 1;
}

void *job_alloc(job *work, size_t count, size_t size, pc_error *error)
{
    return allocate(work, block_bytes(count, size), HUGE_FROM, error);
}

/* Moves pages rather than bytes, so that a growing array is never held twice. */
static void *remap(block_header *header, size_t bytes, pc_error *error)
{
    job *work = header->owner;
    size_t old_bytes = header->bytes;
    size_t added = bytes > old_bytes ? bytes - old_bytes : 0;
    if (added && !charge(work, added, error))
        return NULL;
    header = mremap(header, old_bytes, bytes, MREMAP_MAYMOVE);
    if (header == MAP_FAILED)
        return refuse(work, added, error);
    if (!added)
        atomic_fetch_sub(&work->memory_used, old_bytes - bytes);
    if (old_bytes < HUGE_FROM && bytes >= HUGE_FROM)
        madvise(header, bytes, MADV_HUGEPAGE);
    header->bytes = bytes;
    return header + 1;
}

void *job_resize(job *work, void *block, size_t count, size_t size, pc_error *error)
{
    if (!block)
        return job_alloc(work, count, size, error);
    block_header *header = (block_header *)block - 1;
    size_t bytes = block_bytes(count, size);
    if (MAY_REMAP && header->mapped && bytes >= RESIZED_MAPPED_FROM)
        return remap(header, bytes, error);
    void *moved = allocate(work, bytes, RESIZED_MAPPED_FROM, error);
    if (moved) {
        memcpy(moved, block, min_size(bytes, header->bytes) - sizeof *header);
        job_free(block);
    }
    return moved;
}

void job_free(void *block)
{
    if (!block)
        return;
    block_header *header = (block_header *)block - 1;
    atomic_fetch_sub(&header->owner->memory_used, header->bytes);
    if (!header->mapped)
        free(header);
    else
        munmap(header, header->bytes);
}

size_t job_memory_left(const job *work)
{
    size_t used = atomic_load(&work->memory_used);
    return used < work->limits.memory_bytes ? work->limits.memory_bytes - used : 0;
}
