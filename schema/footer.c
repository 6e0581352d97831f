#include "schema/footer.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

static const char MAGIC[8] = {'p', 'c', 'b', 'a', 's', 'e', '\r', '\n'};

enum { MAX_SPANS = 1 << 20, READ_BYTES = 64 << 10 };

stored_identity identity_to_stored(const table_identity *identity)
{
    stored_identity stored = {.revision = identity->revision,
                              .lines = identity->lines,
                              .root_low = (uint64_t)identity->root,
                              .root_high = (uint64_t)(identity->root >> 64),
                              .rules_hash = identity->rules_hash,
                              .inputs_hash = identity->inputs_hash};
    memcpy(stored.kind, identity->kind, strnlen(identity->kind, sizeof stored.kind - 1));
    return stored;
}

table_identity footer_identity(const table_footer *footer)
{
    const stored_identity *stored = &footer->identity;
    table_identity identity = {.revision = stored->revision,
                               .lines = stored->lines,
                               .root = (bitboard)stored->root_high << 64 | stored->root_low,
                               .rules_hash = stored->rules_hash,
                               .inputs_hash = stored->inputs_hash};
    memcpy(identity.kind, stored->kind, sizeof identity.kind - 1);
    return identity;
}

uint64_t block_checksum(const stored_section *section, uint32_t number, const void *frame,
                        size_t size)
{
    return XXH3_64bits_withSeed(frame, size,
                                XXH3_64bits(section->name, sizeof section->name) + number);
}

uint64_t content_term(const char *name, uint64_t hash)
{
    return XXH3_64bits_withSeed(name, strlen(name), hash);
}

static pc_status read_at(int file, const char *path, uint64_t offset, void *bytes, size_t size,
                         pc_error *error)
{
    ssize_t got = pread(file, bytes, size, (off_t)offset);
    if (got < 0)
        return FAIL(error, PC_ERR_SYSTEM, "cannot read %s: %s", path, strerror(errno));
    if ((size_t)got != size)
        return FAIL(error, PC_ERR_CORRUPT, "%s is cut short", path);
    return PC_OK;
}

static uint64_t hash_of_footer(const table_footer *footer)
{
    return XXH3_64bits(footer, offsetof(table_footer, footer_hash));
}

static pc_status damaged(const char *path, const char *part, pc_error *error)
{
    return FAIL(error, PC_ERR_CORRUPT, "%s is damaged (%s): delete it, then build or copy it again",
                path, part);
}

pc_status footer_read(int file, const char *path, table_footer *footer, pc_error *error)
{
    struct stat about;
    if (fstat(file, &about) != 0)
        return FAIL(error, PC_ERR_SYSTEM, "cannot read %s: %s", path, strerror(errno));
    if (!S_ISREG(about.st_mode))
        return FAIL(error, PC_ERR_CORRUPT, "%s is not a file, so not a pcbase table", path);
    uint64_t size = (uint64_t)about.st_size;
    if (size == 0)
        return damaged(path, "it is empty", error);
    if (size >= sizeof *footer)
        TRY(read_at(file, path, size - sizeof *footer, footer, sizeof *footer, error));
    if (size < sizeof *footer || memcmp(footer->magic, MAGIC, sizeof MAGIC) != 0)
        return FAIL(error, PC_ERR_CORRUPT, "%s is not a pcbase table, or is cut short", path);
    if (footer->format > TABLE_FORMAT)
        return FAIL(
            error, PC_ERR_CORRUPT,
            "%s has format %u, newer than the format %d that this pcbase reads: upgrade pcbase",
            path, footer->format, TABLE_FORMAT);
    int lines = footer->identity.lines;
    if (footer->format != TABLE_FORMAT || footer->footer_hash != hash_of_footer(footer) ||
        lines < 1 || lines > PC_MAX_LINES || footer->key_bytes != key_bytes_for(lines) ||
        footer->span_count > MAX_SPANS || footer_identity(footer).root & ~board_full(lines))
        return damaged(path, "its footer fails its checksum", error);
    if (footer->body_bytes > size ||
        footer->body_bytes + footer->span_count * sizeof(file_span) + sizeof *footer != size)
        return damaged(path, "its length is wrong", error);
    return PC_OK;
}

