#include "tools/render/canvas.h"
#include "tools/render/image.h"

/* One path for the colour, with a rectangle for each run of cells in a row. */
static void draw_colour(byte_buffer *out, grid view, uint8_t colour)
{
    bool begun = false;
    for (int y = 0; y < view.height; y++) {
        for (int x = 0; x < view.width; x++) {
            int start = x;
            while (x < view.width && grid_cell(view, x, y) == colour)
                x++;
            if (x == start)
                continue;
            if (!begun)
                buffer_printf(out, "<path fill=\"#%06x\" d=\"", colour_rgb[colour]);
            begun = true;
            buffer_printf(out, "M%d %dh%dv1H%dz", start, view.height - 1 - y, x - start, start);
        }
    }
    if (begun)
        buffer_printf(out, "\"/>");
}

static void draw_lines(byte_buffer *out, grid view)
{
    buffer_printf(out, "<path stroke=\"#%06x\" stroke-width=\".06\" d=\"",
                  palette_rgb(COLOUR_LINE));
    for (int x = 1; x < view.width; x++)
        buffer_printf(out, "M%d 0V%d", x, view.height);
    for (int y = 1; y < view.height; y++)
        buffer_printf(out, "M0 %dH%d", y, view.width);
    buffer_printf(out, "\"/>");
}

void render_svg(byte_buffer *out, grid view, int cell_pixels)
{
    canvas sheet = canvas_for(view.width, view.height, cell_pixels);
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                  "viewBox=\"0 0 %d %d\"><rect width=\"%d\" height=\"%d\" fill=\"#%06x\"/>",
                  sheet.width, sheet.height, view.width, sheet.rows, view.width, sheet.rows,
                  colour_rgb[COLOUR_EMPTY]);
    for (int colour = COLOUR_EMPTY + 1; colour < COLOURS; colour++)
        draw_colour(out, view, (uint8_t)colour);
    draw_lines(out, view);
    buffer_printf(out, "</svg>\n");
}
