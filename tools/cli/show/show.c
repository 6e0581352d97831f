/* pcbase show: a field or the pages of a fumen, in the terminal or as an image. */
#include <assert.h>
#include <stdlib.h>

#include "game/notation/field/field_text.h"
#include "game/notation/field/fumen.h"
#include "tools/cli/verb.h"
#include "tools/render/html.h"
#include "tools/render/image.h"
#include "tools/render/output.h"
#include "tools/render/terminal.h"

enum {
    LEAST_ROWS = 4,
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

static pc_status open_album(cli_request *request, album *shown, pc_error *error)
{
    int64_t page = 0, lines = 0;
    TRY(cli_integer(request, "page", 1, FUMEN_MAX_PAGES, &page, error));
    TRY(cli_integer(request, "lines", 1, PC_FIELD_ROWS, &lines, error));
    parsed_field first;
    TRY(field_load_pages(cli_value(request, "field"), (int)page, &first, &shown->source, error));
    if (!shown->source.count) {
        shown->source.pages = calloc(1, sizeof *shown->source.pages);
        if (!shown->source.pages)
            return FAIL_MEMORY(error);
        shown->source.pages[shown->source.count++].field = first.image;
    }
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

static void render_page(byte_buffer *page, album *shown)
{
    byte_buffer caption = {0};
    html_begin(page, "Field");
    html_gallery_begin(page);
    for (size_t n = 0; n < shown->count; n++) {
        caption.size = 0;
        html_figure(page, page_grid(shown, n), page_caption(shown, n, &caption), NULL);
    }
    html_gallery_end(page);
    html_end(page);
    page->failed |= caption.failed;
    buffer_free(&caption);
}

static pc_status render_by_ending(cli_request *request, const char *path, album *shown,
                                  byte_buffer *out, pc_error *error)
{
    int64_t cell_pixels = 0, delay_ms = 0;
    TRY(cli_integer(request, "cell", 1, MAX_CELL_PIXELS, &cell_pixels, error));
    TRY(cli_integer(request, "delay", LEAST_DELAY_MS, MAX_DELAY_MS, &delay_ms, error));
    if (path_ends_with(path, ".html")) {
        render_page(out, shown);
        return PC_OK;
    }
    if (path_ends_with(path, ".gif")) {
        animation film = {PC_WIDTH, shown->rows, shown->count, page_grid, shown, (int)delay_ms};
        return render_gif(out, &film, (int)cell_pixels, error);
    }
    /* A still shows the page that every other verb would read. */
    if (path_ends_with(path, ".png"))
        TRY(render_png(out, page_grid(shown, 0), (int)cell_pixels, error));
    else if (path_ends_with(path, ".svg"))
        render_svg(out, page_grid(shown, 0), (int)cell_pixels);
    else
        return FAIL(error, PC_ERR_INPUT,
                    "--output must end with .svg, .png, .gif or .html, and is '%s'", path);
    if (shown->count > 1)
        fprintf(stderr, "drew page 1 of %zu; choose another with --page, or write a .gif\n",
                shown->count);
    return PC_OK;
}

static pc_status write_output(cli_request *request, const char *path, album *shown, pc_error *error)
{
    byte_buffer contents = {0};
    pc_status status = render_by_ending(request, path, shown, &contents, error);
    if (status == PC_OK)
        status = output_write(path, &contents, error);
    buffer_free(&contents);
    return status;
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
