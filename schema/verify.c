#include <xxhash.h>

#include "schema/table_inside.h"

typedef struct {
    const table_section *section;
    uint64_t *hashes;
} section_check;

static pc_status hash_blocks(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    (void)worker;
    const section_check *check = context;
    table_reader *reader = table_reader_new();
    pc_status status = reader ? PC_OK : FAIL_MEMORY(error);
    for (size_t number = first; status == PC_OK && number < end; number++) {
        byte_cursor bytes;
        status = section_read(check->section, reader, (uint32_t)number, &bytes, error);
        if (status == PC_OK)
            check->hashes[number] = XXH3_64bits(bytes.at, cursor_left(&bytes));
    }
    table_reader_free(reader);
    return status;
}

static pc_status hash_section(const table_section *section, job *work, uint64_t *hash,
                              pc_error *error)
{
    size_t count = section->stored.block_count;
    section_check check = {section, job_alloc(work, count, sizeof(uint64_t), error)};
    if (!check.hashes)
        return PC_ERR_MEMORY;
    pc_status status = job_for(work, section->stored.name, count, 1024, hash_blocks, &check, error);
    *hash = XXH3_64bits(check.hashes, count * sizeof(uint64_t));
    job_free(check.hashes);
    return status;
}

pc_status table_verify(const table *file, job *work, pc_error *error)
{
    TRY(footer_check_body(file->descriptor, file->path, &file->footer, work, error));
    uint64_t content = identity_hash(&file->identity);
    for (size_t i = 0; i < file->note_count; i++) {
        const struct stored_note *note = &file->notes[i];
        if (strcmp(note->name, NOTE_RULES_NAME) != 0)
            content +=
                content_term(note->name, XXH3_64bits(note->bytes.at, cursor_left(&note->bytes)));
    }
    for (size_t i = 0; i < file->section_count; i++) {
        uint64_t hash;
        TRY(hash_section(&file->sections[i], work, &hash, error));
        content += content_term(file->sections[i].stored.name, hash);
    }
    if (content != file->footer.content_hash)
        return FAIL(error, PC_ERR_CORRUPT, "%s is damaged: its content hash is wrong", file->path);
    return PC_OK;
}
