#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/statvfs.h>
#include <unistd.h>
#include <xxhash.h>

#include "schema/writer_inside.h"

/* LMDB reports any short write as EIO. One more write tells a quota or a size limit from a full
 * disk, though a disk that is nearly full may still take it. */
static int cause_of_short_write(MDB_env *environment)
{
    enum { PAST_ANY_BLOCK = 1 << 16, NEARLY_FULL = 64 << 20 };
    int file = -1;
    mdb_env_get_fd(environment, &file);
    off_t end = lseek(file, 0, SEEK_END);
    if (end < 0)
        return EIO;
    if (pwrite(file, "", 1, end + PAST_ANY_BLOCK) < 0)
        return errno;
    struct statvfs disk;
    return fstatvfs(file, &disk) == 0 && disk.f_bavail * disk.f_frsize < NEARLY_FULL ? ENOSPC : EIO;
}

static pc_status write_failed(const table_writer *writer, int code, pc_error *error)
{
    if (code == EIO)
        code = cause_of_short_write(writer->environment);
    pc_status status = code == ENOMEM ? PC_ERR_MEMORY : PC_ERR_SYSTEM;
    return FAIL(error, status, "cannot write %s: %s", writer->path, mdb_strerror(code));
}

/* The map grows with the file: readers inherit its size, and a huge one fails under ulimit -v. */
static int make_room(MDB_env *environment, size_t size)
{
    enum { STEP = 1 << 20 };
    MDB_envinfo about;
    MDB_stat pages;
    mdb_env_info(environment, &about);
    mdb_env_stat(environment, &pages);
    size_t needed = (about.me_last_pgno + 1) * pages.ms_psize + size;
    return mdb_env_set_mapsize(environment, (needed / STEP + 4) * STEP);
}

pc_status writer_put(table_writer *writer, const char *key, const void *bytes, size_t size,
                     pc_error *error)
{
    MDB_txn *transaction;
    int code = make_room(writer->environment, size);
    if (!code)
        code = mdb_txn_begin(writer->environment, NULL, 0, &transaction);
    if (code)
        return write_failed(writer, code, error);
    MDB_dbi database;
    MDB_val name = {strlen(key), (void *)key}, value = {size, size ? (void *)bytes : ""};
    code = mdb_dbi_open(transaction, NULL, 0, &database);
    if (!code)
        code = mdb_put(transaction, database, &name, &value, MDB_NOOVERWRITE);
    if (code)
        mdb_txn_abort(transaction);
    else
        code = mdb_txn_commit(transaction);
    return code ? write_failed(writer, code, error) : PC_OK;
}

pc_status writer_put_chunk(table_writer *writer, const char *key, const void *bytes, size_t size,
                           pc_error *error)
{
    TRY(writer_put(writer, key, bytes, size, error));
    MDB_stat pages;
    mdb_env_stat(writer->environment, &pages);
    if (!pages.ms_psize || size < pages.ms_psize)
        return PC_OK;
    MDB_txn *transaction;
    int code = mdb_txn_begin(writer->environment, NULL, MDB_RDONLY, &transaction);
    if (code)
        return write_failed(writer, code, error);
    MDB_dbi database;
    MDB_val name = {strlen(key), (void *)key}, value;
    code = mdb_dbi_open(transaction, NULL, 0, &database);
    if (!code)
        code = mdb_get(transaction, database, &name, &value);
    if (!code) {
        /* A large value has pages of its own, and a page starts with its number. */
        size_t header = (uintptr_t)value.mv_data % pages.ms_psize;
        uint64_t page = load_u64((const uint8_t *)value.mv_data - header);
        file_span span = {page * pages.ms_psize + header, size};
        buffer_append(&writer->spans, &span, sizeof span);
    }
    mdb_txn_abort(transaction);
    return code ? write_failed(writer, code, error) : PC_OK;
}

