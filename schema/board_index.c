/* A block is a list of varints: the next unused record number; the size of the gaps; each board's
 * gap from the one before (0 for the first); and each board's record: 0 for the next unused one,
 * else 1 plus its zigzag difference from the last record given that way. The section's note has
 * the count and the first board of each block. */
#include "schema/board_index.h"

#include <stdio.h>

#include "schema/footer.h"
#include "schema/writer_inside.h"

static size_t block_count(uint32_t boards)
{
    return ((size_t)boards + INDEX_BLOCK_BOARDS - 1) / INDEX_BLOCK_BOARDS;
}

static size_t block_end(uint32_t boards, size_t block)
{
    return min_size((block + 1) * INDEX_BLOCK_BOARDS, boards);
}

typedef struct {
    const bitboard *boards;
    const uint32_t *records;
    uint32_t count;
    uint32_t *next_unused; /* at the start of each block */
} index_source;

static void put_block(const void *context, uint32_t block, byte_buffer *out)
{
    const index_source *source = context;
    size_t first = (size_t)block * INDEX_BLOCK_BOARDS;
    size_t end = block_end(source->count, block);
    byte_buffer gaps = {0};
    for (size_t i = first; i < end; i++)
        buffer_put_varint(&gaps, i > first ? source->boards[i] - source->boards[i - 1] : 0);
    uint32_t next_unused = source->next_unused[block];
    buffer_put_varint(out, next_unused);
    buffer_put_varint(out, gaps.size);
    buffer_append(out, gaps.data, gaps.size);
    out->failed |= gaps.failed;
    buffer_free(&gaps);
    int64_t reused = 0;
    for (size_t i = first; i < end; i++) {
        if (!source->records || source->records[i] == next_unused) {
            buffer_put_varint(out, 0);
            next_unused++;
            continue;
        }
        int64_t step = source->records[i] - reused;
        buffer_put_varint(out, (uint64_t)(step < 0 ? -2 * step : 2 * step + 1));
        reused += step;
    }
}

static void name_section(int to_go, char name[TABLE_NAME_BYTES])
{
    snprintf(name, TABLE_NAME_BYTES, "boards/%d", to_go);
}

pc_status board_index_write(table_writer *writer, int to_go, const bitboard *boards,
                            const uint32_t *records, uint32_t count, pc_error *error)
{
    index_source source = {boards, records, count,
                           job_alloc(writer->work, block_count(count), sizeof(uint32_t), error)};
    if (!source.next_unused)
        return PC_ERR_MEMORY;
    byte_buffer note = {0};
    buffer_append(&note, &count, sizeof count);
    for (uint32_t i = 0, next_unused = 0; i < count; i++) {
        if (i % INDEX_BLOCK_BOARDS == 0) {
            source.next_unused[i / INDEX_BLOCK_BOARDS] = next_unused;
            buffer_append(&note, &boards[i], key_bytes_for(writer->identity.lines));
        }
        next_unused += !records || records[i] == next_unused;
    }
    char name[TABLE_NAME_BYTES];
    name_section(to_go, name);
    pc_status status = note.failed ? FAIL_MEMORY(error)
                                   : table_write_note(writer, name, note.data, note.size, error);
    if (status == PC_OK)
        status = table_write_section(writer, name, (uint32_t)block_count(count), put_block, &source,
                                     error);
    buffer_free(&note);
    job_free(source.next_unused);
    return status;
}

pc_status board_index_open(const table *file, int to_go, board_index *index, pc_error *error)
{
    char name[TABLE_NAME_BYTES];
    name_section(to_go, name);
    byte_cursor note;
    TRY(table_note(file, name, &note, error));
    TRY(table_section_named(file, name, &index->section, error));
    cursor_read(&note, &index->count, sizeof index->count);
    index->key_bytes = key_bytes_for(table_identity_of(file)->lines);
    index->first_boards = note.at;
    if (note.failed || cursor_left(&note) != block_count(index->count) * index->key_bytes)
        return section_malformed(index->section, 0, error);
    return PC_OK;
}

static bitboard first_board(const board_index *index, size_t block)
{
    const uint8_t *key = index->first_boards + block * index->key_bytes;
    return index->key_bytes == sizeof(uint64_t)
               ? load_u64(key)
               : (bitboard)load_u64(key + sizeof(uint64_t)) << 64 | load_u64(key);
}

typedef struct {
    byte_cursor gaps, codes;
    bool narrow;
    bitboard board;
    uint32_t next_unused, reused;
} block_walk;

static pc_status start_walk(const board_index *index, table_reader *reader, size_t block,
                            block_walk *walk, pc_error *error)
{
    byte_cursor bytes;
    TRY(section_read(index->section, reader, (uint32_t)block, &bytes, error));
    uint32_t next_unused = (uint32_t)cursor_varint(&bytes);
    size_t size = cursor_varint(&bytes);
    const uint8_t *gaps = cursor_take(&bytes, size);
    if (bytes.failed)
        return section_malformed(index->section, (uint32_t)block, error);
    *walk = (block_walk){.gaps = cursor_over(gaps, size),
                         .codes = bytes,
                         .narrow = index->key_bytes == sizeof(uint64_t),
                         .board = first_board(index, block),
                         .next_unused = next_unused};
    return PC_OK;
}

