#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "schema/table_inside.h"

static pc_status open_file(const char *path, int *descriptor, pc_error *error)
{
    *descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (*descriptor < 0)
        return FAIL(error, PC_ERR_SYSTEM, "cannot read %s: %s", path, strerror(errno));
    return PC_OK;
}

pc_status table_peek(const char *path, table_identity *identity, pc_error *error)
{
    int descriptor;
    TRY(open_file(path, &descriptor, error));
    table_footer footer;
    pc_status status = footer_read(descriptor, path, &footer, error);
    close(descriptor);
    if (status == PC_OK)
        *identity = footer_identity(&footer);
    return status;
}

static inline pc_status lacks(const table *file, const char *key, pc_error *error)
{
    return FAIL(error, PC_ERR_CORRUPT, "%s is damaged: it has no sound '%s'", file->path, key);
}

static pc_status get_value(const table *file, const char *key, byte_cursor *bytes, pc_error *error)
{
    MDB_val name = {strlen(key), (void *)key}, value;
    *bytes = (byte_cursor){0};
    if (mdb_get(file->transaction, file->database, &name, &value) != 0)
        return lacks(file, key, error);
    *bytes = cursor_over(value.mv_data, value.mv_size);
    return PC_OK;
}

static pc_status open_database(table *file, pc_error *error)
{
    int code = mdb_env_create(&file->environment);
    if (!code)
        code = mdb_env_set_mapsize(file->environment, file->footer.body_bytes);
    if (!code)
        code = mdb_env_open(file->environment, file->path,
                            MDB_NOSUBDIR | MDB_RDONLY | MDB_NOLOCK | MDB_NOTLS, 0);
    if (!code)
        code = mdb_txn_begin(file->environment, NULL, MDB_RDONLY, &file->transaction);
    if (!code)
        code = mdb_dbi_open(file->transaction, NULL, 0, &file->database);
    if (code) {
        pc_status status = code == ENOMEM ? PC_ERR_MEMORY
                           : code > 0     ? PC_ERR_SYSTEM
                                          : PC_ERR_CORRUPT;
        return FAIL(error, status, "cannot open %s: %s", file->path, mdb_strerror(code));
    }
    /* LMDB leaves its descriptor open in the programs that this one starts. */
    mdb_env_get_fd(file->environment, &file->descriptor);
    fcntl(file->descriptor, F_SETFD, FD_CLOEXEC);
    /* It opens by name, and a build may have renamed another file into place meanwhile. */
    table_footer footer;
    TRY(footer_read(file->descriptor, file->path, &footer, error));
    if (footer.footer_hash != file->footer.footer_hash)
        return FAIL(error, PC_ERR_SYSTEM, "%s was replaced while it opened; try again", file->path);
    return PC_OK;
}

static pc_status load_facts(table *file, pc_error *error)
{
    byte_cursor bytes;
    TRY(get_value(file, KEY_FACTS, &bytes, error));
    file->fact_count = cursor_left(&bytes) / sizeof(table_fact);
    file->facts = calloc(file->fact_count + 1, sizeof(table_fact));
    if (!file->facts)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < file->fact_count; i++) {
        cursor_read(&bytes, &file->facts[i], sizeof(table_fact));
        file->facts[i].name[TABLE_NAME_BYTES - 1] = '\0';
    }
    return PC_OK;
}

static pc_status load_notes(table *file, pc_error *error)
{
    static const char prefix[] = "note/";
    const size_t skipped = sizeof prefix - 1;
    MDB_cursor *cursor;
    if (mdb_cursor_open(file->transaction, file->database, &cursor) != 0)
        return FAIL_MEMORY(error);
    byte_buffer notes = {0};
    MDB_val key = {skipped, (void *)prefix}, value;
    for (int code = mdb_cursor_get(cursor, &key, &value, MDB_SET_RANGE);
         !code && key.mv_size >= skipped && memcmp(key.mv_data, prefix, skipped) == 0;
         code = mdb_cursor_get(cursor, &key, &value, MDB_NEXT)) {
        struct stored_note note = {.bytes = cursor_over(value.mv_data, value.mv_size)};
        memcpy(note.name, (const char *)key.mv_data + skipped,
               min_size(key.mv_size - skipped, sizeof note.name - 1));
        buffer_append(&notes, &note, sizeof note);
    }
    mdb_cursor_close(cursor);
    file->notes = (struct stored_note *)notes.data;
    file->note_count = notes.size / sizeof *file->notes;
    return notes.failed ? FAIL_MEMORY(error) : PC_OK;
}

