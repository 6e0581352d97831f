#include "tools/pack/pack.h"

#include <errno.h>

#include "tools/pack/tar.h"

static pc_status cannot_write(const tar_stream *tar, pc_error *error)
{
    return FAIL(error, PC_ERR_SYSTEM, "cannot write the pack: %s", tar->error_string(tar->archive));
}

/* Sums a table's file, and copies it into `tar` unless that is NULL. */
static pc_status read_table(const packed_table *entry, const tar_stream *tar, job *work,
                            char sha256[SHA256_TEXT_BYTES], pc_error *error)
{
    FILE *file = fopen(entry->source, "rbe");
    struct sha256_ctx sum;
    sha256_init(&sum);
    uint8_t buffer[PACK_BUFFER_BYTES];
    pc_status status = PC_OK;
    for (size_t done = 0, got;
         file && status == PC_OK && (got = fread(buffer, 1, sizeof buffer, file)); done += got) {
        job_report(work, tar ? "pack" : "sum", done, entry->bytes);
        sha256_update(&sum, got, buffer);
        status = tar && tar->write_data(tar->archive, buffer, got) < 0 ? cannot_write(tar, error)
                                                                       : job_check(work, error);
    }
    if (!file || ferror(file))
        status = FAIL(error, PC_ERR_SYSTEM, "cannot read %s: %s", entry->source, strerror(errno));
    if (file)
        fclose(file);
    sha256_finish(&sum, sha256);
    return status;
}

pc_status pack_add(pack_manifest *contents, const char *path, job *work, pc_error *error)
{
    packed_table entry;
    TRY(packed_table_describe(path, work, &entry, error));
    const packed_table *earlier = manifest_find(contents, entry.name);
    if (earlier && strcmp(earlier->content_hash, entry.content_hash) == 0)
        return PC_OK;
    if (earlier)
        return FAIL(error, PC_ERR_INPUT, "%s and %s differ, but would both be installed as %s",
                    earlier->source, path, entry.name);
    if (contents->count == PACK_MAX_TABLES)
        return FAIL(error, PC_ERR_LIMIT, "a pack holds at most %d tables", PACK_MAX_TABLES);
    entry.source = path;
    TRY(read_table(&entry, NULL, work, entry.sha256, error));
    contents->tables[contents->count++] = entry;
    return PC_OK;
}

/* With no time and no owner, the same files always give the same pack. */
static pc_status put_header(const tar_stream *tar, const char *name, uint64_t size, pc_error *error)
{
    struct archive_entry *header = tar->entry_new();
    if (!header)
        return FAIL_MEMORY(error);
    tar->entry_set_pathname(header, name);
    tar->entry_set_mode(header, AE_IFREG | 0644);
    tar->entry_set_size(header, (la_int64_t)size);
    int code = tar->write_header(tar->archive, header);
    tar->entry_free(header);
    return code == ARCHIVE_OK ? PC_OK : cannot_write(tar, error);
}

static pc_status put_text(const tar_stream *tar, const char *name, const byte_buffer *text,
                          pc_error *error)
{
    if (text->failed)
        return FAIL_MEMORY(error);
    TRY(put_header(tar, name, text->size, error));
    return tar->write_data(tar->archive, text->data, text->size) < 0 ? cannot_write(tar, error)
                                                                     : PC_OK;
}

static pc_status put_manifest(const tar_stream *tar, const pack_manifest *contents, pc_error *error)
{
    byte_buffer manifest = {0}, sums = {0};
    manifest_format(contents, &manifest);
    pc_status status = put_text(tar, MANIFEST_NAME, &manifest, error);
    if (status == PC_OK) {
        sums_format(contents, &manifest, &sums);
        status = put_text(tar, SUMS_NAME, &sums, error);
    }
    buffer_free(&manifest);
    buffer_free(&sums);
    return status;
}

static pc_status put_all(const tar_stream *tar, const pack_manifest *contents, FILE *out, job *work,
                         pc_error *error)
{
    if (tar->write_set_format_pax_restricted(tar->archive) != ARCHIVE_OK ||
        tar->write_open_FILE(tar->archive, out) != ARCHIVE_OK)
        return cannot_write(tar, error);
    TRY(put_manifest(tar, contents, error));
    for (size_t i = 0; i < contents->count; i++) {
        const packed_table *entry = &contents->tables[i];
        char sha256[SHA256_TEXT_BYTES];
        TRY(put_header(tar, entry->name, entry->bytes, error));
        TRY(read_table(entry, tar, work, sha256, error));
        if (strcmp(sha256, entry->sha256) != 0)
            return FAIL(error, PC_ERR_SYSTEM, "%s changed while it was packed", entry->source);
    }
    return tar->write_close(tar->archive) == ARCHIVE_OK ? PC_OK : cannot_write(tar, error);
}

pc_status pack_write(const pack_manifest *contents, FILE *out, job *work, pc_error *error)
{
    tar_stream tar;
    TRY(tar_load(&tar, error));
    tar.archive = tar.write_new();
    if (!tar.archive)
        return FAIL_MEMORY(error);
    pc_status status = put_all(&tar, contents, out, work, error);
    tar.write_free(tar.archive);
    return status;
}
