/* pcbase show: a field or the pages of a fumen, in the terminal or as an image. */
#include <assert.h>
#include <stdlib.h>

#include "game/notation/field/field_text.h"
#include "game/notation/field/fumen.h"
#include "game/support/text_file.h"
#include "tools/cli/verb.h"
#include "tools/render/html.h"
#include "tools/render/image.h"
#include "tools/render/output.h"
#include "tools/render/terminal.h"

enum {
    LEAST_ROWS = 4,
    MAX_FILE_BYTES = 1 << 20,
    MAX_CELL_PIXELS = 256,
    LEAST_DELAY_MS = 20, /* browsers slow down anything faster */
    MAX_DELAY_MS = 60000,
};

/* The pages to draw, with each page's piece painted into its field. */
typedef struct {
    fumen source; /* rows make a fumen of one page */
    const fumen_page *pages;
    size_t first_number, count;
    int rows;
} album;

static const char *uncommented_fumen(const char *text)
{
    const char *found = NULL;
    for (const char *line = text; *line && !found; line += *line == '\n') {
        size_t length = strcspn(line, "\n");
        char *copy = strndup(line, length);
        if (copy && line[strspn(line, " \t")] != '#' && fumen_is_in(copy))
            found = line;
        free(copy);
        line += length;
    }
    return found;
}

static pc_status read_pages(const char *text, const picture *rows, fumen *source, pc_error *error)
{
    const char *encoded = text ? uncommented_fumen(text) : NULL;
    if (encoded)
        return fumen_decode(encoded, source, error);
    byte_buffer one_page = {0};
    pc_status status = fumen_encode_picture(&(picture){0}, NULL, &one_page, error);
    if (status == PC_OK)
        status = fumen_decode(buffer_text(&one_page), source, error);
    if (status == PC_OK)
        source->pages[0].field = *rows;
    buffer_free(&one_page);
    return status;
}

static pc_status open_album(cli_request *request, album *shown, pc_error *error)
{
    int64_t page = 0, lines = 0;
    TRY(cli_integer(request, "page", 1, FUMEN_MAX_PAGES, &page, error));
    TRY(cli_integer(request, "lines", 1, PC_FIELD_ROWS, &lines, error));
    const char *text = cli_value(request, "field");
    byte_buffer file = {0};
    pc_status status = PC_OK;
    parsed_field first;
    TRY(field_load(text, (int)page, &first, error));
    if (field_is_path(text)) {
        status = text_file_read(text, MAX_FILE_BYTES, &file, error);
        text = buffer_text(&file);
    }
    if (status == PC_OK)
        status = read_pages(text, &first.image, &shown->source, error);
    buffer_free(&file);
    TRY(status);

    shown->first_number = page ? (size_t)page : 1;
    shown->count = page ? 1 : shown->source.count;
    fumen_page *pages = shown->source.pages + shown->first_number - 1;
    shown->pages = pages;
    shown->rows = lines ? (int)lines : first.lines ? first.lines : LEAST_ROWS;
    for (size_t i = 0; i < shown->count; i++) {
        pages[i].field = fumen_page_picture(&pages[i]);
        shown->rows = grid_of_picture(&pages[i].field, shown->rows).height;
    }
    if (lines && shown->rows > lines)
        return FAIL(error, PC_ERR_INPUT, "the field is %d rows tall, above --lines %d", shown->rows,
                    (int)lines);
    return PC_OK;
}

static grid page_grid(void *context, size_t n)
{
    const album *shown = context;
    return grid_of_picture(&shown->pages[n].field, shown->rows);
}

static const char *page_comment(const album *shown, size_t n)
{
    return shown->pages[n].comment ? shown->pages[n].comment : "";
}

static const char *page_caption(const album *shown, size_t n, byte_buffer *caption)
{
    const char *comment = page_comment(shown, n);
    if (shown->source.count > 1)
        buffer_printf(caption, "%zu%s", shown->first_number + n, *comment ? ": " : "");
    buffer_printf(caption, "%s", comment);
    return buffer_text(caption);
}

static pc_status write_page(const char *path, album *shown, pc_error *error)
{
    byte_buffer page = {0}, caption = {0};
    html_begin(&page, "Field");
    html_gallery_begin(&page);
    for (size_t n = 0; n < shown->count; n++) {
        caption.size = 0;
        html_figure(&page, page_grid(shown, n), page_caption(shown, n, &caption), NULL);
    }
    html_gallery_end(&page);
    html_end(&page);
    pc_status status = output_write(path, &page, error);
    buffer_free(&page);
    buffer_free(&caption);
    return status;
}

