/* A block holds its records one after another, each with its length before it. A section of
 * records has a note of the same name with the count and the number to a block. */
#include "schema/records.h"

typedef struct {
    uint32_t count, per_block;
} record_shape;

typedef struct {
    record_shape shape;
    record_source *source;
    const void *context;
} record_blocks;

static void put_block(const void *context, uint32_t block, byte_buffer *out)
{
    const record_blocks *blocks = context;
    size_t first = (size_t)block * blocks->shape.per_block;
    size_t end = min_size(first + blocks->shape.per_block, blocks->shape.count);
    byte_buffer record = {0};
    for (size_t number = first; number < end; number++) {
        record.size = 0;
        blocks->source(blocks->context, (uint32_t)number, &record);
        buffer_put_varint(out, record.size);
        buffer_append(out, record.data, record.size);
    }
    out->failed |= record.failed;
    buffer_free(&record);
}

pc_status records_write(table_writer *writer, const char *name, uint32_t count, uint32_t per_block,
                        record_source *source, const void *context, pc_error *error)
{
    record_blocks blocks = {{count, per_block}, source, context};
    TRY(table_write_note(writer, name, &blocks.shape, sizeof blocks.shape, error));
    return table_write_section(writer, name,
                               (uint32_t)(((size_t)count + per_block - 1) / per_block), put_block,
                               &blocks, error);
}

pc_status records_open(const table *file, const char *name, record_store *store, pc_error *error)
{
    byte_cursor note;
    TRY(table_note(file, name, &note, error));
    TRY(table_section_named(file, name, &store->section, error));
    record_shape shape;
    cursor_read(&note, &shape, sizeof shape);
    if (!shape.per_block)
        return section_malformed(store->section, 0, error);
    store->count = shape.count;
    store->per_block = shape.per_block;
    return PC_OK;
}

pc_status records_read(const record_store *store, table_reader *reader, uint32_t number,
                       byte_cursor *bytes, pc_error *error)
{
    uint32_t block_number = number / store->per_block;
    byte_cursor block;
    TRY(section_read(store->section, reader, block_number, &block, error));
    for (uint32_t skipped = number % store->per_block; skipped && !block.failed; skipped--)
        cursor_take(&block, cursor_varint(&block));
    size_t size = cursor_varint(&block);
    const uint8_t *record = cursor_take(&block, size);
    if (block.failed)
        return section_malformed(store->section, block_number, error);
    *bytes = cursor_over(record, size);
    return PC_OK;
}

pc_status read_fixed_record(const table_section *section, table_reader *reader, uint32_t number,
                            uint32_t per_block, void *record, size_t size, pc_error *error)
{
    byte_cursor block;
    TRY(section_read(section, reader, number / per_block, &block, error));
    cursor_take(&block, number % per_block * size);
    cursor_read(&block, record, size);
    return block.failed ? section_malformed(section, number / per_block, error) : PC_OK;
}
