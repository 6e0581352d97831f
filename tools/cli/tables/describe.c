#include "tools/cli/tables/describe.h"

#include <inttypes.h>

#include "tools/cli/tables/named_table.h"

static json_t *root_json(bitboard root, int lines)
{
    char rows[PC_MAX_LINES * (PC_WIDTH + 1)], *at = rows;
    for (int y = lines - 1; y >= 0; y--) {
        for (int x = 0; x < PC_WIDTH; x++)
            *at++ = root & board_cell(x, y) ? 'X' : '_';
        *at++ = y ? '/' : '\0';
    }
    return json_string(root ? rows : "-");
}

pc_status table_describe(const table *file, json_t *description, pc_error *error)
{
    const table_identity *identity = table_identity_of(file);
    byte_buffer rules = {0};
    pc_status status = table_note_text(file, NOTE_RULES_NAME, &rules, error);
    json_object_set_new(description, "rules",
                        rules.size ? json_text(buffer_text(&rules)) : json_null());
    buffer_free(&rules);
    json_object_set_new(description, "path", json_text(table_path(file)));
    json_object_set_new(description, "kind", json_text(identity->kind));
    json_object_set_new(description, "lines", json_integer(identity->lines));
    json_object_set_new(description, "root", root_json(identity->root, identity->lines));
    json_object_set_new(description, "format", json_integer(TABLE_FORMAT));
    json_object_set_new(description, "revision", json_integer(identity->revision));
    size_t count;
    const table_fact *facts = table_facts(file, &count);
    for (size_t i = 0; i < count; i++)
        json_object_set_new(description, facts[i].name, json_integer((json_int_t)facts[i].value));
    json_object_set_new(description, "bytes", json_integer((json_int_t)table_bytes(file)));
    json_object_set_new(description, "definition",
                        json_sprintf("%016" PRIx64, identity_hash(identity)));
    json_object_set_new(description, "content_hash",
                        json_sprintf("%016" PRIx64, table_content_hash(file)));
    return status;
}

size_words size_in_words(uint64_t bytes)
{
    size_words words;
    if (bytes < 999500)
        snprintf(words.text, sizeof words.text, "%.0f kB", (double)bytes / 1e3);
    else
        snprintf(words.text, sizeof words.text, "%.1f MB", (double)bytes / 1e6);
    return words;
}

static void print_grouped(FILE *out, json_int_t number)
{
    if (number < 1000) {
        fprintf(out, "%lld", number);
        return;
    }
    print_grouped(out, number / 1000);
    fprintf(out, ",%03lld", number % 1000);
}

void description_print(FILE *out, const json_t *description)
{
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)description, key, value)
    {
        if (!json_is_string(value) && !json_is_integer(value))
            continue;
        fprintf(out, "%-22s ", key);
        if (json_is_string(value))
            fputs(json_string_value(value), out);
        else
            print_grouped(out, json_integer_value(value));
        fputc('\n', out);
    }
}
