#include "tools/cli/paths/export.h"

#include "game/piece.h"
#include "tools/render/output.h"

static export_format format_of_path(const char *path)
{
    if (path_ends_with(path, ".csv"))
        return EXPORT_CSV;
    if (path_ends_with(path, ".html") || path_ends_with(path, ".htm"))
        return EXPORT_HTML;
    return path_ends_with(path, ".txt") ? EXPORT_FUMENS : EXPORT_NONE;
}

static bool takes_stdout(const document *out)
{
    return out->format != EXPORT_NONE && output_is_stdout(out->path);
}

pc_status document_start(cli_request *request, export_format implied, const job *work,
                         document *out, pc_error *error)
{
    static const char *const names[] = {"csv", "html", "fumens", NULL};
    const char *path = cli_value(request, "output");
    int named = path ? format_of_path(path) : EXPORT_NONE;
    int format = named == EXPORT_NONE ? implied : named;
    TRY(cli_choice(request, "format", names, &format, error));
    *out = (document){.format = format, .path = path ? path : "-", .work = work};
    if (path && format == EXPORT_NONE)
        return FAIL(error, PC_ERR_INPUT,
                    "--output needs --format, or a name that ends in .csv, .html or .txt");
    if (format != named && (named == EXPORT_CSV || named == EXPORT_HTML))
        (void)fprintf(stderr, "pcbase: the output is in the %s format, whatever its name says\n",
                      names[format]);
    if (takes_stdout(out) && !cli_text(request))
        return FAIL(error, PC_ERR_INPUT,
                    "--json and --batch take standard output, so --format needs --output FILE");
    return output_check(path, error);
}

pc_status document_check(const document *out, double more, pc_error *error)
{
    double bytes = (double)out->text.size + more;
    if (bytes > (double)job_memory_left(out->work))
        return FAIL(error, PC_ERR_MEMORY,
                    "stopped before finishing: the output would take %.0f MB or more, which is "
                    "past the memory cap; ask for less, or raise --memory",
                    bytes / 1e6);
    return job_check(out->work, error);
}

pc_status document_finish(const document *out, pc_error *error)
{
    return out->format == EXPORT_NONE ? PC_OK : output_write(out->path, &out->text, error);
}

FILE *document_summary(cli_request *request, const document *out)
{
    return takes_stdout(out) ? NULL : cli_text(request);
}

void put_pieces(byte_buffer *text, const pc_piece *pieces, int count)
{
    char *letters = buffer_extend(text, (size_t)count);
    for (int i = 0; letters && i < count; i++)
        letters[i] = piece_letter(pieces[i]);
}
