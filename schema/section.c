/* Reading blocks.
 *
 * A chunk of n blocks starts with n + 1 offsets of four bytes. A block is an 8-byte checksum and a
 * zstd frame. The offsets need no checksum of their own: a wrong one fails the block's.
 */
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "schema/table_inside.h"

/* Enough for an index block and a few record blocks to stay, as in a walk through a table. */
enum { KEPT_BLOCKS = 8 };

typedef struct {
    const table_section *section;
    uint64_t table_hash; /* another table may reuse a closed one's address */
    uint32_t number;
    byte_buffer bytes;
} kept_block;

struct table_reader {
    ZSTD_DCtx *zstd; /* made on first use */
    kept_block kept[KEPT_BLOCKS];
};

table_reader *table_reader_new(void)
{
    return calloc(1, sizeof(table_reader));
}

void table_reader_free(table_reader *reader)
{
    if (!reader)
        return;
    ZSTD_freeDCtx(reader->zstd);
    for (int i = 0; i < KEPT_BLOCKS; i++)
        buffer_free(&reader->kept[i].bytes);
    free(reader);
}

uint32_t section_block_count(const table_section *section)
{
    return section->stored.block_count;
}

static pc_status bad_block(const table_section *section, uint32_t number, const char *fault,
                           pc_error *error)
{
    return FAIL(error, PC_ERR_CORRUPT,
                "%s is damaged (block %u of %s %s): delete it, then build or copy it again",
                section->file->path, number, section->stored.name, fault);
}

pc_status section_malformed(const table_section *section, uint32_t number, pc_error *error)
{
    bad_block(section, number, "is malformed", error);
    return PC_ERR_CORRUPT;
}

/* Empty if the offsets make no sense. */
static byte_cursor locate(const table_section *section, uint32_t number)
{
    byte_cursor nothing = {0};
    if (number >= section->stored.block_count)
        return nothing;
    size_t chunk = section->stored.chunk_count - 1;
    while (chunk && load_u32(section->starts + chunk * sizeof(uint32_t)) > number)
        chunk--;
    size_t place = number - load_u32(section->starts + chunk * sizeof(uint32_t));
    const byte_cursor *bytes = &section->chunks[chunk];
    if ((place + 2) * sizeof(uint32_t) > cursor_left(bytes))
        return nothing;
    uint32_t start = load_u32(bytes->at + place * sizeof(uint32_t));
    uint32_t end = load_u32(bytes->at + (place + 1) * sizeof(uint32_t));
    if (start > end || end > cursor_left(bytes))
        return nothing;
    return cursor_over(bytes->at + start, end - start);
}

void section_release(const table_section *section)
{
    uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
    for (uint32_t i = 0; i < section->stored.chunk_count; i++) {
        byte_cursor chunk = section->chunks[i];
        size_t before = (uintptr_t)chunk.at % page;
        /* The map is of a file and read-only, so nothing is lost. */
        madvise((void *)(chunk.at - before), before + cursor_left(&chunk), MADV_DONTNEED);
    }
}

void section_prefetch(const table_section *section, uint32_t number)
{
    byte_cursor stored = locate(section, number);
    for (size_t i = 0; i < min_size(cursor_left(&stored), 1024); i += 64)
        __builtin_prefetch(stored.at + i);
}

static pc_status digest_dictionary(const table_section *shared, pc_error *error)
{
    table_section *section = (table_section *)shared;
    size_t size = cursor_left(&section->dictionary_bytes);
    if (!size || section->dictionary)
        return PC_OK;
    ZSTD_DDict *made = ZSTD_createDDict(section->dictionary_bytes.at, size), *none = NULL;
    if (!made)
        return FAIL_MEMORY(error);
    if (!atomic_compare_exchange_strong(&section->dictionary, &none, made))
        ZSTD_freeDDict(made);
    return PC_OK;
}

static pc_status unpack(const table_section *section, table_reader *reader, uint32_t number,
                        byte_buffer *out, pc_error *error)
{
    byte_cursor stored = locate(section, number);
    const uint8_t *checksum = cursor_take(&stored, sizeof(uint64_t));
    size_t frame_size = cursor_left(&stored);
    if (!checksum ||
        load_u64(checksum) != block_checksum(&section->stored, number, stored.at, frame_size))
        return bad_block(section, number, "fails its checksum", error);
    unsigned long long size = ZSTD_getFrameContentSize(stored.at, frame_size);
    if (size > TABLE_MAX_BLOCK_BYTES)
        return section_malformed(section, number, error);
    TRY(digest_dictionary(section, error));
    if (!reader->zstd)
        reader->zstd = ZSTD_createDCtx();
    /* With room to spare zstd takes its fast copies, and decoders may load whole words. */
    enum { SPARE = 64 };
    *out = (byte_buffer){.data = out->data, .capacity = out->capacity};
    if (!reader->zstd || !buffer_extend(out, size + SPARE))
        return FAIL_MEMORY(error);
    out->size = ZSTD_decompress_usingDDict(reader->zstd, out->data, size + SPARE, stored.at,
                                           frame_size, section->dictionary);
    return out->size == size ? PC_OK : section_malformed(section, number, error);
}

pc_status section_read(const table_section *section, table_reader *reader, uint32_t number,
                       byte_cursor *bytes, pc_error *error)
{
    kept_block *kept = &reader->kept[(size_t)(section - section->file->sections) % KEPT_BLOCKS];
    uint64_t table_hash = section->file->footer.footer_hash;
    if (kept->section != section || kept->number != number || kept->table_hash != table_hash) {
        kept->section = NULL;
        TRY(unpack(section, reader, number, &kept->bytes, error));
        *kept = (kept_block){section, table_hash, number, kept->bytes};
    }
    *bytes = cursor_over(kept->bytes.data, kept->bytes.size);
    return PC_OK;
}
