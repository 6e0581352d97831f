/* Tables are checked in a staging folder inside the tables folder, and then renamed into place.
 * No path comes from the archive's headers: only the manifest's checked names are used. */
#include <errno.h>
#include <limits.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "builder/folders.h"
#include "builder/resources.h"
#include "tools/pack/pack.h"
#include "tools/pack/tar.h"

enum { MAX_TEXT_BYTES = 1 << 20 };

typedef struct {
    tar_stream tar;
    const char *folder;
    char staging[PATH_MAX - TABLE_FILE_NAME_BYTES];
    job *work;
    pack_manifest *contents;
} unpacking;

static pc_status unreadable(const unpacking *run, pc_error *error)
{
    const char *cause = run->tar.error_string(run->tar.archive);
    return FAIL(error, PC_ERR_CORRUPT, "it is cut short or damaged (%s)",
                cause ? cause : "at its end");
}

/* Moves to the next member, which must be the plain file `name`. */
static pc_status expect_member(const unpacking *run, const char *name, uint64_t *size,
                               pc_error *error)
{
    struct archive_entry *header;
    int code = run->tar.read_next_header(run->tar.archive, &header);
    if (code != ARCHIVE_OK && code != ARCHIVE_EOF)
        return unreadable(run, error);
    const char *found = code == ARCHIVE_OK ? run->tar.entry_pathname(header) : NULL;
    if (!found || strcmp(found, name) != 0 || run->tar.entry_filetype(header) != AE_IFREG ||
        run->tar.entry_hardlink(header))
        return FAIL(error, PC_ERR_CORRUPT, "the file %s is not where a pack has it", name);
    *size = (uint64_t)run->tar.entry_size(header);
    return PC_OK;
}

static pc_status read_text(const unpacking *run, const char *name, byte_buffer *text,
                           pc_error *error)
{
    uint64_t size = 0;
    TRY(expect_member(run, name, &size, error));
    if (!size || size > MAX_TEXT_BYTES)
        return FAIL(error, PC_ERR_CORRUPT, "its %s is empty or too large", name);
    if (!buffer_extend(text, size))
        return FAIL_MEMORY(error);
    return run->tar.read_data(run->tar.archive, text->data, size) == (la_ssize_t)size
               ? PC_OK
               : unreadable(run, error);
}

static pc_status read_contents(const unpacking *run, pc_error *error)
{
    byte_buffer manifest = {0}, sums = {0}, expected = {0};
    pc_status status = read_text(run, MANIFEST_NAME, &manifest, error);
    if (status == PC_OK)
        status = manifest_parse(&manifest, run->contents, error);
    if (status == PC_OK)
        status = read_text(run, SUMS_NAME, &sums, error);
    if (status == PC_OK) {
        sums_format(run->contents, &manifest, &expected);
        if (expected.size != sums.size || strcmp(buffer_text(&expected), buffer_text(&sums)) != 0)
            status = FAIL(error, PC_ERR_CORRUPT, "its manifest and its " SUMS_NAME " disagree");
    }
    buffer_free(&manifest);
    buffer_free(&sums);
    buffer_free(&expected);
    return status;
}

static void path_in(const char *folder, const packed_table *entry, char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%s/%s", folder, entry->name);
}

static pc_status check_place(const unpacking *run, packed_table *entry, bool replace,
                             pc_error *error)
{
    char path[PATH_MAX];
    path_in(run->folder, entry, path);
    struct stat about;
    if (lstat(path, &about) != 0)
        return PC_OK;
    if (S_ISDIR(about.st_mode))
        return FAIL(error, PC_ERR_INPUT, "%s is a folder", path);
    packed_table present;
    entry->already_there = packed_table_describe(path, run->work, &present, NULL) == PC_OK &&
                           strcmp(present.content_hash, entry->content_hash) == 0;
    TRY(job_check(run->work, error));
    if (!entry->already_there && !replace)
        return FAIL(error, PC_ERR_INPUT,
                    "%s is another table, or damaged: move it away, or replace it with --force",
                    path);
    return PC_OK;
}

static pc_status check_room(const unpacking *run, pc_error *error)
{
    double needed = 0, room = (double)disk_available(run->folder);
    for (size_t i = 0; i < run->contents->count; i++)
        needed += (double)run->contents->tables[i].bytes;
    if (needed > room)
        return FAIL(error, PC_ERR_SYSTEM, "it needs %.0f MB of disk in %s, which has %.0f MB",
                    needed / 1e6, run->folder, room / 1e6);
    return PC_OK;
}

static pc_status cannot_write(const char *path, pc_error *error)
{
    return FAIL(error, PC_ERR_SYSTEM, "cannot write %s: %s", path, strerror(errno));
}

