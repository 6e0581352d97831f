#include "query/session.h"
#include "tools/cli/tables/describe.h"
#include "tools/cli/tables/named_table.h"

static json_t *sections_json(const table *file)
{
    json_t *sections = json_array();
    section_size size;
    for (size_t i = 0; table_section_size(file, i, &size); i++)
        json_array_append_new(sections, json_pack("{so sI sI}", "name", json_text(size.name),
                                                  "content_bytes", (json_int_t)size.content_bytes,
                                                  "stored_bytes", (json_int_t)size.stored_bytes));
    return sections;
}

/* A file that cannot be opened is still listed, with the cause. */
static void print_listed(FILE *out, const char *path)
{
    table *file;
    pc_error error;
    if (table_open(path, &file, &error) != PC_OK) {
        fprintf(out, "%10s  %s\n", "unusable", error.message);
        return;
    }
    json_t *about = json_object();
    table_describe(file, about, NULL);
    const char *root = json_string_value(json_object_get(about, "root"));
    bool rooted = root && strcmp(root, "-") != 0;
    fprintf(out, "%10s  %s%s%s\n", size_in_words(table_bytes(file)).text, path,
            rooted ? "  from " : "", rooted ? root : "");
    json_decref(about);
    table_close(file);
}

static pc_status list_tables(cli_request *request, pc_error *error)
{
    pc_session *session;
    TRY(cli_session(request, &session, error));
    pc_base *base = session_base(session);
    json_t *paths = json_array();
    json_object_clear(cli_result(request));
    json_object_set_new(cli_result(request), "folder", json_text(base_folder(base)));
    json_object_set_new(cli_result(request), "tables", paths);
    FILE *out = cli_text(request);
    for (size_t i = 0; base_table_path(base, i); i++) {
        json_array_append_new(paths, json_text(base_table_path(base, i)));
        if (out)
            print_listed(out, base_table_path(base, i));
    }
    if (out && !base_table_path(base, 0))
        fprintf(out, "%s has no tables: run 'pcbase build reach'\n", base_folder(base));
    return PC_OK;
}

static pc_status run(cli_request *request, pc_error *error)
{
    if (!cli_operand(request, 0))
        return list_tables(request, error);
    table *file;
    TRY(cli_open_table(request, &file, error));
    json_t *result = cli_result(request);
    pc_status status = table_describe(file, result, error);
    json_object_set_new(result, "sections", sections_json(file));
    if (status == PC_OK && cli_text(request))
        description_print(cli_text(request), result);
    table_close(file);
    return status;
}

const cli_verb info_verb = {
    .name = "info",
    .summary = "Describe a table, or list the tables",
    .operands = "[NAME|PATH]",
    .example = "pcbase info reach --rules jstris",
    .shared = CLI_RULES,
    .run = run,
};
