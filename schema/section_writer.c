/* Compressing a section's blocks and packing them into chunks; section.c has the layout. */
#include <stdio.h>
#include <xxhash.h>
#include <zdict.h>
#include <zstd.h>

#include "schema/writer_inside.h"

enum {
    LEVEL = 7,
    CHUNK_BYTES = 32 << 20,
    SAMPLE_BLOCKS = 2048,
    SAMPLE_BYTES = 2 << 20,
    DICTIONARY_BYTES = 24 << 10,
    LEAST_SAMPLES = 256, /* with fewer, a dictionary costs more than it saves */
    GRAIN_BYTES = 128 << 10,
    GRAINS = 128, /* compressed between two writes */
};

typedef struct {
    ZSTD_CCtx *zstd;
    byte_buffer block;
    uint64_t content_bytes;
} compressor;

typedef struct {
    table_writer *writer;
    stored_section stored;
    block_source *source;
    const void *context;
    ZSTD_CDict *dictionary;
    uint64_t *block_hashes;
    size_t grain, first_block;
    compressor compressors[JOB_MAX_THREADS];
    byte_buffer packed[GRAINS]; /* each block with a 4-byte length before it */
    byte_buffer chunk, ends, starts;
    uint32_t chunked_blocks;
} section_writer;

/* Also sizes the grain by the blocks that it sees. */
static pc_status train_dictionary(section_writer *section, pc_error *error)
{
    size_t count = section->stored.block_count, taken = 0, sizes[SAMPLE_BLOCKS];
    size_t wanted = count < LEAST_SAMPLES ? min_size(count, 1) : min_size(count, SAMPLE_BLOCKS);
    byte_buffer samples = {0}, block = {0};
    for (; taken < wanted && samples.size < SAMPLE_BYTES; taken++) {
        /* An odd stride spreads the samples over the section wherever they stop. */
        size_t place = wanted == SAMPLE_BLOCKS ? taken * 1265 % SAMPLE_BLOCKS : taken;
        block.size = 0;
        section->source(section->context, (uint32_t)(place * count / wanted), &block);
        buffer_append(&samples, block.data, block.size);
        sizes[taken] = block.size;
    }
    section->grain = max_size(GRAIN_BYTES * taken / max_size(samples.size, 1), 1);
    bool failed = samples.failed || block.failed;
    uint8_t bytes[DICTIONARY_BYTES];
    size_t size = 0;
    if (!failed && taken >= LEAST_SAMPLES)
        size = ZDICT_trainFromBuffer(bytes, min_size(sizeof bytes, samples.size / 32), samples.data,
                                     sizes, (unsigned)taken);
    buffer_free(&samples);
    buffer_free(&block);
    /* Training refuses data with too little in it, which needs no dictionary. */
    if (ZDICT_isError(size))
        size = 0;
    if (size)
        section->dictionary = ZSTD_createCDict(bytes, size, LEVEL);
    if (failed || (size && !section->dictionary))
        return FAIL_MEMORY(error);
    char key[KEY_BYTES];
    snprintf(key, sizeof key, KEY_DICTIONARY, section->stored.name);
    section->stored.stored_bytes += size;
    return writer_put(section->writer, key, bytes, size, error);
}

static pc_status compress_block(section_writer *section, compressor *own, uint32_t number,
                                byte_buffer *packed, pc_error *error)
{
    own->block.size = 0;
    section->source(section->context, number, &own->block);
    if (own->block.size > TABLE_MAX_BLOCK_BYTES)
        return FAIL(error, PC_ERR_LIMIT, "a block of %s is too large", section->stored.name);
    enum { HEADER = sizeof(uint32_t) + sizeof(uint64_t) };
    size_t bound = ZSTD_compressBound(own->block.size);
    uint8_t *room = buffer_extend(packed, HEADER + bound);
    if (!room || own->block.failed)
        return FAIL_MEMORY(error);
    size_t size = ZSTD_compress2(own->zstd, room + HEADER, bound, own->block.data, own->block.size);
    if (ZSTD_isError(size))
        return FAIL(error, PC_ERR_MEMORY, "cannot compress: %s", ZSTD_getErrorName(size));
    uint64_t checksum = block_checksum(&section->stored, number, room + HEADER, size);
    uint32_t length = (uint32_t)(sizeof checksum + size);
    memcpy(room, &length, sizeof length);
    memcpy(room + sizeof length, &checksum, sizeof checksum);
    packed->size -= bound - size;
    section->block_hashes[number] = XXH3_64bits(own->block.data, own->block.size);
    own->content_bytes += own->block.size;
    return PC_OK;
}

