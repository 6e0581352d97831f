#include <png.h>
#include <stdlib.h>

#include "tools/render/canvas.h"
#include "tools/render/image.h"

static pc_status encode(byte_buffer *out, const canvas *sheet, const uint8_t *pixels,
                        pc_error *error)
{
    uint8_t palette[PALETTE_COLOURS][3];
    for (int colour = 0; colour < PALETTE_COLOURS; colour++)
        for (int channel = 0; channel < 3; channel++)
            palette[colour][channel] = (uint8_t)(palette_rgb(colour) >> (16 - 8 * channel));
    png_image header = {.version = PNG_IMAGE_VERSION,
                        .width = (png_uint_32)sheet->width,
                        .height = (png_uint_32)sheet->height,
                        .format = PNG_FORMAT_RGB_COLORMAP,
                        .colormap_entries = PALETTE_COLOURS};
    size_t start = out->size;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
    void *room = buffer_extend(out, size);
    if (!room)
        return FAIL_MEMORY(error);
    bool written = png_image_write_to_memory(&header, room, &size, 0, pixels, 0, palette);
    out->size = start + (written ? size : 0);
    return written ? PC_OK : FAIL(error, PC_ERR_SYSTEM, "cannot make a PNG: %s", header.message);
}

pc_status render_png(byte_buffer *out, grid view, int cell_pixels, pc_error *error)
{
    canvas sheet = canvas_for(view.width, view.height, cell_pixels);
    TRY(canvas_check(&sheet, error));
    uint8_t *pixels = malloc((size_t)sheet.width * (size_t)sheet.height);
    if (!pixels)
        return FAIL_MEMORY(error);
    for (int line = 0; line < sheet.height; line++)
        canvas_line(&sheet, view, line, pixels + (size_t)line * (size_t)sheet.width);
    pc_status status = encode(out, &sheet, pixels, error);
    free(pixels);
    return status;
}

static pc_status unreadable(const char *path, const png_image *header, pc_error *error)
{
    return FAIL(error, PC_ERR_INPUT, "cannot read %s as a PNG: %s", path, header->message);
}

static pc_status decode(const char *path, png_image *header, raster *image, pc_error *error)
{
    header->format = PNG_FORMAT_RGBA;
    uint8_t *rgba = calloc((size_t)header->width * header->height, 4);
    if (!rgba)
        return FAIL_MEMORY(error);
    if (!png_image_finish_read(header, NULL, rgba, 0, NULL)) {
        free(rgba);
        return unreadable(path, header, error);
    }
    *image = (raster){(int)header->width, (int)header->height, rgba};
    return PC_OK;
}

pc_status png_file_read(const char *path, int max_width, int max_height, raster *image,
                        pc_error *error)
{
    png_image header = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&header, path))
        return unreadable(path, &header, error);
    pc_status status;
    if (header.width > (png_uint_32)max_width || header.height > (png_uint_32)max_height)
        status = FAIL(error, PC_ERR_LIMIT,
                      "%s is %u by %u pixels; the limit is %d by %d, at one pixel a cell", path,
                      header.width, header.height, max_width, max_height);
    else
        status = decode(path, &header, image, error);
    png_image_free(&header);
    return status;
}
