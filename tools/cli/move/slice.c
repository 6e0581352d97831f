/* pcbase slice: the part of a table that lies below a board. */
#include "builder/builder.h"
#include "game/notation/field/field_text.h"
#include "game/notation/field/fumen.h"
#include "tools/cli/tables/build_log.h"
#include "tools/cli/tables/named_table.h"

static pc_status open_source(const table *file, layered_table *source, pc_error *error)
{
    const table_identity *identity = table_identity_of(file);
    if (strcmp(identity->kind, REACH_KIND) != 0 && strcmp(identity->kind, CHANCE_KIND) != 0)
        return FAIL(error, PC_ERR_INPUT,
                    "only reach and chance tables can be sliced, and this is %s", identity->kind);
    if (identity->revision != table_kind_named(identity->kind)->revision)
        return FAIL(error, PC_ERR_INPUT, "%s comes from another definition: build it again",
                    table_path(file));
    return layered_table_open(file, source, error);
}

/* The source's height counts, whatever the field's own would be. */
static pc_status read_root(cli_request *request, const layered_table *source, bitboard *root,
                           pc_error *error)
{
    int64_t page = 0, lines = source->lines;
    TRY(cli_integer(request, "page", 1, FUMEN_MAX_PAGES, &page, error));
    TRY(cli_integer(request, "lines", 1, PC_MAX_LINES, &lines, error));
    if (lines != source->lines)
        return FAIL(error, PC_ERR_INPUT, "a slice has the %d lines of its table: leave out --lines",
                    source->lines);
    parsed_field field;
    pc_board board;
    TRY(field_load(cli_value(request, "field"), (int)page, &field, error));
    TRY(field_board(&field, source->lines, &board, error));
    TRY(board_accept(board, root, error));
    table_reader *reader = table_reader_new();
    uint32_t number;
    pc_status status =
        reader ? layered_find(source, reader, *root, &number, error) : FAIL_MEMORY(error);
    table_reader_free(reader);
    if (status == PC_OK && number == NO_RECORD)
        return FAIL(error, PC_ERR_INPUT,
                    "%s does not hold that board; a spec with it as `root` builds its table",
                    table_path(source->file));
    return status;
}

static pc_status slice(cli_request *request, const table *file, pc_error *error)
{
    layered_table source;
    rule_set rules;
    table_spec spec = {.name = "slice"};
    TRY(open_source(file, &source, error));
    TRY(table_rules(file, &rules, error));
    TRY(read_root(request, &source, &spec.root, error));
    spec.kind = table_kind_named(table_identity_of(file)->kind);
    spec.lines = source.lines;
    build_options options = {.rules = &rules,
                             .folder = cli_value(request, "output"),
                             .force = cli_flag(request, "force"),
                             .checkpoint_seconds = DEFAULT_CHECKPOINT_SECONDS,
                             .source = &source};
    TRY(cli_limits(request, &options.limits, error));
    build_log log;
    build_log_begin(&log, request, &options);
    pc_status status = build_table(&spec, &options, error);
    build_log_end(&log, status == PC_OK, "parents");
    return status;
}

static pc_status run(cli_request *request, pc_error *error)
{
    if (!cli_value(request, "field") || !cli_value(request, "output"))
        return FAIL(error, PC_ERR_INPUT, "give the root with --field, and a folder with --output");
    table *file;
    TRY(cli_open_table(request, &file, error));
    pc_status status = slice(request, file, error);
    table_close(file);
    return status;
}

const cli_verb slice_verb = {
    .name = "slice",
    .summary = "Cut out the part of a table that lies below a board",
    .operands = "NAME|PATH",
    .example = "pcbase slice chance --field XXXX______/XXXX______/XXXX______/XXXX______ -o small",
    .shared = CLI_RULES | CLI_LIMITS | CLI_FIELD,
    .options =
        (const cli_option[]){{"output", "FOLDER", "the tables folder to write", .letter = 'o'},
                             {"force", .help = "replace the slice if it exists"},
                             {0}},
    .run = run,
};