static pc_status compress_grain(void *context, int worker, size_t first, size_t end,
                                pc_error *error)
{
    section_writer *section = context;
    /* Local copies keep the threads off each other's cache lines. */
    compressor own = section->compressors[worker];
    byte_buffer packed = section->packed[first / section->grain];
    if (!own.zstd) {
        own.zstd = ZSTD_createCCtx();
        if (!own.zstd)
            return FAIL_MEMORY(error);
        ZSTD_CCtx_setParameter(own.zstd, ZSTD_c_compressionLevel, LEVEL);
        ZSTD_CCtx_setParameter(own.zstd, ZSTD_c_dictIDFlag, 0);
        ZSTD_CCtx_refCDict(own.zstd, section->dictionary);
    }
    pc_status status = PC_OK;
    for (size_t i = first; status == PC_OK && i < end; i++)
        status =
            compress_block(section, &own, (uint32_t)(section->first_block + i), &packed, error);
    section->compressors[worker] = own;
    section->packed[first / section->grain] = packed;
    return status;
}

static pc_status flush_chunk(section_writer *section, pc_error *error)
{
    size_t count = section->ends.size / sizeof(uint32_t), data_size = section->chunk.size;
    uint32_t header = (uint32_t)((count + 1) * sizeof(uint32_t));
    buffer_append(&section->starts, &section->chunked_blocks, sizeof(uint32_t));
    if (!buffer_extend(&section->chunk, header) || section->ends.failed || section->starts.failed)
        return FAIL_MEMORY(error);
    uint8_t *bytes = section->chunk.data;
    memmove(bytes + header, bytes, data_size);
    for (size_t i = 0; i <= count; i++) {
        uint32_t offset = header + (i ? load_u32(section->ends.data + (i - 1) * sizeof offset) : 0);
        memcpy(bytes + i * sizeof offset, &offset, sizeof offset);
    }
    char key[KEY_BYTES];
    snprintf(key, sizeof key, KEY_CHUNK, section->stored.name, section->stored.chunk_count++);
    TRY(writer_put_chunk(section->writer, key, bytes, section->chunk.size, error));
    section->stored.stored_bytes += section->chunk.size;
    section->chunked_blocks += (uint32_t)count;
    section->chunk.size = section->ends.size = 0;
    return PC_OK;
}

static pc_status gather(section_writer *section, byte_buffer *packed, pc_error *error)
{
    for (byte_cursor bytes = cursor_over(packed->data, packed->size); cursor_left(&bytes);) {
        uint32_t length;
        cursor_read(&bytes, &length, sizeof length);
        buffer_append(&section->chunk, cursor_take(&bytes, length), length);
        uint32_t end = (uint32_t)section->chunk.size;
        buffer_append(&section->ends, &end, sizeof end);
        if (end >= CHUNK_BYTES)
            TRY(flush_chunk(section, error));
    }
    packed->size = 0;
    return PC_OK;
}

static pc_status write_blocks(section_writer *section, pc_error *error)
{
    job *work = section->writer->work;
    size_t count = section->stored.block_count;
    TRY(train_dictionary(section, error));
    for (; section->first_block < count; section->first_block += GRAINS * section->grain) {
        job_report(work, "compressing", section->first_block, count);
        TRY(job_for(work, NULL, min_size(GRAINS * section->grain, count - section->first_block),
                    section->grain, compress_grain, section, error));
        for (size_t i = 0; i < GRAINS; i++)
            TRY(gather(section, &section->packed[i], error));
    }
    if (section->chunked_blocks < count)
        TRY(flush_chunk(section, error));
    for (int i = 0; i < JOB_MAX_THREADS; i++)
        section->stored.content_bytes += section->compressors[i].content_bytes;
    section->stored.content_hash = XXH3_64bits(section->block_hashes, count * sizeof(uint64_t));
    section->writer->content_hash +=
        content_term(section->stored.name, section->stored.content_hash);
    buffer_append(&section->writer->sections, &section->stored, sizeof section->stored);
    char key[KEY_BYTES];
    snprintf(key, sizeof key, KEY_STARTS, section->stored.name);
    return writer_put(section->writer, key, section->starts.data, section->starts.size, error);
}

pc_status table_write_section(table_writer *writer, const char *name, uint32_t block_count,
                              block_source *source, const void *context, pc_error *error)
{
    TRY(writer_check_name(name, error));
    section_writer section = {.writer = writer,
                              .stored.block_count = block_count,
                              .source = source,
                              .context = context,
                              .block_hashes =
                                  job_alloc(writer->work, block_count, sizeof(uint64_t), error)};
    if (!section.block_hashes)
        return PC_ERR_MEMORY;
    memcpy(section.stored.name, name, strlen(name) + 1);
    pc_status status = write_blocks(&section, error);
    for (int i = 0; i < JOB_MAX_THREADS; i++) {
        ZSTD_freeCCtx(section.compressors[i].zstd);
        buffer_free(&section.compressors[i].block);
    }
    for (int i = 0; i < GRAINS; i++)
        buffer_free(&section.packed[i]);
    buffer_free(&section.chunk);
    buffer_free(&section.ends);
    buffer_free(&section.starts);
    ZSTD_freeCDict(section.dictionary);
    job_free(section.block_hashes);
    return status;
}
