#include "builder/spec.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "builder/builder.h"
#include "game/notation/field/field_text.h"
#include "game/shipped.h"
#include "game/support/text_file.h"
#include "game/support/whole_number.h"

#define KEY_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
#define BLANKS " \t"

enum { MAX_SPEC_BYTES = 1 << 20, MAX_ENTRIES = SPEC_MAX_SETTINGS + 3 };

typedef struct {
    const char *key, *value;
    int line;
} entry;

typedef struct {
    entry entries[MAX_ENTRIES];
    size_t count;
    const char *title_word; /* the first word of a first line that is no entry, or "" */
    int faulty_line;
} spec_text;

const table_kind *table_kind_named(const char *name)
{
    for (const table_kind *const *kind = table_kinds; *kind; kind++)
        if (strcasecmp((*kind)->name, name) == 0)
            return *kind;
    return NULL;
}

static const entry *entry_for(spec_text *text, const char *key)
{
    for (size_t i = 0; i < text->count; i++)
        if (strcasecmp(text->entries[i].key, key) == 0) {
            text->faulty_line = text->entries[i].line;
            return &text->entries[i];
        }
    return NULL;
}

static bool is_common_key(const char *key)
{
    return !strcasecmp(key, "kind") || !strcasecmp(key, "root") || !strcasecmp(key, "lines");
}

static pc_status not_an_entry(pc_error *error)
{
    return FAIL(error, PC_ERR_INPUT, "expected 'key = value'");
}

static pc_status split_line(char *line, spec_text *text, pc_error *error)
{
    if (!*line || *line == '#')
        return PC_OK;
    char *key_end = line + strspn(line, KEY_LETTERS),
         *separator = key_end + strspn(key_end, BLANKS);
    bool is_entry = key_end > line && (*separator == '=' || *separator == ':');
    *key_end = '\0';
    if (!is_entry && text->faulty_line > 1)
        return not_an_entry(error);
    if (!is_entry) {
        text->title_word = line;
        return is_common_key(line) ? not_an_entry(error) : PC_OK;
    }
    int number = text->faulty_line;
    const entry *earlier = entry_for(text, line);
    text->faulty_line = number;
    if (earlier)
        return FAIL(error, PC_ERR_INPUT, "'%.40s' is already set on line %d", line, earlier->line);
    if (text->count == MAX_ENTRIES)
        return FAIL(error, PC_ERR_INPUT, "a spec has at most %d keys", MAX_ENTRIES);
    text->entries[text->count++] =
        (entry){line, separator + 1 + strspn(separator + 1, BLANKS), number};
    return PC_OK;
}

static pc_status read_kind(spec_text *text, table_spec *spec, pc_error *error)
{
    text->faulty_line = 0;
    const entry *kind = entry_for(text, "kind");
    spec->kind = kind ? table_kind_named(kind->value) : NULL;
    if (spec->kind)
        return PC_OK;
    byte_buffer names = {0};
    for (const table_kind *const *known = table_kinds; *known; known++)
        buffer_printf(&names, "%s%s", names.size ? ", " : "", (*known)->name);
    error_set(error, PC_ERR_INPUT, "'kind' must be one of %s, not '%.40s'", buffer_text(&names),
              kind ? kind->value : "");
    buffer_free(&names);
    return PC_ERR_INPUT;
}

static pc_status read_root(spec_text *text, table_spec *spec, pc_error *error)
{
    const entry *height = entry_for(text, "lines");
    int64_t lines = 0;
    if (height && (!whole_number_parse(height->value, &lines) || lines < 1 || lines > PC_MAX_LINES))
        return FAIL(error, PC_ERR_INPUT, "'lines' must be a number from 1 to %d, not '%.40s'",
                    PC_MAX_LINES, height->value);
    const entry *root = entry_for(text, "root");
    const char *given = root ? root->value : "";
    byte_buffer argument = {0};
    if (spec->folder && *given != '/' && field_is_path(given))
        buffer_printf(&argument, "%s/", spec->folder);
    buffer_printf(&argument, "%s", given);
    parsed_field field;
    pc_status status =
        argument.failed ? FAIL_MEMORY(error) : field_load(buffer_text(&argument), 0, &field, error);
    buffer_free(&argument);
    TRY(status);
    pc_board board;
    TRY(field_board(&field, (int)lines, &board, error));
    spec->lines = board.lines;
    return board_accept(board, &spec->root, error);
}

