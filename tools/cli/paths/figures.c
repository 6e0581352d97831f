#include "tools/cli/paths/figures.h"

#include <inttypes.h>
#include <stdlib.h>

#include "game/notation/field/fumen.h"
#include "tools/cli/percentage.h"
#include "tools/render/html.h"
#include "tools/render/terminal.h"

enum {
    PRINTED_BY_DEFAULT = 24,
    PRINTED_TOGETHER = 60, /* in one fumen */
    CAPTION_BYTES = 96,
    JSON_BYTES_A_TILE = 2000
};

pc_status figures_read_options(const cli_request *request, figure_list *list, pc_error *error)
{
    int64_t top = 0;
    TRY(cli_integer(request, "top", 1, INT32_MAX, &top, error));
    list->top = (size_t)top;
    list->split = cli_flag(request, "split");
    return PC_OK;
}

size_t figures_listed(const figure_list *list)
{
    return list->top ? min_size(list->top, list->count) : list->count;
}

static void spell_order(const figure *drawn, char order[PC_MAX_TO_GO + 1])
{
    for (int i = 0; i < drawn->setup.count; i++)
        order[i] = piece_letter(drawn->moves[i].piece);
    order[drawn->setup.count] = '\0';
}

void figure_order(const figure *drawn, byte_buffer *out)
{
    char order[PC_MAX_TO_GO + 1];
    spell_order(drawn, order);
    put_text(out, order);
}

pc_status figure_fumen(const figure *drawn, bool split, byte_buffer *out, pc_error *error)
{
    char order[PC_MAX_TO_GO + 1];
    spell_order(drawn, order);
    picture image = split ? picture_of_board(drawn->setup.start) : tiling_picture(&drawn->setup);
    if (split)
        return fumen_encode_moves(&image, drawn->moves, (size_t)drawn->setup.count, order, out,
                                  error);
    return fumen_encode_picture(&image, order, out, error);
}

static void write_caption(const figure_list *list, const figure *drawn, char gap,
                          char caption[CAPTION_BYTES])
{
    spell_order(drawn, caption);
    size_t used = strlen(caption);
    if (list->total)
        (void)snprintf(caption + used, CAPTION_BYTES - used, "%c%.2f%% (%" PRIu64 "/%" PRIu64 ")",
                       gap, shown_percent(drawn->served, list->total), drawn->served, list->total);
}

typedef struct {
    fumen_page pages[PRINTED_TOGETHER];
    grid views[PRINTED_TOGETHER];
    char comments[PRINTED_TOGETHER][CAPTION_BYTES], short_texts[PRINTED_TOGETHER][CAPTION_BYTES];
    const char *captions[PRINTED_TOGETHER];
    byte_buffer link;
} print_run;

static pc_status print_together(const figure_list *list, size_t first, size_t count, print_run *run,
                                FILE *out, pc_error *error)
{
    for (size_t i = 0; i < count; i++) {
        figure drawn;
        TRY(list->get(list->source, first + i, &drawn, error));
        write_caption(list, &drawn, ' ', run->comments[i]);
        run->pages[i] =
            (fumen_page){.field = tiling_picture(&drawn.setup), .comment = run->comments[i]};
        run->views[i] = grid_of_picture(&run->pages[i].field, 1);
        (void)snprintf(run->short_texts[i], CAPTION_BYTES, "%" PRIu64, drawn.served);
        run->captions[i] = run->short_texts[i];
    }
    run->link.size = 0;
    TRY(fumen_encode(run->pages, count, &run->link, error));
    render_terminal_row(out, run->views, list->total ? run->captions : NULL, count);
    (void)fprintf(out, FUMEN_VIEWER "%s\n", buffer_text(&run->link));
    return PC_OK;
}

pc_status figures_print(const figure_list *list, FILE *out, pc_error *error)
{
    size_t count = min_size(list->top ? list->top : PRINTED_BY_DEFAULT, list->count);
    print_run *run = calloc(1, sizeof *run);
    if (!run)
        return FAIL_MEMORY(error);
    pc_status status = PC_OK;
    for (size_t first = 0; first < count && status == PC_OK; first += PRINTED_TOGETHER)
        status =
            print_together(list, first, min_size(count - first, PRINTED_TOGETHER), run, out, error);
    if (count < list->count)
        (void)fprintf(out, "These are the first %zu of %zu; --top N or --format shows more.\n",
                      count, list->count);
    buffer_free(&run->link);
    free(run);
    return status;
}