static pc_status write_output(cli_request *request, const char *path, album *shown, pc_error *error)
{
    int64_t cell_pixels = 0, delay_ms = 0;
    TRY(cli_integer(request, "cell", 1, MAX_CELL_PIXELS, &cell_pixels, error));
    TRY(cli_integer(request, "delay", LEAST_DELAY_MS, MAX_DELAY_MS, &delay_ms, error));
    if (path_ends_with(path, ".html"))
        return write_page(path, shown, error);
    /* A still shows the page that every other verb would read. */
    size_t frames = path_ends_with(path, ".gif") ? shown->count : 1;
    animation film = {PC_WIDTH, shown->rows, frames, page_grid, shown, (int)delay_ms};
    TRY(render_to_file(path, &film, (int)cell_pixels, error));
    if (frames < shown->count)
        fprintf(stderr, "drew page 1 of %zu; choose another with --page, or write a .gif\n",
                shown->count);
    return PC_OK;
}

static pc_status print_album(FILE *out, album *shown, pc_error *error)
{
    assert(shown->count > 0);
    grid *views = calloc(shown->count, sizeof *views);
    const char **captions = calloc(shown->count, sizeof *captions);
    byte_buffer *texts = calloc(shown->count, sizeof *texts);
    bool allocated = views && captions && texts;
    if (allocated) {
        for (size_t n = 0; n < shown->count; n++) {
            views[n] = page_grid(shown, n);
            captions[n] = page_caption(shown, n, &texts[n]);
        }
        render_terminal_row(out, views, texts[0].size ? captions : NULL, shown->count);
        for (size_t n = 0; n < shown->count; n++)
            buffer_free(&texts[n]);
    }
    free(views);
    free(captions);
    free(texts);
    return allocated ? PC_OK : FAIL_MEMORY(error);
}

static void fill_result(json_t *result, const album *shown)
{
    char rows[PICTURE_TEXT_BYTES];
    json_t *pages = json_array();
    for (size_t n = 0; n < shown->count; n++) {
        picture_text(&shown->pages[n].field, rows);
        json_array_append_new(pages, json_pack("{ss so}", "rows", rows, "comment",
                                               json_text(page_comment(shown, n))));
    }
    picture_text(&shown->pages[0].field, rows);
    json_object_set_new(result, "rows", json_string(rows));
    byte_buffer encoded = {0};
    if (fumen_encode_picture(&shown->pages[0].field, page_comment(shown, 0), &encoded, NULL) ==
        PC_OK)
        json_object_set_new(result, "fumen", json_string(buffer_text(&encoded)));
    buffer_free(&encoded);
    json_object_set_new(result, "page_count", json_integer((json_int_t)shown->source.count));
    json_object_set_new(result, "pages", pages);
}

static pc_status present(cli_request *request, album *shown, pc_error *error)
{
    const char *path = cli_value(request, "output");
    FILE *out = cli_text(request);
    if (path)
        TRY(write_output(request, path, shown, error));
    else if (cli_value(request, "cell") || cli_value(request, "delay"))
        return FAIL(error, PC_ERR_INPUT, "--cell and --delay need --output");
    if (!out)
        fill_result(cli_result(request), shown);
    return out && !path ? print_album(out, shown, error) : PC_OK;
}

static pc_status run(cli_request *request, pc_error *error)
{
    album shown = {0};
    pc_status status = open_album(request, &shown, error);
    if (status == PC_OK)
        status = present(request, &shown, error);
    fumen_free(&shown.source);
    return status;
}

const cli_verb show_verb = {
    .name = "show",
    .summary = "Draw a field or a fumen, in the terminal or as SVG, PNG, GIF or HTML",
    .example = "pcbase show --field LLL_____SS/LOO____SST/JOO___ZZTT/JJJ____ZZT -o setup.png",
    .shared = CLI_FIELD | CLI_BATCH,
    .options =
        (const cli_option[]){
            {"output", "FILE", "write an .svg, .png, .gif or .html file instead", .letter = 'o'},
            {"cell", "PIXELS", .help = "the size of a cell in an image (default 24)"},
            {"delay", "MS", .help = "the time between the frames of a GIF (default 500)"},
            {0}},
    .columns = (const char *const[]){"rows", "fumen", "page_count", NULL},
    .run = run,
};
