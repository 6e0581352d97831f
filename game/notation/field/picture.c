#include "game/notation/field/picture.h"

#include <string.h>

picture picture_of_board(bitboard board)
{
    picture image = {0};
    picture_paint(&image, board, COLOUR_GREY);
    return image;
}

picture picture_of_field(const pc_field *field)
{
    picture image = {0};
    for (int y = 0; y < PC_FIELD_ROWS; y++)
        for (int x = 0; x < PC_WIDTH; x++)
            if (field->rows[y] >> x & 1)
                image.cells[y][x] = COLOUR_GREY;
    return image;
}

static unsigned filled_columns(const picture *image, int y)
{
    unsigned row = 0;
    for (int x = 0; x < PC_WIDTH; x++)
        row |= (unsigned)(image->cells[y][x] != COLOUR_EMPTY) << x;
    return row;
}

pc_field picture_field(const picture *image)
{
    pc_field field;
    for (int y = 0; y < PC_FIELD_ROWS; y++)
        field.rows[y] = (uint16_t)filled_columns(image, y);
    return field;
}

bitboard picture_colour_cells(const picture *image, uint8_t colour)
{
    bitboard cells = 0;
    for (int y = 0; y < PC_MAX_LINES; y++)
        for (int x = 0; x < PC_WIDTH; x++)
            if (image->cells[y][x] == colour)
                cells |= board_cell(x, y);
    return cells;
}

bitboard picture_filled_cells(const picture *image)
{
    return board_full(PC_MAX_LINES) & ~picture_colour_cells(image, COLOUR_EMPTY);
}

int picture_height(const picture *image)
{
    static const uint8_t empty_row[PC_WIDTH];
    int height = PC_FIELD_ROWS;
    while (height > 0 && memcmp(image->cells[height - 1], empty_row, PC_WIDTH) == 0)
        height--;
    return height;
}

void picture_paint(picture *image, bitboard cells, uint8_t colour)
{
    for (; cells; cells &= cells - 1) {
        int bit = board_lowest_bit(cells);
        image->cells[bit / PC_WIDTH][bit % PC_WIDTH] = colour;
    }
}

/* The picture's row for `y` on the field as it stands, when the rows of `cleared` are gone. */
static int row_before_clears(int y, uint64_t cleared)
{
    for (int row = 0; row <= y && row < PC_FIELD_ROWS; row++)
        y += (int)(cleared >> row & 1);
    return y;
}

static void place_around(picture *image, pc_move move, uint64_t cleared)
{
    pc_cell cells[4];
    pc_move_cells(move, cells);
    for (int i = 0; i < 4; i++) {
        int x = cells[i].x, y = row_before_clears(cells[i].y, cleared);
        if (x >= 0 && x < PC_WIDTH && y >= 0 && y < PC_FIELD_ROWS)
            image->cells[y][x] = piece_colour(move.piece);
    }
}

void picture_place(picture *image, pc_move move)
{
    place_around(image, move, 0);
}

int picture_clear_rows(picture *image)
{
    picture kept = {0};
    int rows = 0;
    for (int y = 0; y < PC_FIELD_ROWS; y++)
        if (filled_columns(image, y) != FULL_ROW)
            memcpy(kept.cells[rows++], image->cells[y], PC_WIDTH);
    *image = kept;
    return PC_FIELD_ROWS - rows;
}

picture picture_of_solution(const picture *start, const pc_move *moves, size_t count)
{
    picture image = *start;
    for (size_t i = 0; i < count; i++) {
        uint64_t cleared = 0;
        for (int y = 0; y < PC_FIELD_ROWS; y++)
            cleared |= (uint64_t)!memchr(image.cells[y], COLOUR_EMPTY, PC_WIDTH) << y;
        place_around(&image, moves[i], cleared);
    }
    return image;
}

void picture_text(const picture *image, char text[PICTURE_TEXT_BYTES])
{
    memcpy(text, "-", 2);
    for (int y = picture_height(image) - 1; y >= 0; y--) {
        for (int x = 0; x < PC_WIDTH; x++)
            *text++ = colour_letter(image->cells[y][x]);
        *text++ = y ? '/' : '\0';
    }
}