/* `link` is scratch space, and holds the figure's fumen afterwards. */
static pc_status fetch(const figure_list *list, size_t n, figure *drawn, byte_buffer *link,
                       pc_error *error)
{
    link->size = 0;
    TRY(list->get(list->source, n, drawn, error));
    return figure_fumen(drawn, list->split, link, error);
}

static pc_status export_one(const figure_list *list, size_t n, byte_buffer *link, document *out,
                            pc_error *error)
{
    figure drawn;
    TRY(fetch(list, n, &drawn, link, error));
    if (out->format == EXPORT_HTML) {
        char caption[CAPTION_BYTES];
        picture image = tiling_picture(&drawn.setup);
        write_caption(list, &drawn, '\n', caption);
        html_figure(&out->text, grid_of_picture(&image, 1), caption, buffer_text(link));
    } else {
        buffer_printf(&out->text, "%s\n", buffer_text(link));
    }
    return document_check(out, 0, error);
}

pc_status figures_export(const figure_list *list, document *out, pc_error *error)
{
    byte_buffer link = {0};
    pc_status status = PC_OK;
    if (out->format == EXPORT_HTML)
        html_gallery_begin(&out->text);
    for (size_t n = 0; n < figures_listed(list) && status == PC_OK; n++)
        status = export_one(list, n, &link, out, error);
    if (out->format == EXPORT_HTML)
        html_gallery_end(&out->text);
    out->text.failed |= link.failed;
    buffer_free(&link);
    return status;
}

static json_t *tile_json(const pc_tile *placed)
{
    json_t *cells = json_array();
    for (int n = 0; n < 4; n++)
        json_array_append_new(cells, json_pack("[ii]", placed->cells[n].x, placed->cells[n].y));
    char letter[2] = {piece_letter(placed->piece)};
    return json_pack("{ssso}", "piece", letter, "cells", cells);
}

/* Solutions have most of their tiles in common, so each is made once and kept in `known`, under
 * the bytes of its cells. */
static json_t *tiles_json(const tiling *setup, json_t *known)
{
    pc_tile tiles[PC_MAX_TO_GO];
    tiling_public(setup, tiles);
    json_t *array = json_array();
    for (int i = 0; i < setup->count; i++) {
        char key[sizeof tiles[i].cells + 1] = {(char)tiles[i].piece};
        memcpy(key + 1, tiles[i].cells, sizeof tiles[i].cells);
        if (!json_object_getn(known, key, sizeof key))
            json_object_setn_new_nocheck(known, key, sizeof key, tile_json(&tiles[i]));
        json_array_append(array, json_object_getn(known, key, sizeof key));
    }
    return array;
}

static pc_status append_json(const figure_list *list, size_t n, byte_buffer *link,
                             const document *out, json_t *known_tiles, json_t *array,
                             pc_error *error)
{
    figure drawn;
    TRY(fetch(list, n, &drawn, link, error));
    double tiles = (double)figures_listed(list) * drawn.setup.count;
    TRY(document_check(out, tiles * JSON_BYTES_A_TILE, error));
    char order[PC_MAX_TO_GO + 1];
    spell_order(&drawn, order);
    json_t *object = json_pack("{ssss}", "fumen", buffer_text(link), "order", order);
    if (list->total)
        set_count(object, "served", drawn.served);
    list->annotate(&drawn, object);
    json_object_set_new(object, "tiles", tiles_json(&drawn.setup, known_tiles));
    return json_array_append_new(array, object) == 0 ? PC_OK : FAIL_MEMORY(error);
}

pc_status figures_json(const figure_list *list, const document *out, json_t *result,
                       pc_error *error)
{
    json_t *array = json_array(), *known_tiles = json_object();
    json_object_set_new(result, "solutions", array);
    byte_buffer link = {0};
    pc_status status = PC_OK;
    for (size_t n = 0; n < figures_listed(list) && status == PC_OK; n++)
        status = append_json(list, n, &link, out, known_tiles, array, error);
    json_decref(known_tiles);
    buffer_free(&link);
    return status;
}