static pc_status load_section(table *file, table_section *section, pc_error *error)
{
    const stored_section *stored = &section->stored;
    char key[KEY_BYTES];
    snprintf(key, sizeof key, KEY_DICTIONARY, stored->name);
    TRY(get_value(file, key, &section->dictionary_bytes, error));
    byte_cursor starts;
    snprintf(key, sizeof key, KEY_STARTS, stored->name);
    TRY(get_value(file, key, &starts, error));
    if (cursor_left(&starts) != stored->chunk_count * sizeof(uint32_t) ||
        (stored->block_count && !stored->chunk_count))
        return lacks(file, key, error);
    section->starts = starts.at;
    section->chunks = calloc((size_t)stored->chunk_count + 1, sizeof *section->chunks);
    if (!section->chunks)
        return FAIL_MEMORY(error);
    for (uint32_t i = 0; i < stored->chunk_count; i++) {
        snprintf(key, sizeof key, KEY_CHUNK, stored->name, i);
        TRY(get_value(file, key, &section->chunks[i], error));
    }
    return PC_OK;
}

static pc_status load_sections(table *file, pc_error *error)
{
    byte_cursor bytes;
    TRY(get_value(file, KEY_SECTIONS, &bytes, error));
    size_t count = cursor_left(&bytes) / sizeof(stored_section);
    file->sections = calloc(count + 1, sizeof *file->sections);
    if (!file->sections)
        return FAIL_MEMORY(error);
    while (file->section_count < count) {
        table_section *section = &file->sections[file->section_count++];
        section->file = file;
        cursor_read(&bytes, &section->stored, sizeof section->stored);
        section->stored.name[TABLE_NAME_BYTES - 1] = '\0';
        TRY(load_section(file, section, error));
    }
    return PC_OK;
}

static pc_status check_before_lmdb(table *file, pc_error *error)
{
    int descriptor;
    TRY(open_file(file->path, &descriptor, error));
    pc_status status = footer_read(descriptor, file->path, &file->footer, error);
    if (status == PC_OK)
        status = footer_check_skeleton(descriptor, file->path, &file->footer, error);
    close(descriptor);
    return status;
}

static pc_status load(table *file, pc_error *error)
{
    TRY(check_before_lmdb(file, error));
    file->identity = footer_identity(&file->footer);
    TRY(open_database(file, error));
    TRY(load_facts(file, error));
    TRY(load_notes(file, error));
    return load_sections(file, error);
}

pc_status table_open(const char *path, table **opened, pc_error *error)
{
    table *file = calloc(1, sizeof *file);
    if (!file)
        return FAIL_MEMORY(error);
    file->path = strdup(path);
    pc_status status = file->path ? load(file, error) : FAIL_MEMORY(error);
    if (status == PC_OK)
        *opened = file;
    else
        table_close(file);
    return status;
}

void table_close(table *file)
{
    if (!file)
        return;
    for (size_t i = 0; i < file->section_count; i++) {
        ZSTD_freeDDict(file->sections[i].dictionary);
        free(file->sections[i].chunks);
    }
    if (file->transaction)
        mdb_txn_abort(file->transaction);
    if (file->environment)
        mdb_env_close(file->environment);
    free(file->sections);
    free(file->notes);
    free(file->facts);
    free(file->path);
    free(file);
}

const char *table_path(const table *file)
{
    return file->path;
}

const table_identity *table_identity_of(const table *file)
{
    return &file->identity;
}

uint64_t table_bytes(const table *file)
{
    return file->footer.body_bytes + file->footer.span_count * sizeof(file_span) +
           sizeof file->footer;
}

uint64_t table_content_hash(const table *file)
{
    return file->footer.content_hash;
}

pc_status table_note(const table *file, const char *name, byte_cursor *bytes, pc_error *error)
{
    for (size_t i = 0; i < file->note_count; i++)
        if (strcmp(file->notes[i].name, name) == 0) {
            *bytes = file->notes[i].bytes;
            return PC_OK;
        }
    return lacks(file, name, error);
}

const table_fact *table_facts(const table *file, size_t *count)
{
    *count = file->fact_count;
    return file->facts;
}

pc_status table_section_named(const table *file, const char *name, const table_section **section,
                              pc_error *error)
{
    for (size_t i = 0; i < file->section_count; i++)
        if (strcmp(file->sections[i].stored.name, name) == 0) {
            *section = &file->sections[i];
            return PC_OK;
        }
    return lacks(file, name, error);
}

bool table_section_size(const table *file, size_t number, section_size *size)
{
    if (number >= file->section_count)
        return false;
    const stored_section *stored = &file->sections[number].stored;
    *size = (section_size){stored->name, stored->content_bytes, stored->stored_bytes};
    return true;
}
