/* Grids as SVG, PNG and GIF. */
#ifndef TOOLS_RENDER_IMAGE_H
#define TOOLS_RENDER_IMAGE_H

#include "game/support/bytes.h"
#include "tools/render/grid.h"

/* `cell_pixels` 0 picks a size: 24, or less for a tall grid. An image too large for its format is
 * PC_ERR_LIMIT. Each call appends to `out`. */

/* One <svg> element, which serves as a file or inside a page. */
void render_svg(byte_buffer *out, grid view, int cell_pixels);
pc_status render_png(byte_buffer *out, grid view, int cell_pixels, pc_error *error);

/* Gives frame `n`, asked for in order. Its cells must last until the next call. */
typedef grid frame_source(void *context, size_t n);

typedef struct {
    int width, height; /* in cells; a lower frame stands on the floor */
    size_t frames;
    frame_source *frame;
    void *context;
    int delay_ms; /* 0: 500. The last frame stays longer. */
} animation;

/* A looping GIF. */
pc_status render_gif(byte_buffer *out, const animation *film, int cell_pixels, pc_error *error);

typedef struct {
    int width, height;
    uint8_t *rgba; /* 4 bytes a pixel, top row first; release with free */
} raster;

/* A missing or damaged file is PC_ERR_INPUT. One larger than `max_width` by `max_height` is
 * PC_ERR_LIMIT, found before any pixel is decoded. */
pc_status png_file_read(const char *path, int max_width, int max_height, raster *image,
                        pc_error *error);

#endif
