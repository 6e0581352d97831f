#include "tools/cli/tables/named_table.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "builder/builder.h"
#include "builder/spec.h"
#include "game/notation/kick_file.h"

static bool names_a_file(const char *operand)
{
    const char *suffix = strrchr(operand, '.');
    return strpbrk(operand, "./") && !(suffix && strcasecmp(suffix, SPEC_SUFFIX) == 0);
}

static bool names_a_folder(const char *operand)
{
    struct stat about;
    return !table_kind_named(operand) && stat(operand, &about) == 0 && S_ISDIR(about.st_mode);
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
    if (*file)
        return PC_OK;
    const char *folder = base_folder(session_base(session));
    table_list rooted = {0};
    if (table_kind_named(name))
        TRY(base_tables_like(session_base(session), &identity, &rooted, error));
    return FAIL(error, PC_ERR_NO_TABLE,
                "%s has no %s%s table for these rules: run 'pcbase build %s --rules %s'%s%s",
                folder, rooted.count ? "full " : "", name, name, cli_rules_argument(request),
                rooted.count ? ", or name a rooted one by its path: " : "",
                rooted.count ? table_path(rooted.files[0]) : "");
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
    if (names_a_folder(operand))
        return FAIL(error, PC_ERR_INPUT,
                    "%s is a folder: give it as --tables, or name a file in it", operand);
    if (names_a_file(operand))
        return access(operand, F_OK) == 0
                   ? table_open(operand, file, error)
                   : FAIL(error, PC_ERR_INPUT, "cannot read %s: %s", operand, strerror(errno));
    const table *found;
    TRY(find_by_spec(request, operand, &found, error));
    return table_open(table_path(found), file, error);
}

static pc_status add_table(cli_request *request, const char *operand, named_tables *named,
                           pc_error *error)
{
    if (named->count == MAX_NAMED_TABLES)
        return FAIL(error, PC_ERR_LIMIT, "one command takes at most %d tables", MAX_NAMED_TABLES);
    TRY(cli_open_named_table(request, operand, &named->files[named->count], error));
    named->count++;
    return PC_OK;
}

static pc_status add_folder(cli_request *request, const char *folder, named_tables *named,
                            pc_error *error)
{
    pc_base *base;
    TRY(pc_base_open(NULL, folder, &base, error));
    pc_status status =
        base_table_path(base, 0) ? PC_OK : FAIL(error, PC_ERR_INPUT, "%s has no tables", folder);
    for (size_t i = 0; status == PC_OK && base_table_path(base, i); i++)
        status = add_table(request, base_table_path(base, i), named, error);
    pc_base_close(base);
    named->from_folder = true;
    return status;
}

pc_status cli_open_tables(cli_request *request, named_tables *named, pc_error *error)
{
    const char *operand;
    for (size_t i = 0; (operand = cli_operand(request, i)); i++)
        TRY((names_a_folder(operand) ? add_folder : add_table)(request, operand, named, error));
    return named->count ? PC_OK
                        : FAIL(error, PC_ERR_INPUT,
                               "name a table, such as 'reach', its path, or a folder of tables");
}

void named_tables_close(named_tables *named)
{
    while (named->count)
        table_close(named->files[--named->count]);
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
