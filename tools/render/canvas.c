#include "tools/render/canvas.h"

#include <string.h>

enum {
    USUAL_CELL_PIXELS = 24,
    LEAST_CELL_PIXELS = 2,
    LEAST_LINED_CELL_PIXELS = 5,
    COMFORTABLE_SIDE = 1000,
    MAX_SIDE = 65535,
    MAX_PIXELS = 1 << 28,
};

canvas canvas_for(int columns, int rows, int cell_pixels)
{
    rows = rows > 0 ? rows : 1;
    if (!cell_pixels) {
        int fitting = COMFORTABLE_SIDE / (rows > columns ? rows : columns);
        cell_pixels = fitting < USUAL_CELL_PIXELS ? fitting : USUAL_CELL_PIXELS;
        cell_pixels = cell_pixels > LEAST_CELL_PIXELS ? cell_pixels : LEAST_CELL_PIXELS;
    }
    return (canvas){cell_pixels, rows, columns * cell_pixels, rows * cell_pixels};
}

pc_status canvas_check(const canvas *sheet, pc_error *error)
{
    if (sheet->width > MAX_SIDE || sheet->height > MAX_SIDE ||
        (int64_t)sheet->width * sheet->height > MAX_PIXELS)
        return FAIL(error, PC_ERR_LIMIT,
                    "an image of %d by %d pixels is past the limit of %d a side and %d in all",
                    sheet->width, sheet->height, MAX_SIDE, MAX_PIXELS);
    return PC_OK;
}

void canvas_line(const canvas *sheet, grid view, int line, uint8_t *pixels)
{
    int size = sheet->cell_pixels;
    bool lined = size >= LEAST_LINED_CELL_PIXELS;
    bool on_line = lined && line % size == size - 1;
    int y = sheet->rows - 1 - line / size;
    for (int x = 0; x < view.width; x++, pixels += size) {
        memset(pixels, on_line ? COLOUR_LINE : grid_cell(view, x, y), (size_t)size);
        if (lined)
            pixels[size - 1] = COLOUR_LINE;
    }
}

uint32_t palette_rgb(int colour)
{
    return colour == COLOUR_LINE ? 0x2b2f38 : colour_rgb[colour];
}
