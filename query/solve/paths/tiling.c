#include "query/solve/paths/tiling.h"

#include "game/support/key_set.h"

pc_status tiling_list_add(tiling_list *list, const tiling *added, job *work, pc_error *error)
{
    TRY(ARRAY_REACH(list->items, list->capacity, list->count, work, error));
    list->items[list->count++] = *added;
    return PC_OK;
}

void tiling_list_free(tiling_list *list)
{
    job_free(list->items);
    *list = (tiling_list){0};
}

bitboard tiling_cells(const tiling *setup)
{
    bitboard cells = setup->start;
    for (int i = 0; i < setup->count; i++)
        cells |= setup->tiles[i].cells;
    return cells;
}

int tiling_height(const tiling *setup)
{
    return cells_height(tiling_cells(setup));
}

tiling tiling_mirror(const tiling *setup)
{
    tiling mirror = {.start = board_mirror(setup->start), .count = setup->count};
    for (int i = 0; i < setup->count; i++)
        mirror.tiles[i] =
            (tile){board_mirror(setup->tiles[i].cells), mirrored_piece(setup->tiles[i].piece)};
    return mirror;
}

picture tiling_picture(const tiling *setup)
{
    picture image = picture_of_board(setup->start);
    for (int i = 0; i < setup->count; i++)
        picture_paint(&image, setup->tiles[i].cells, piece_colour(setup->tiles[i].piece));
    return image;
}

static pc_status tile_of_move(bitboard board, pc_move move, tile *placed, pc_error *error)
{
    pc_cell cells[4];
    pc_move_cells(move, cells);
    int cleared = board_count(board_full_rows(board));
    bitboard settled = 0;
    for (int i = 0; i < 4; i++) {
        if (cells[i].x < 0 || cells[i].x >= PC_WIDTH || cells[i].y < 0)
            return FAIL(error, PC_ERR_INPUT, "it lies outside the field");
        if (cells[i].y + cleared >= PC_MAX_LINES)
            return FAIL(error, PC_ERR_LIMIT, "a setup has at most %d rows, cleared ones included",
                        PC_MAX_LINES);
        settled |= board_cell(cells[i].x, cells[i].y + cleared);
    }
    *placed = (tile){cells_unsettled(settled, board), move.piece};
    if (placed->cells & board)
        return FAIL(error, PC_ERR_INPUT, "it overlaps a filled cell");
    return PC_OK;
}

pc_status tiling_of_moves(bitboard start, const pc_move *moves, size_t count, tiling *setup,
                          pc_error *error)
{
    if (count > PC_MAX_TO_GO)
        return FAIL(error, PC_ERR_LIMIT, "a setup has at most %d pieces, not %zu", PC_MAX_TO_GO,
                    count);
    *setup = (tiling){.start = start, .count = (int)count};
    bitboard board = start;
    for (size_t i = 0; i < count; i++) {
        pc_status status = tile_of_move(board, moves[i], &setup->tiles[i], error);
        if (status != PC_OK) {
            error_prefix(error, "piece %zu (%c)", i + 1, piece_letter(moves[i].piece & 7));
            return status;
        }
        board |= setup->tiles[i].cells;
    }
    return PC_OK;
}

bitboard cells_settled(bitboard cells, bitboard board)
{
    for (bitboard full = board_full_rows(board); full; full &= full - 1) {
        bitboard below = (full & -full) - 1;
        cells = (cells & ~below) | (cells & below) << PC_WIDTH;
    }
    return cells;
}

bitboard cells_unsettled(bitboard cells, bitboard board)
{
    for (bitboard full = board_full_rows(board); full;) {
        bitboard through = board_full(cells_height(full));
        cells = (cells & ~through) | (cells & through) >> PC_WIDTH;
        full &= through >> PC_WIDTH;
    }
    return cells;
}

bitboard cells_skipped_rows(bitboard cells)
{
    bitboard skipped = 0;
    for (int y = board_lowest_bit(cells) / PC_WIDTH + 1; y < cells_height(cells); y++)
        if (!board_row(cells, y))
            skipped |= board_cell(0, y);
    return skipped;
}

void tiling_public(const tiling *setup, pc_tile tiles[PC_MAX_TO_GO])
{
    for (int i = 0; i < setup->count; i++) {
        bitboard left = setup->tiles[i].cells;
        tiles[i].piece = setup->tiles[i].piece;
        for (int n = 0; n < 4; n++, left &= left - 1) {
            int bit = board_lowest_bit(left);
            tiles[i].cells[n] = (pc_cell){(int16_t)(bit % PC_WIDTH), (int16_t)(bit / PC_WIDTH)};
        }
    }
}