static pc_status read_settings(spec_text *text, table_spec *spec, pc_error *error)
{
    const char *const *keys = spec->kind->settings;
    for (const entry *given = text->entries; given < text->entries + text->count; given++) {
        if (is_common_key(given->key))
            continue;
        text->faulty_line = given->line;
        size_t place = 0;
        while (keys && keys[place] && strcasecmp(keys[place], given->key) != 0)
            place++;
        if (!keys || !keys[place])
            return FAIL(error, PC_ERR_INPUT, "a %s spec has no key '%.40s'", spec->kind->name,
                        given->key);
        spec->settings[place] = strdup(given->value);
        if (!spec->settings[place])
            return FAIL_MEMORY(error);
    }
    /* A setting that lacks its '=' must not pass for a title. */
    text->faulty_line = 1;
    for (size_t place = 0; keys && keys[place]; place++)
        if (!spec->settings[place] && strcasecmp(keys[place], text->title_word) == 0)
            return not_an_entry(error);
    return PC_OK;
}

static pc_status read_entries(char *rest, spec_text *text, table_spec *spec, pc_error *error)
{
    for (text->faulty_line = 1; rest; text->faulty_line++)
        TRY(split_line(text_trim(strsep(&rest, "\n")), text, error));
    TRY(read_kind(text, spec, error));
    TRY(read_root(text, spec, error));
    return read_settings(text, spec, error);
}

static pc_status parse(byte_buffer *contents, const char *path, table_spec *spec, pc_error *error)
{
    buffer_text(contents);
    if (contents->failed)
        return FAIL_MEMORY(error);
    spec_text text = {.title_word = ""};
    pc_status status = read_entries((char *)contents->data, &text, spec, error);
    if (status != PC_OK && text.faulty_line)
        error_prefix(error, "line %d", text.faulty_line);
    if (status != PC_OK)
        error_prefix(error, "%s", path);
    return status;
}

/* The name goes into file names, so it keeps only plain characters. */
static void name_after_path(const char *path, char name[TABLE_NAME_BYTES])
{
    const char *slash = strrchr(path, '/'), *stem = slash ? slash + 1 : path;
    snprintf(name, TABLE_NAME_BYTES, "%.*s", (int)strcspn(stem, "."), stem);
    for (; *name; name++)
        if (!strchr(KEY_LETTERS, *name))
            *name = '_';
}

static const shipped_file *shipped_spec(size_t number)
{
    for (const shipped_file *file = shipped_files; file->path; file++) {
        const char *suffix = strrchr(file->path, '.');
        if (suffix && strcmp(suffix, SPEC_SUFFIX) == 0 && number-- == 0)
            return file;
    }
    return NULL;
}

bool shipped_spec_name(size_t number, char name[TABLE_NAME_BYTES])
{
    const shipped_file *file = shipped_spec(number);
    if (file)
        name_after_path(file->path, name);
    return file != NULL;
}

static pc_status load_own(const char *path, byte_buffer *text, table_spec *spec, pc_error *error)
{
    TRY(text_file_read(path, MAX_SPEC_BYTES, text, error));
    const char *slash = strrchr(path, '/');
    spec->folder = slash ? strndup(path, max_size((size_t)(slash - path), 1)) : strdup(".");
    if (!spec->folder)
        return FAIL_MEMORY(error);
    name_after_path(path, spec->name);
    /* Only a shipped spec may take a kind's plain file name. */
    if (!*spec->name || table_kind_named(spec->name))
        snprintf(spec->name, sizeof spec->name, "own");
    return parse(text, path, spec, error);
}

static pc_status load(const char *wanted, byte_buffer *text, table_spec *spec, pc_error *error)
{
    for (size_t i = 0; shipped_spec_name(i, spec->name); i++)
        if (strcasecmp(spec->name, wanted) == 0) {
            buffer_printf(text, "%s", shipped_spec(i)->text);
            return parse(text, shipped_spec(i)->path, spec, error);
        }
    if (strpbrk(wanted, "./") || access(wanted, F_OK) == 0)
        return load_own(wanted, text, spec, error);
    for (size_t i = 0; shipped_spec_name(i, spec->name); i++)
        buffer_printf(text, "%s, ", spec->name);
    return FAIL(error, PC_ERR_INPUT, "unknown table '%.60s': use %sor the path of a spec file",
                wanted, buffer_text(text));
}

pc_status spec_load(const char *name_or_path, table_spec *spec, pc_error *error)
{
    *spec = (table_spec){0};
    byte_buffer text = {0};
    pc_status status = load(name_or_path, &text, spec, error);
    buffer_free(&text);
    return status;
}

void spec_free(table_spec *spec)
{
    free(spec->folder);
    for (int i = 0; i < SPEC_MAX_SETTINGS; i++)
        free(spec->settings[i]);
    *spec = (table_spec){0};
}
