#include "tools/pack/manifest.h"

#include <inttypes.h>
#include <nettle/base16.h>

#include "builder/known_hashes.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-"

/* Such a name cannot lead out of a folder, and needs no quoting. */
static bool is_plain_name(const char *name)
{
    size_t length = strlen(name), suffix = strlen(TABLE_SUFFIX);
    return length > suffix && length < TABLE_FILE_NAME_BYTES && *name != '.' &&
           strspn(name, NAME_CHARACTERS) == length &&
           strcmp(name + length - suffix, TABLE_SUFFIX) == 0;
}

/* Under its name, a table must pass neither for another kind nor, if rooted, for a full one. */
static bool name_suits(const char *name, const table_identity *identity, const char *rules)
{
    char prefix[TABLE_FILE_NAME_BYTES];
    table_name_prefix(identity, rules, prefix);
    size_t length = strlen(prefix);
    return is_plain_name(name) && strncmp(name, prefix, length) == 0 &&
           (identity_is_full(identity) || strcmp(name + length - 1, TABLE_SUFFIX) != 0);
}

static pc_status describe(const table *file, job *work, packed_table *entry, pc_error *error)
{
    const table_identity *identity = table_identity_of(file);
    byte_cursor rules;
    bool known;
    TRY(table_verify(file, work, error));
    TRY(known_hash_check(file, &known, error));
    TRY(table_note(file, NOTE_RULES_NAME, &rules, error));
    *entry = (packed_table){.bytes = table_bytes(file)};
    cursor_read(&rules, entry->rules, min_size(cursor_left(&rules), sizeof entry->rules - 1));
    snprintf(entry->kind, sizeof entry->kind, "%s", identity->kind);
    snprintf(entry->content_hash, sizeof entry->content_hash, "%016" PRIx64,
             table_content_hash(file));
    const char *name = basename(table_path(file));
    if (name_suits(name, identity, entry->rules))
        snprintf(entry->name, sizeof entry->name, "%s", name);
    else
        table_file_name(identity, entry->rules, identity->kind, entry->name);
    if (!is_plain_name(entry->name))
        return FAIL(error, PC_ERR_CORRUPT, "%s has no sound kind or rule set", table_path(file));
    return PC_OK;
}

pc_status packed_table_describe(const char *path, job *work, packed_table *entry, pc_error *error)
{
    table *file;
    TRY(table_open(path, &file, error));
    pc_status status = describe(file, work, entry, error);
    table_close(file);
    return status;
}

#define ENTRY_FORMAT "{ss ss ss sI ss ss}"

json_t *packed_table_json(const packed_table *entry)
{
    return json_pack(ENTRY_FORMAT, "name", entry->name, "kind", entry->kind, "rules", entry->rules,
                     "bytes", (json_int_t)entry->bytes, "content_hash", entry->content_hash,
                     "sha256", entry->sha256);
}

const packed_table *manifest_find(const pack_manifest *contents, const char *name)
{
    for (size_t i = 0; i < contents->count; i++)
        if (strcmp(contents->tables[i].name, name) == 0)
            return &contents->tables[i];
    return NULL;
}

void manifest_format(const pack_manifest *contents, byte_buffer *text)
{
    json_t *tables = json_array();
    for (size_t i = 0; i < contents->count; i++)
        json_array_append_new(tables, packed_table_json(&contents->tables[i]));
    json_t *manifest = json_pack("{si so}", "pcbase_pack", PACK_FORMAT, "tables", tables);
    char *dumped = json_dumps(manifest, JSON_INDENT(2));
    if (dumped)
        buffer_printf(text, "%s\n", dumped);
    else
        text->failed = true;
    free(dumped);
    json_decref(manifest);
}

static bool copy_text(char *field, size_t size, const char *text)
{
    return snprintf(field, size, "%s", text) < (int)size;
}

static pc_status add_entry(pack_manifest *contents, json_t *item, pc_error *error)
{
    packed_table *entry = &contents->tables[contents->count];
    *entry = (packed_table){0};
    const char *name, *kind, *rules, *content_hash, *sha256;
    json_int_t bytes;
    if (json_unpack(item, ENTRY_FORMAT, "name", &name, "kind", &kind, "rules", &rules, "bytes",
                    &bytes, "content_hash", &content_hash, "sha256", &sha256) != 0 ||
        bytes < 0 || !copy_text(entry->kind, sizeof entry->kind, kind) ||
        !copy_text(entry->rules, sizeof entry->rules, rules) ||
        !copy_text(entry->content_hash, sizeof entry->content_hash, content_hash) ||
        !copy_text(entry->sha256, sizeof entry->sha256, sha256))
        return FAIL(error, PC_ERR_CORRUPT, "entry %zu of its manifest is malformed",
                    contents->count + 1);
    if (!is_plain_name(name) || manifest_find(contents, name))
        return FAIL(error, PC_ERR_CORRUPT,
                    "entry %zu of its manifest has a repeated name, or one that is no table's",
                    contents->count + 1);
    copy_text(entry->name, sizeof entry->name, name);
    entry->bytes = (uint64_t)bytes;
    contents->count++;
    return PC_OK;
}

static pc_status read_manifest(json_t *manifest, pack_manifest *contents, pc_error *error)
{
    json_int_t format = json_integer_value(json_object_get(manifest, "pcbase_pack"));
    json_t *tables = json_object_get(manifest, "tables");
    if (format > PACK_FORMAT)
        return FAIL(error, PC_ERR_CORRUPT, "it has format %lld, which needs a newer pcbase",
                    format);
    if (format < 1 || !json_array_size(tables) || json_array_size(tables) > PACK_MAX_TABLES)
        return FAIL(error, PC_ERR_CORRUPT, "its manifest is malformed");
    for (contents->count = 0; contents->count < json_array_size(tables);)
        TRY(add_entry(contents, json_array_get(tables, contents->count), error));
    return PC_OK;
}

pc_status manifest_parse(const byte_buffer *text, pack_manifest *contents, pc_error *error)
{
    json_t *manifest =
        json_loadb((const char *)text->data, text->size, JSON_REJECT_DUPLICATES, NULL);
    pc_status status = read_manifest(manifest, contents, error);
    json_decref(manifest);
    return status;
}

void sums_format(const pack_manifest *contents, const byte_buffer *manifest_text, byte_buffer *text)
{
    struct sha256_ctx sum;
    char manifest_sum[SHA256_TEXT_BYTES];
    sha256_init(&sum);
    sha256_update(&sum, manifest_text->size, manifest_text->data);
    sha256_finish(&sum, manifest_sum);
    buffer_printf(text, "%s  " MANIFEST_NAME "\n", manifest_sum);
    for (size_t i = 0; i < contents->count; i++)
        buffer_printf(text, "%s  %s\n", contents->tables[i].sha256, contents->tables[i].name);
}

void sha256_finish(struct sha256_ctx *sum, char text[SHA256_TEXT_BYTES])
{
    uint8_t digest[SHA256_DIGEST_SIZE];
    sha256_digest(sum, sizeof digest, digest);
    base16_encode_update(text, sizeof digest, digest);
    text[SHA256_TEXT_BYTES - 1] = '\0';
}
