#include "tools/render/grid.h"

const uint32_t colour_rgb[COLOURS] = {0x16181d, 0x2fc4e0, 0x3d62e0, 0xf0922b, 0xf2d338,
                                      0x5bc842, 0xb44fd6, 0xe6404a, 0x9296a0};

grid grid_of_picture(const picture *image, int rows)
{
    int height = rows < PC_FIELD_ROWS ? rows : PC_FIELD_ROWS;
    int filled = picture_height(image);
    return (grid){PC_WIDTH, filled > height ? filled : height, (const uint8_t *)image->cells};
}
