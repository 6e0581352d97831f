/* From a field to a board of a certain height. */
#include "game/notation/field/field_text.h"
#include "pcbase/notation.h"

enum { DEFAULT_LINES = 4 };

static int fitting_lines(int height, int cells)
{
    if (height < DEFAULT_LINES && cells % 4)
        return DEFAULT_LINES - 1;
    int lines = height > DEFAULT_LINES ? height : DEFAULT_LINES;
    return lines + ((PC_WIDTH * lines - cells) % 4 != 0);
}

pc_status field_board(const parsed_field *field, int lines, pc_board *board, pc_error *error)
{
    int height = picture_height(&field->image);
    if (height > PC_MAX_LINES)
        return FAIL(error, PC_ERR_LIMIT, "the field is %d rows tall, above the limit of %d lines",
                    height, PC_MAX_LINES);
    bitboard cells = picture_filled_cells(&field->image), settled;
    if (!lines)
        lines = field->lines;
    if (!lines && board_count(cells) % 2)
        return FAIL(error, PC_ERR_INPUT,
                    "the field has %d filled cells, so no height leaves a multiple of 4 empty",
                    board_count(cells));
    *board = board_public(cells, lines ? lines : fitting_lines(height, board_count(cells)));
    return board_accept(*board, &settled, error);
}

pc_status pc_parse_board(const char *text, int lines, pc_board *board, pc_error *error)
{
    parsed_field field;
    TRY(field_parse(text, 0, &field, error));
    return field_board(&field, lines, board, error);
}