static pc_status copy_member(const unpacking *run, const packed_table *entry, FILE *file,
                             const char *path, pc_error *error)
{
    struct sha256_ctx sum;
    sha256_init(&sum);
    uint8_t buffer[PACK_BUFFER_BYTES];
    for (uint64_t done = 0; done < entry->bytes;) {
        TRY(job_check(run->work, error));
        job_report(run->work, "unpack", done, entry->bytes);
        la_ssize_t got = run->tar.read_data(run->tar.archive, buffer, sizeof buffer);
        if (got <= 0)
            return unreadable(run, error);
        sha256_update(&sum, (size_t)got, buffer);
        if (!fwrite(buffer, (size_t)got, 1, file))
            return cannot_write(path, error);
        done += (uint64_t)got;
    }
    char sha256[SHA256_TEXT_BYTES];
    sha256_finish(&sum, sha256);
    if (strcmp(sha256, entry->sha256) != 0)
        return FAIL(error, PC_ERR_CORRUPT, "%s fails its SHA-256 sum", entry->name);
    return fflush(file) == 0 && fsync(fileno(file)) == 0 ? PC_OK : cannot_write(path, error);
}

static pc_status stage_table(const unpacking *run, const packed_table *entry, pc_error *error)
{
    uint64_t size = 0;
    TRY(expect_member(run, entry->name, &size, error));
    if (size != entry->bytes)
        return FAIL(error, PC_ERR_CORRUPT, "%s has not the size in the manifest", entry->name);
    char path[PATH_MAX];
    path_in(run->staging, entry, path);
    FILE *file = fopen(path, "wbxe");
    if (!file)
        return cannot_write(path, error);
    pc_status status = copy_member(run, entry, file, path, error);
    fclose(file);
    TRY(status);

    packed_table found;
    TRY(packed_table_describe(path, run->work, &found, error));
    if (strcmp(found.name, entry->name) != 0 || strcmp(found.kind, entry->kind) != 0 ||
        strcmp(found.rules, entry->rules) != 0 ||
        strcmp(found.content_hash, entry->content_hash) != 0)
        return FAIL(error, PC_ERR_CORRUPT, "%s is not the table that the manifest describes",
                    entry->name);
    return PC_OK;
}

static pc_status stage_and_install(const unpacking *run, bool replace, pc_error *error)
{
    packed_table *tables = run->contents->tables;
    size_t count = run->contents->count;
    for (size_t i = 0; i < count; i++)
        TRY(check_place(run, &tables[i], replace, error));
    TRY(check_room(run, error));
    for (size_t i = 0; i < count; i++)
        TRY(stage_table(run, &tables[i], error));
    struct archive_entry *header;
    if (run->tar.read_next_header(run->tar.archive, &header) != ARCHIVE_EOF)
        return FAIL(error, PC_ERR_CORRUPT, "it does not end after the tables of its manifest");

    for (size_t i = 0; i < count; i++) {
        char staged[PATH_MAX], path[PATH_MAX];
        path_in(run->staging, &tables[i], staged);
        path_in(run->folder, &tables[i], path);
        if (!tables[i].already_there && rename(staged, path) != 0)
            return cannot_write(path, error);
    }
    return PC_OK;
}

static pc_status unpack(unpacking *run, FILE *in, bool replace, pc_error *error)
{
    if (run->tar.read_support_format_tar(run->tar.archive) != ARCHIVE_OK ||
        run->tar.read_open_FILE(run->tar.archive, in) != ARCHIVE_OK)
        return FAIL(error, PC_ERR_CORRUPT,
                    "it is not a pack: a pack is a plain tar archive, not compressed");
    TRY(read_contents(run, error));
    if (snprintf(run->staging, sizeof run->staging, "%s/.unpacking", run->folder) >=
        (int)sizeof run->staging)
        return FAIL(error, PC_ERR_INPUT, "the tables folder's path is too long");
    int lock;
    TRY(folder_make(run->folder, error));
    TRY(folder_claim(run->staging, LOCK_EX, "unpacking into that folder", &lock, error));
    folder_empty(run->staging); /* of what a killed run left */
    pc_status status = stage_and_install(run, replace, error);
    folder_empty(run->staging);
    rmdir(run->staging);
    close(lock);
    return status;
}

pc_status pack_install(FILE *in, const char *folder, bool replace, job *work,
                       pack_manifest *contents, pc_error *error)
{
    unpacking run = {.folder = folder, .work = work, .contents = contents};
    TRY(tar_load(&run.tar, error));
    run.tar.archive = run.tar.read_new();
    if (!run.tar.archive)
        return FAIL_MEMORY(error);
    pc_status status = unpack(&run, in, replace, error);
    run.tar.read_free(run.tar.archive);
    return status;
}