pc_status writer_check_name(const char *name, pc_error *error)
{
    if (strlen(name) >= TABLE_NAME_BYTES)
        return FAIL(error, PC_ERR_LIMIT, "the name '%s' is too long for a table", name);
    return PC_OK;
}

pc_status table_write_fact(table_writer *writer, const char *name, uint64_t value, pc_error *error)
{
    TRY(writer_check_name(name, error));
    table_fact fact = {.value = value};
    memcpy(fact.name, name, strlen(name) + 1);
    buffer_append(&writer->facts, &fact, sizeof fact);
    return PC_OK;
}

pc_status table_write_note(table_writer *writer, const char *name, const void *bytes, size_t size,
                           pc_error *error)
{
    TRY(writer_check_name(name, error));
    char key[KEY_BYTES];
    snprintf(key, sizeof key, KEY_NOTE, name);
    if (strcmp(name, NOTE_RULES_NAME) != 0)
        writer->content_hash += content_term(name, XXH3_64bits(bytes, size));
    return writer_put(writer, key, bytes, size, error);
}

static pc_status start_file(table_writer *writer, const char *path, const char *rules_name,
                            const char *rules_text, pc_error *error)
{
    char *partial_path;
    writer->path = strdup(path);
    if (!writer->path || asprintf(&partial_path, "%s" PARTIAL_SUFFIX, path) < 0)
        return FAIL_MEMORY(error);
    writer->partial_path = partial_path;
    unlink(partial_path);
    int code = mdb_env_create(&writer->environment);
    if (!code)
        code = mdb_env_open(writer->environment, partial_path,
                            MDB_NOSUBDIR | MDB_NOLOCK | MDB_NOSYNC, 0666);
    if (code)
        return write_failed(writer, code, error);
    TRY(table_write_note(writer, NOTE_RULES_NAME, rules_name, strlen(rules_name), error));
    return table_write_note(writer, NOTE_RULES, rules_text, strlen(rules_text), error);
}

pc_status table_writer_open(const char *path, const table_identity *identity,
                            const char *rules_name, const char *rules_text, job *work,
                            table_writer **opened, pc_error *error)
{
    table_writer *writer = calloc(1, sizeof *writer);
    if (!writer)
        return FAIL_MEMORY(error);
    *writer = (table_writer){
        .identity = *identity, .work = work, .content_hash = identity_hash(identity)};
    pc_status status = start_file(writer, path, rules_name, rules_text, error);
    if (status == PC_OK)
        *opened = writer;
    else
        table_writer_free(writer);
    return status;
}

/* Best effort: some file systems refuse, and the file itself is already safe. */
static void sync_folder_of(char *path)
{
    int folder = open(dirname(path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

pc_status table_writer_finish(table_writer *writer, pc_error *error)
{
    if (writer->facts.failed || writer->sections.failed || writer->spans.failed)
        return FAIL_MEMORY(error);
    TRY(writer_put(writer, KEY_FACTS, writer->facts.data, writer->facts.size, error));
    TRY(writer_put(writer, KEY_SECTIONS, writer->sections.data, writer->sections.size, error));
    int file;
    mdb_env_get_fd(writer->environment, &file);
    TRY(footer_append(file, writer->partial_path, &writer->identity, writer->content_hash,
                      (file_span *)writer->spans.data, writer->spans.size / sizeof(file_span),
                      writer->work, error));
    if (fsync(file) != 0 || rename(writer->partial_path, writer->path) != 0)
        return write_failed(writer, errno, error);
    sync_folder_of(writer->partial_path);
    free(writer->partial_path);
    writer->partial_path = NULL;
    return PC_OK;
}

void table_writer_free(table_writer *writer)
{
    if (!writer)
        return;
    if (writer->environment)
        mdb_env_close(writer->environment);
    if (writer->partial_path)
        unlink(writer->partial_path);
    buffer_free(&writer->facts);
    buffer_free(&writer->sections);
    buffer_free(&writer->spans);
    free(writer->partial_path);
    free(writer->path);
    free(writer);
}