static inline bitboard next_board(block_walk *walk)
{
    return walk->board +=
           walk->narrow ? cursor_varint(&walk->gaps) : cursor_wide_varint(&walk->gaps);
}

static inline uint32_t record_step(uint32_t code)
{
    uint32_t if_down = (code & 1) - 1;
    return (code / 2 ^ if_down) - if_down;
}

static inline uint32_t next_record(block_walk *walk)
{
    uint32_t code = (uint32_t)cursor_varint(&walk->codes);
    walk->reused += record_step(code);
    walk->next_unused += !code;
    return code ? walk->reused : walk->next_unused - 1;
}

static pc_status end_walk(const board_index *index, size_t block, const block_walk *walk,
                          pc_error *error)
{
    if (walk->gaps.failed || walk->codes.failed)
        return section_malformed(index->section, (uint32_t)block, error);
    return PC_OK;
}

/* The two walks of a lookup go byte by byte: the lengths of varints would be mispredicted. */

/* Stops at the first board that is not below `board`, and returns how many it has passed. */
static size_t walk_to_board(block_walk *walk, bitboard board)
{
    size_t passed = 0;
    if (!walk->narrow) {
        for (; cursor_left(&walk->gaps) && (!passed || walk->board < board); passed++)
            next_board(walk);
        return passed;
    }
    uint64_t reached = (uint64_t)walk->board, shift = 0;
    for (const uint8_t *at = walk->gaps.at; at < walk->gaps.end;) {
        uint64_t byte = *at++, goes_on = byte >> 7;
        reached += (byte & 127) << (shift & 63);
        shift = (shift + 7) & -goes_on;
        passed += 1 - goes_on;
        if ((reached & (goes_on - 1)) + 1 - goes_on > (uint64_t)board)
            break;
    }
    walk->board = reached;
    return passed;
}

static void skip_records(block_walk *walk, size_t count)
{
    uint32_t code = 0, shift = 0, reused = walk->reused, next_unused = walk->next_unused;
    const uint8_t *at = walk->codes.at;
    while (count && at < walk->codes.end) {
        uint32_t byte = *at++, ends = (byte >> 7) - 1;
        code |= (byte & 127) << (shift & 31);
        reused += record_step(code) & ends;
        next_unused += (code == 0) & ends;
        count -= ends & 1;
        shift = (shift + 7) & ~ends;
        code &= ~ends;
    }
    walk->codes.at = at;
    walk->reused = reused;
    walk->next_unused = next_unused;
}

pc_status board_index_find(const board_index *index, table_reader *reader, bitboard board,
                           uint32_t *record, pc_error *error)
{
    *record = NO_RECORD;
    size_t block = 0;
    for (size_t left = block_count(index->count); left > 1; left -= left / 2)
        block += first_board(index, block + left / 2) <= board ? left / 2 : 0;
    if (!index->count || board < first_board(index, block))
        return PC_OK;
    block_walk walk = {0};
    TRY(start_walk(index, reader, block, &walk, error));
    size_t passed = walk_to_board(&walk, board);
    if (passed && walk.board == board) {
        skip_records(&walk, passed - 1);
        *record = next_record(&walk);
    }
    return end_walk(index, block, &walk, error);
}

pc_status board_index_block(const board_index *index, table_reader *reader, uint32_t block,
                            bitboard *boards, uint32_t *records, uint32_t *count, pc_error *error)
{
    block_walk walk = {0};
    TRY(start_walk(index, reader, block, &walk, error));
    *count = (uint32_t)(block_end(index->count, block) - (size_t)block * INDEX_BLOCK_BOARDS);
    for (uint32_t i = 0; i < *count; i++)
        boards[i] = next_board(&walk);
    for (uint32_t i = 0; records && i < *count; i++)
        records[i] = next_record(&walk);
    return end_walk(index, block, &walk, error);
}

typedef struct {
    const board_index *index;
    bitboard *boards;
    uint32_t *records;
} index_loading;

static pc_status load_blocks(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    (void)worker;
    const index_loading *loading = context;
    table_reader *reader = table_reader_new();
    pc_status status = reader ? PC_OK : FAIL_MEMORY(error);
    for (size_t block = first; status == PC_OK && block < end; block++) {
        size_t start = block * INDEX_BLOCK_BOARDS;
        uint32_t count;
        status =
            board_index_block(loading->index, reader, (uint32_t)block, loading->boards + start,
                              loading->records ? loading->records + start : NULL, &count, error);
    }
    table_reader_free(reader);
    return status;
}

pc_status board_index_load(const board_index *index, job *work, bitboard *boards, uint32_t *records,
                           pc_error *error)
{
    index_loading loading = {index, boards, records};
    return job_for(work, NULL, block_count(index->count), 512, load_blocks, &loading, error);
}
