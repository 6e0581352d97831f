/* pcbase pack and pcbase unpack. */
#include "tools/pack/pack.h"

#include <errno.h>
#include <unistd.h>

#include "query/session.h"
#include "tools/cli/tables/describe.h"
#include "tools/cli/tables/named_table.h"
#include "tools/render/output.h"

typedef struct {
    job work;
    pack_manifest contents;
    named_tables named; /* packing */
} transfer;

static pc_status begin(cli_request *request, job *work, pc_error *error)
{
    pc_limits limits;
    TRY(cli_limits(request, &limits, error));
    job_set_limits(work, &limits);
    return PC_OK;
}

static void report(cli_request *request, const pack_manifest *contents, FILE *out, const char *done)
{
    json_t *tables = json_array();
    for (size_t i = 0; i < contents->count; i++) {
        const packed_table *entry = &contents->tables[i];
        const char *outcome = entry->already_there ? "already there" : done;
        json_t *item = packed_table_json(entry);
        json_object_set_new(item, "outcome", json_string(outcome));
        json_array_append_new(tables, item);
        if (out)
            fprintf(out, "%s: %s, %s\n", entry->name, outcome, size_in_words(entry->bytes).text);
    }
    json_object_del(cli_result(request), "rules"); /* each table has its own */
    json_object_set_new(cli_result(request), "tables", tables);
}

static pc_status write_pack(void *context, FILE *stream, pc_error *error)
{
    transfer *packing = context;
    return pack_write(&packing->contents, stream, &packing->work, error);
}

static pc_status pack(cli_request *request, transfer *packing, pc_error *error)
{
    const char *path = cli_value(request, "output");
    if (!path || !cli_operand(request, 0))
        return FAIL(error, PC_ERR_INPUT, "name the tables, and the pack to write with --output");
    bool to_stdout = strcmp(path, "-") == 0;
    if (to_stdout ? isatty(STDOUT_FILENO) || !cli_text(request) : !path_ends_with(path, ".tar"))
        return FAIL(error, PC_ERR_INPUT,
                    "--output must end with .tar, or be - for a pipe without --json");
    TRY(begin(request, &packing->work, error));
    TRY(cli_open_tables(request, &packing->named, error));
    for (size_t i = 0; i < packing->named.count; i++)
        TRY(pack_add(&packing->contents, table_path(packing->named.files[i]), &packing->work,
                     error));
    TRY(output_stream(path, write_pack, packing, error));
    report(request, &packing->contents, to_stdout ? stderr : cli_text(request), "packed");
    return PC_OK;
}

static pc_status run_pack(cli_request *request, pc_error *error)
{
    transfer packing = {0};
    pc_status status = pack(request, &packing, error);
    named_tables_close(&packing.named);
    return status;
}

static pc_status run_unpack(cli_request *request, pc_error *error)
{
    const char *path = cli_operand(request, 0);
    if (!path || cli_operand(request, 1))
        return FAIL(error, PC_ERR_INPUT, "name one pack, or - for standard input");
    transfer unpacking = {0};
    pc_session *session;
    TRY(cli_session(request, &session, error));
    TRY(begin(request, &unpacking.work, error));
    FILE *in = strcmp(path, "-") == 0 ? stdin : fopen(path, "rbe");
    if (!in)
        return FAIL(error, PC_ERR_INPUT, "cannot read %s: %s", path, strerror(errno));
    const char *folder = base_folder(session_base(session));
    pc_status status = pack_install(in, folder, cli_flag(request, "force"), &unpacking.work,
                                    &unpacking.contents, error);
    fclose(in);
    if (status == PC_ERR_CORRUPT && path_ends_with(path, TABLE_SUFFIX))
        return FAIL(error, status,
                    "%s is not a pack; to install a table, copy it into the tables folder", path);
    if (status == PC_ERR_CORRUPT) /* a read that Ctrl-C broke off looks like damage */
        TRY(job_check(&unpacking.work, error));
    if (status != PC_OK) {
        error_prefix(error, "%s", strcmp(path, "-") == 0 ? "standard input" : path);
        return status;
    }
    json_object_set_new(cli_result(request), "folder", json_text(folder));
    report(request, &unpacking.contents, cli_text(request), "installed");
    return PC_OK;
}

const cli_verb pack_verb = {
    .name = "pack",
    .summary = "Put tables in one archive, with a manifest and SHA-256 sums",
    .operands = "NAME|PATH|FOLDER...",
    .example = "pcbase pack reach chance --rules jstris --output jstris.tar",
    .shared = CLI_RULES | CLI_LIMITS,
    .options =
        (const cli_option[]){
            {"output", "FILE", "the .tar to write, or - for a pipe", .letter = 'o'}, {0}},
    .run = run_pack,
};

const cli_verb unpack_verb = {
    .name = "unpack",
    .summary = "Check a pack, and install its tables",
    .operands = "PACK",
    .example = "pcbase unpack jstris.tar",
    .shared = CLI_RULES | CLI_LIMITS,
    .options =
        (const cli_option[]){{"force", .help = "replace other tables of the same names"}, {0}},
    .run = run_unpack,
};
