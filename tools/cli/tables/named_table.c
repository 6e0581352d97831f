#include "tools/cli/tables/named_table.h"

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
    return rules ? rules : shipped_rules[0];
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
