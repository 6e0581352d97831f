#include <gif_lib.h>
#include <stdlib.h>

#include "tools/render/canvas.h"
#include "tools/render/image.h"

enum { PALETTE_BITS = 4, USUAL_DELAY_MS = 500, LAST_FRAME_EXTRA_MS = 1500 };

typedef struct {
    GifFileType *file;
    canvas sheet;
    uint8_t *shown; /* the cells on screen, as in a grid */
    uint8_t *line;
} gif_writer;

typedef struct {
    int lowest, highest;
} row_span;

static int append_bytes(GifFileType *file, const GifByteType *bytes, int size)
{
    byte_buffer *out = file->UserData;
    buffer_append(out, bytes, (size_t)size);
    return out->failed ? 0 : size;
}

static bool put_header(gif_writer *gif)
{
    GifColorType colours[1 << PALETTE_BITS] = {0};
    for (int colour = 0; colour < PALETTE_COLOURS; colour++) {
        uint32_t rgb = palette_rgb(colour);
        colours[colour] = (GifColorType){rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255};
    }
    ColorMapObject palette = {1 << PALETTE_BITS, PALETTE_BITS, false, colours};
    static const char application[] = "NETSCAPE2.0";
    static const uint8_t loop_for_ever[] = {1, 0, 0};
    EGifSetGifVersion(gif->file, true);
    return EGifPutScreenDesc(gif->file, gif->sheet.width, gif->sheet.height, 8, 0, &palette) &&
           EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif->file, sizeof application - 1, application) &&
           EGifPutExtensionBlock(gif->file, sizeof loop_for_ever, loop_for_ever) &&
           EGifPutExtensionTrailer(gif->file);
}

/* The rows that `view` changes on screen: at least one, as a frame cannot be empty. */
static row_span take_changes(gif_writer *gif, grid view)
{
    row_span changed = {-1, -1};
    uint8_t *shown = gif->shown;
    for (int y = 0; y < gif->sheet.rows; y++) {
        for (int x = 0; x < view.width; x++, shown++) {
            if (*shown != grid_cell(view, x, y))
                changed = (row_span){changed.lowest < 0 ? y : changed.lowest, y};
            *shown = grid_cell(view, x, y);
        }
    }
    return changed.lowest < 0 ? (row_span){0, 0} : changed;
}

static bool put_frame(gif_writer *gif, grid view, int delay_ms)
{
    GraphicsControlBlock control = {.DisposalMode = DISPOSE_DO_NOT,
                                    .DelayTime = delay_ms / 10,
                                    .TransparentColor = NO_TRANSPARENT_COLOR};
    GifByteType extension[4];
    int extension_size = (int)EGifGCBToExtension(&control, extension);
    row_span rows = take_changes(gif, view);
    int top = (gif->sheet.rows - 1 - rows.highest) * gif->sheet.cell_pixels;
    int end = (gif->sheet.rows - rows.lowest) * gif->sheet.cell_pixels;
    bool good = EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, extension_size, extension) &&
                EGifPutImageDesc(gif->file, 0, top, gif->sheet.width, end - top, false, NULL);
    for (int line = top; good && line < end; line++) {
        canvas_line(&gif->sheet, view, line, gif->line);
        good = EGifPutLine(gif->file, gif->line, gif->sheet.width);
    }
    return good;
}

static bool put_film(gif_writer *gif, const animation *film)
{
    int delay_ms = film->delay_ms ? film->delay_ms : USUAL_DELAY_MS;
    bool good = put_header(gif);
    for (size_t n = 0; good && n < film->frames; n++)
        good = put_frame(gif, film->frame(film->context, n),
                         delay_ms + (n + 1 == film->frames ? LAST_FRAME_EXTRA_MS : 0));
    return good;
}

pc_status render_gif(byte_buffer *out, const animation *film, int cell_pixels, pc_error *error)
{
    gif_writer gif = {.sheet = canvas_for(film->width, film->height, cell_pixels)};
    TRY(canvas_check(&gif.sheet, error));
    size_t cells = (size_t)film->width * (size_t)gif.sheet.rows;
    gif.shown = malloc(cells + (size_t)gif.sheet.width);
    if (!gif.shown)
        return FAIL_MEMORY(error);
    memset(gif.shown, COLOUR_LINE, cells); /* no cell has this colour, so frame 0 is drawn whole */
    gif.line = gif.shown + cells;
    gif.file = EGifOpen(out, append_bytes, NULL);
    bool good = gif.file && put_film(&gif, film);
    if (gif.file)
        EGifCloseFile(gif.file, NULL);
    free(gif.shown);
    return good && !out->failed ? PC_OK : FAIL_MEMORY(error);
}
