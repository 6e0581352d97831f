#include <inttypes.h>
#include <strings.h>
#include <unistd.h>

#include "builder/builder.h"
#include "query/lookup/lookup.h"
#include "tools/cli/export/board_lists.h"
#include "tools/cli/export/table_rows.h"
#include "tools/cli/tables/named_table.h"
#include "tools/render/output.h"

static const char *output_path(const cli_request *request)
{
    return cli_value(request, "output") ? cli_value(request, "output") : "-";
}

static pc_status refuse_options(const cli_request *request, const char *const *names,
                                const char *what, pc_error *error)
{
    for (; *names; names++)
        if (cli_value(request, *names))
            return FAIL(error, PC_ERR_INPUT, "--%s does not apply to %s", *names, what);
    return PC_OK;
}

/* Says nothing where the export itself went to stdout. */
static void report(cli_request *request, uint64_t count, const char *things)
{
    json_t *result = cli_result(request);
    const char *path = output_path(request);
    if (output_is_stdout(path)) {
        json_object_clear(result);
        return;
    }
    json_object_set_new(result, "output", json_text(path));
    json_object_set_new(result, things, json_integer((json_int_t)count));
    if (cli_text(request))
        fprintf(cli_text(request), "wrote %" PRIu64 " %s to %s\n", count, things, path);
}

typedef struct {
    pc_session *session;
    bitboard root;
    board_list_writer *write;
    board_graph graph;
} list_export;

/* The boards are listed only once the output is open, so that a wrong path costs no wait. */
static pc_status write_list(void *context, FILE *out, pc_error *error)
{
    list_export *export = context;
    job *work = session_job(export->session);
    const mover *moves;
    const reach_table *reach;
    TRY(session_mover(export->session, BOARD_LIST_LINES, &moves, error));
    TRY(reach_table_rooted_at(export->session, export->root, BOARD_LIST_LINES, &reach, error));
    TRY(reach ? reach_table_graph(reach, moves, work, &export->graph, error)
              : graph_list(&export->graph, moves, export->root, work, error));
    if (!graph_board_count(&export->graph))
        return FAIL(error, PC_ERR_INPUT, "the field has no perfect clear, so no boards to export");
    return export->write(&export->graph, work, out, error);
}

static pc_status export_list(cli_request *request, board_list_writer *write, pc_error *error)
{
    if (cli_operand(request, 1))
        return FAIL(error, PC_ERR_INPUT,
                    "a list of boards comes from --rules and --field, not from '%s'",
                    cli_operand(request, 1));
    TRY(refuse_options(request, (const char *const[]){"bag", "held", "to-go", NULL},
                       "a list of boards", error));
    if (strcmp(output_path(request), "-") == 0 && isatty(STDOUT_FILENO))
        return FAIL(error, PC_ERR_INPUT, "this format is not text: name a file with -o");
    list_export export = {.write = write};
    pc_board root;
    TRY(cli_session(request, &export.session, error));
    TRY(cli_board(request, &root, error));
    if (root.lines != BOARD_LIST_LINES)
        return FAIL(error, PC_ERR_INPUT, "this format holds boards of 4 lines, not %d", root.lines);
    export.root = board_settle(board_cells(root));
    pc_status status = output_stream(output_path(request), write_list, &export, error);
    if (status == PC_OK)
        report(request, graph_board_count(&export.graph), "boards");
    graph_free(&export.graph);
    return status;
}

typedef struct {
    const char *kind;
    row_source *source;
    const char *unfiltered[4]; /* the options that mean nothing for it */
} row_kind;

static const row_kind row_kinds[] = {
    {"reach", reach_rows, {NULL}},
    {"chance", chance_rows, {NULL}},
    {"values", values_rows, {NULL}},
    {"see7", see7_rows, {"to-go"}},
    {"leftovers", leftovers_rows, {"to-go"}},
    {"openers", openers_rows, {"to-go"}},
    {"advice", advice_rows, {"to-go"}},
    {"dpc", dpc_rows, {"bag", "to-go"}},
    {"book", book_rows, {"bag", "held", "to-go"}},
    {"gadgets", gadgets_rows, {"bag", "held", "to-go"}},
};

/* NULL for a table that this release cannot read. */
static const row_kind *row_kind_of(const table *file)
{
    const table_identity *identity = table_identity_of(file);
    const table_kind *kind = table_kind_named(identity->kind);
    for (size_t i = 0; kind && kind->revision == identity->revision && i < COUNT_OF(row_kinds); i++)
        if (strcmp(row_kinds[i].kind, identity->kind) == 0)
            return &row_kinds[i];
    return NULL;
}

