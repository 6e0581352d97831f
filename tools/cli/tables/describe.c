#include "tools/cli/tables/describe.h"

#include <inttypes.h>

#include "builder/builder.h"
#include "builder/spec.h"
#include "game/notation/kick_file.h"

static bool names_a_file(const char *operand)
{
    const char *suffix = strrchr(operand, '.');
    return strpbrk(operand, "./") && !(suffix && strcasecmp(suffix, SPEC_SUFFIX) == 0);
}

static pc_status find_by_spec(cli_request *request, const char *name, const table **file,
                              pc_error *error)
{
    pc_session *session;
    TRY(cli_session(request, &session, error));
    table_spec spec;
    table_identity identity;
    pc_status status = spec_load(name, &spec, error);
    if (status == PC_OK)
        status = spec_identity(&spec, session_rules(session), &identity, error);
    spec_free(&spec);
    TRY(status);
    TRY(base_table(session_base(session), &identity, file, error));
    if (!*file)
        return FAIL(error, PC_ERR_NO_TABLE,
                    "%s has no %s table for these rules: run 'pcbase build %s --rules %s'",
                    base_folder(session_base(session)), name, name, cli_rules_argument(request));
    return PC_OK;
}

const char *cli_rules_argument(const cli_request *request)
{
    const char *rules = cli_value(request, "rules");
    return rules ? rules : "tetrio";
}

pc_status cli_open_table(cli_request *request, table **file, pc_error *error)
{
    const char *operand = cli_operand(request, 0);
    if (!operand || cli_operand(request, 1))
        return FAIL(error, PC_ERR_INPUT, "name one table, such as 'reach', or give its path");
    return cli_open_named_table(request, operand, file, error);
}

pc_status cli_open_named_table(cli_request *request, const char *operand, table **file,
                               pc_error *error)
{
    if (names_a_file(operand))
        return table_open(operand, file, error);
    const table *found;
    TRY(find_by_spec(request, operand, &found, error));
    return table_open(table_path(found), file, error);
}

pc_status table_note_text(const table *file, const char *name, byte_buffer *text, pc_error *error)
{
    byte_cursor note;
    TRY(table_note(file, name, &note, error));
    buffer_append(text, note.at, cursor_left(&note));
    buffer_text(text);
    return text->failed ? FAIL_MEMORY(error) : PC_OK;
}

pc_status table_rules(const table *file, rule_set *rules, pc_error *error)
{
    if (!table_identity_of(file)->rules_hash)
        return rules_load(NULL, rules, error);
    byte_buffer text = {0}, name = {0};
    pc_status status = table_note_text(file, NOTE_RULES, &text, error);
    if (status == PC_OK)
        status = kick_file_parse(buffer_text(&text), rules, error);
    if (status == PC_OK)
        status = table_note_text(file, NOTE_RULES_NAME, &name, error);
    snprintf(rules->name, sizeof rules->name, "%s", buffer_text(&name));
    buffer_free(&text);
    buffer_free(&name);
    if (status == PC_OK && strchr(rules->name, '/')) /* it goes into file names */
        return FAIL(error, PC_ERR_CORRUPT, "%s has no sound name for its rules", table_path(file));
    return status;
}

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