static pc_status feed_around(int file, const char *path, uint64_t body_bytes,
                             const file_span *spans, size_t span_count, job *work,
                             XXH3_state_t *state, pc_error *error)
{
    uint64_t offset = 0;
    for (size_t i = 0; i <= span_count; i++) {
        file_span span = i < span_count ? spans[i] : (file_span){body_bytes, 0};
        if (span.offset < offset || span.offset > body_bytes ||
            span.size > body_bytes - span.offset)
            return damaged(path, "its list of blocks is out of order", error);
        while (offset < span.offset) {
            uint8_t bytes[READ_BYTES];
            size_t size = min_size(sizeof bytes, span.offset - offset);
            if (work) {
                TRY(job_check(work, error));
                job_report(work, "hashing the file", offset, body_bytes);
            }
            TRY(read_at(file, path, offset, bytes, size, error));
            XXH3_64bits_update(state, bytes, size);
            offset += size;
        }
        offset += span.size;
    }
    return PC_OK;
}

/* Hashes the body around the spans, then the spans' list. `work` may be NULL. */
static pc_status hash_around(int file, const char *path, uint64_t body_bytes,
                             const file_span *spans, size_t span_count, job *work, uint64_t *hash,
                             pc_error *error)
{
    /* Not on the stack: the state's size may differ in the shared library that is loaded. */
    XXH3_state_t *state = XXH3_createState();
    if (!state)
        return FAIL_MEMORY(error);
    XXH3_64bits_reset(state);
    pc_status status = feed_around(file, path, body_bytes, spans, span_count, work, state, error);
    if (span_count)
        XXH3_64bits_update(state, spans, span_count * sizeof *spans);
    *hash = XXH3_64bits_digest(state);
    XXH3_freeState(state);
    return status;
}

pc_status footer_check_skeleton(int file, const char *path, const table_footer *footer,
                                pc_error *error)
{
    size_t size = footer->span_count * sizeof(file_span);
    file_span *spans = calloc(footer->span_count + 1, sizeof *spans);
    if (!spans)
        return FAIL_MEMORY(error);
    uint64_t hash = 0;
    pc_status status = read_at(file, path, footer->body_bytes, spans, size, error);
    if (status == PC_OK)
        status = hash_around(file, path, footer->body_bytes, spans, footer->span_count, NULL, &hash,
                             error);
    free(spans);
    TRY(status);
    return hash == footer->skeleton_hash ? PC_OK
                                         : damaged(path, "its index fails its checksum", error);
}

pc_status footer_check_body(int file, const char *path, const table_footer *footer, job *work,
                            pc_error *error)
{
    uint64_t hash;
    TRY(hash_around(file, path, footer->body_bytes, NULL, 0, work, &hash, error));
    return hash == footer->body_hash ? PC_OK : damaged(path, "its body fails its checksum", error);
}

static int by_offset(const void *a, const void *b)
{
    uint64_t left = ((const file_span *)a)->offset, right = ((const file_span *)b)->offset;
    return (left > right) - (left < right);
}

static pc_status write_at(int file, const char *path, uint64_t offset, const void *bytes,
                          size_t size, pc_error *error)
{
    for (size_t done = 0; done < size;) {
        ssize_t written =
            pwrite(file, (const uint8_t *)bytes + done, size - done, (off_t)(offset + done));
        if (written <= 0)
            return FAIL(error, PC_ERR_SYSTEM, "cannot write %s: %s", path,
                        strerror(written < 0 ? errno : ENOSPC));
        done += (size_t)written;
    }
    return PC_OK;
}

pc_status footer_append(int file, const char *path, const table_identity *identity,
                        uint64_t content_hash, file_span *spans, size_t span_count, job *work,
                        pc_error *error)
{
    off_t end = lseek(file, 0, SEEK_END);
    if (end < 0)
        return FAIL(error, PC_ERR_SYSTEM, "cannot read %s: %s", path, strerror(errno));
    if (span_count)
        qsort(spans, span_count, sizeof *spans, by_offset);
    table_footer footer = {.identity = identity_to_stored(identity),
                           .content_hash = content_hash,
                           .body_bytes = (uint64_t)end,
                           .span_count = span_count,
                           .key_bytes = key_bytes_for(identity->lines),
                           .format = TABLE_FORMAT};
    memcpy(footer.magic, MAGIC, sizeof MAGIC);
    TRY(hash_around(file, path, footer.body_bytes, NULL, 0, work, &footer.body_hash, error));
    TRY(hash_around(file, path, footer.body_bytes, spans, span_count, NULL, &footer.skeleton_hash,
                    error));
    footer.footer_hash = hash_of_footer(&footer);
    size_t list_bytes = span_count * sizeof *spans;
    TRY(write_at(file, path, footer.body_bytes, spans, list_bytes, error));
    return write_at(file, path, footer.body_bytes + list_bytes, &footer, sizeof footer, error);
}
