/* --batch: one answer for each row of a TSV or CSV. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/cli/batch_header.h"

typedef struct {
    const cli_request *command_line;
    bool json, flush_each;
    sheet in;
    batch_header header;
    setting settings[SHEET_MAX_COLUMNS];
    size_t rows, failed_rows;
    pc_error failure; /* the first, unless a later one is graver than bad input */
} batch;

static pc_status read_flag(const cli_option *option, const char **value, pc_error *error)
{
    static const char *const words[] = {"true", "false", "yes", "no", "1", "0", "on", "off"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strcasecmp(*value, words[i]) == 0) {
            *value = words[i % 2];
            return PC_OK;
        }
    return FAIL(error, PC_ERR_INPUT, "%s takes true or false, not '%s'", option->name, *value);
}

static pc_status read_settings(batch *work, cli_request *row, pc_error *error)
{
    const sheet *in = &work->in;
    size_t given = work->header.given;
    for (size_t i = given; i < in->count; i++)
        if (i >= SHEET_MAX_COLUMNS || *sheet_cell(in, i))
            return FAIL(error, PC_ERR_INPUT,
                        "the row has %zu cells and the header %zu; quote a cell that holds the "
                        "separator",
                        in->count, given);
    for (size_t i = 0; i < given; i++) {
        setting cell = {work->header.columns[i].option, sheet_unguarded(sheet_cell(in, i))};
        if (!cell.option || !*cell.value)
            continue;
        if (!cell.option->argument)
            TRY(read_flag(cell.option, &cell.value, error));
        row->settings[row->count++] = cell;
    }
    if (!row->count && in->count < given)
        return FAIL(error, PC_ERR_INPUT, "the row has %zu of %zu cells, and no option among them",
                    in->count, given);
    return PC_OK;
}

/* The cell that the output repeats. An old result is not one. */
static const char *kept_cell(const batch *work, size_t index)
{
    const batch_column *column = &work->header.columns[index];
    return column->result && !column->option ? "" : sheet_cell(&work->in, index);
}

static void print_json_row(const batch *work, json_t *result)
{
    json_t *row = json_object();
    for (size_t i = 0; i < work->header.given; i++)
        if (*kept_cell(work, i))
            json_object_set_new(row, work->header.columns[i].key, json_text(kept_cell(work, i)));
    json_object_update(row, result);
    json_print(row);
    json_decref(row);
}

static void print_value(const json_t *value, char separator)
{
    if (json_is_string(value)) {
        sheet_write_cell(stdout, json_string_value(value), separator);
    } else if (json_is_integer(value)) {
        printf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else if (json_is_boolean(value)) {
        fputs(json_is_true(value) ? "true" : "false", stdout);
    } else if (!json_is_null(value)) {
        char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_STYLE);
        sheet_write_cell(stdout, text ? text : "", separator);
        free(text);
    }
}

static void print_row(const batch *work, const json_t *result)
{
    const batch_header *header = &work->header;
    for (size_t i = 0; i < header->count; i++) {
        const batch_column *column = &header->columns[i];
        /* A kick file's path stays, so that the output can be run again. */
        bool asked = column->option && *kept_cell(work, i) &&
                     (!column->result || strcmp(column->key, "rules") == 0);
        const json_t *value = asked ? NULL : json_object_get(result, column->key);
        if (value)
            print_value(value, header->separator);
        else
            sheet_write_cell(stdout, kept_cell(work, i), header->separator);
        putchar(i + 1 < header->count ? header->separator : '\n');
    }
}

static void print_titles(const batch_header *header)
{
    for (size_t i = 0; i < header->count; i++) {
        sheet_write_cell(stdout, header->columns[i].title, header->separator);
        putchar(i + 1 < header->count ? header->separator : '\n');
    }
}

static void note_failure(batch *work, pc_status status, const pc_error *error)
{
    if (!work->failed_rows++ || exit_status(status) < exit_status(work->failure.status))
        error_set(&work->failure, status, "line %zu: %s", work->in.line, error->message);
}

static void answer_row(batch *work)
{
    cli_request row = {
        .run = work->command_line->run, .under = work->command_line, .settings = work->settings};
    pc_error error;
    pc_status status = read_settings(work, &row, &error);
    if (status == PC_OK)
        status = request_answer(&row, &error);
    if (status != PC_OK) {
        json_decref(row.result);
        /* Columns have no dashes, and a cell that starts with one passes for a formula. */
        const char *message = error.message + strspn(error.message, "-");
        row.result = json_pack("{so}", "error", json_text(message));
        note_failure(work, status, &error);
    }
    if (work->json)
        print_json_row(work, row.result);
    else
        print_row(work, row.result);
    json_decref(row.result);
    work->rows++;
}

/* Spreadsheets save empty rows, and joined files repeat the header. */
static bool asks_nothing(const batch *work)
{
    bool empty = true, header = true;
    for (size_t i = 0; i < max_size(work->in.count, work->header.given) && (empty || header); i++) {
        const char *cell = sheet_cell(&work->in, i);
        empty = empty && !*cell;
        header = header &&
                 strcmp(cell, i < work->header.given ? work->header.columns[i].title : "") == 0;
    }
    return empty || header;
}

static pc_status answer_rows(batch *work, pc_error *error)
{
    TRY(batch_header_read(work->command_line, &work->in, &work->header, error));
    if (!work->json)
        print_titles(&work->header);
    for (;;) {
        if (work->flush_each)
            fflush(stdout);
        if (ferror(stdout))
            return FAIL(error, PC_ERR_SYSTEM, "stopped at line %zu", work->in.line);
        if (cli_interrupted())
            return FAIL(error, PC_ERR_STOPPED, "stopped at line %zu: cancelled", work->in.line);
        bool found;
        TRY(sheet_next(&work->in, &found, error));
        if (!found)
            break;
        TRY(sheet_split(&work->in, work->header.separator, error));
        if (!asks_nothing(work))
            answer_row(work);
    }
    if (!work->failed_rows)
        return PC_OK;
    return FAIL(error, work->failure.status, "%zu of %zu rows got no answer; %s", work->failed_rows,
                work->rows, work->failure.message);
}

pc_status batch_answer(const cli_request *command_line, int file, pc_error *error)
{
    batch *work = calloc(1, sizeof *work);
    if (!work)
        return FAIL_MEMORY(error);
    struct stat about;
    work->command_line = command_line;
    work->json = cli_flag(command_line, "json");
    work->flush_each = fstat(file, &about) != 0 || !S_ISREG(about.st_mode);
    work->in.file = file;
    pc_status status = answer_rows(work, error);
    batch_header_free(&work->header);
    sheet_free(&work->in);
    free(work);
    return status;
}

pc_status batch_answer_file(const cli_request *command_line, const char *path, pc_error *error)
{
    bool from_stdin = strcmp(path, "-") == 0;
    int file = from_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return FAIL(error, PC_ERR_INPUT, "cannot read %s: %s", path, strerror(errno));
    pc_status status = batch_answer(command_line, file, error);
    if (status != PC_OK)
        error_prefix(error, "%s", from_stdin ? "standard input" : path);
    if (!from_stdin)
        close(file);
    return status;
}