static pc_status read_filter(const cli_request *request, row_filter *filter, pc_error *error)
{
    pc_bag bag;
    pc_piece held;
    int64_t to_go = ANY;
    TRY(cli_bag(request, &bag, error));
    TRY(cli_held(request, &held, error));
    TRY(cli_integer(request, "to-go", 1, PC_MAX_TO_GO, &to_go, error));
    *filter = (row_filter){.bag = bag_or_fresh(bag), .held = held, .to_go = (int)to_go};
    if (!cli_value(request, "bag"))
        filter->bag = ANY;
    if (!cli_value(request, "held"))
        filter->held = ANY;
    return PC_OK;
}

static pc_status write_rows(void *context, FILE *out, pc_error *error)
{
    table_export *export = context;
    export->rows.out = out;
    TRY(row_kind_of(export->file)->source(export, error));
    return rows_flush(&export->rows, error);
}

static pc_status export_open_table(cli_request *request, table_export *export, byte_buffer *rules,
                                   pc_error *error)
{
    const char *path = table_path(export->file);
    const row_kind *kind = row_kind_of(export->file);
    if (!kind)
        return FAIL(error, PC_ERR_CORRUPT, "%s comes from another definition than this pcbase has",
                    path);
    if (paths_name_one_file(path, output_path(request)))
        return FAIL(error, PC_ERR_INPUT, "the output would replace the table %s", path);
    TRY(refuse_options(request, kind->unfiltered, kind->kind, error));
    TRY(read_filter(request, &export->filter, error));
    TRY(cli_session(request, &export->session, error));
    TRY(table_note_text(export->file, NOTE_RULES_NAME, rules, error));
    export->rules_name = buffer_text(rules);
    json_object_set_new(cli_result(request), "rules", json_text(export->rules_name));
    export->rows.work = session_job(export->session);
    TRY(output_stream(output_path(request), write_rows, export, error));
    if (!export->rows.count)
        fprintf(stderr, "pcbase: %s has no row with the --bag, --held or --to-go asked for\n",
                path);
    report(request, export->rows.count, "rows");
    return PC_OK;
}

static pc_status export_table(cli_request *request, bool as_json, pc_error *error)
{
    if (!cli_operand(request, 1))
        return FAIL(error, PC_ERR_INPUT, "name the table to export, such as reach, or its file");
    if (cli_operand(request, 2))
        return FAIL(error, PC_ERR_INPUT, "export takes one table; name the output with -o");
    TRY(refuse_options(request, (const char *const[]){"field", "lines", "page", NULL},
                       "a table's rows; cut the table with `pcbase slice` first", error));
    table *file;
    TRY(cli_open_named_table(request, cli_operand(request, 1), &file, error));
    table_export export = {.file = file, .rows.as_json = as_json};
    byte_buffer rules = {0};
    pc_status status = export_open_table(request, &export, &rules, error);
    buffer_free(&rules);
    rows_free(&export.rows);
    table_close(file);
    return status;
}

static pc_status run(cli_request *request, pc_error *error)
{
    const char *format = cli_operand(request, 0) ? cli_operand(request, 0) : "";
    if (strcasecmp(format, "hydra") == 0)
        return export_list(request, write_hydra_graph, error);
    if (strcasecmp(format, "tetra-tools") == 0)
        return export_list(request, write_tetra_tools_list, error);
    if (strcasecmp(format, "csv") == 0 || strcasecmp(format, "jsonl") == 0)
        return export_table(request, strcasecmp(format, "jsonl") == 0, error);
    return FAIL(error, PC_ERR_INPUT,
                "the format must be hydra, tetra-tools, csv or jsonl, not '%s'", format);
}

static const cli_option options[] = {
    {.name = "output",
     .argument = "FILE",
     .help = "where to write (default: stdout)",
     .letter = 'o'},
    {.name = "to-go", .argument = "N", .help = "only the rows of boards with N pieces to go"},
    {0},
};

const cli_verb export_verb = {
    .name = "export",
    .summary = "Write the boards for Hydra or tetra-tools, or a table as CSV or JSON Lines",
    .operands = "hydra|tetra-tools|csv|jsonl [TABLE]",
    .example = "pcbase export hydra --rules jstris -o graph.bin",
    .shared = CLI_RULES | CLI_LIMITS | CLI_FIELD | CLI_BAG | CLI_HELD,
    .options = options,
    .run = run,
};
