#include "game/play/playfield.h"

pc_move pose_canonical(pc_move pose)
{
    const piece_shape *shape = &piece_shapes[pose.piece][pose.facing];
    const piece_shape *alike = &piece_shapes[pose.piece][shape->first_alike];
    pose.facing = shape->first_alike;
    pose.x = (int8_t)(pose.x - shape->centre_x + alike->centre_x);
    pose.y = (int8_t)(pose.y - shape->centre_y + alike->centre_y);
    return pose;
}

bool pose_same_cells(pc_move a, pc_move b)
{
    a = pose_canonical(a);
    b = pose_canonical(b);
    return a.piece == b.piece && a.facing == b.facing && a.x == b.x && a.y == b.y;
}

int playfield_height(const pc_field *field)
{
    int height = PC_FIELD_ROWS;
    while (height > 0 && !field->rows[height - 1])
        height--;
    return height;
}

int playfield_lock(pc_field *field, pc_move pose)
{
    pc_cell cells[4];
    pc_move_cells(pose, cells);
    for (int i = 0; i < 4; i++)
        field->rows[cells[i].y] |= (uint16_t)(1u << cells[i].x);
    int kept = 0;
    for (int y = 0; y < PC_FIELD_ROWS; y++)
        if (field->rows[y] != FULL_ROW)
            field->rows[kept++] = field->rows[y];
    for (int y = kept; y < PC_FIELD_ROWS; y++)
        field->rows[y] = 0;
    return PC_FIELD_ROWS - kept;
}

pc_field playfield_from_board(bitboard board)
{
    pc_field field = {{0}};
    int kept = 0;
    for (int y = 0; y < PC_MAX_LINES; y++)
        if (board_row(board, y) != FULL_ROW)
            field.rows[kept++] = (uint16_t)board_row(board, y);
    return field;
}

bitboard playfield_board(const pc_field *field)
{
    bitboard board = 0;
    for (int y = PC_MAX_LINES - 1; y >= 0; y--)
        board = board << PC_WIDTH | field->rows[y];
    return board;
}
