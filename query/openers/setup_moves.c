/* Finding the moves behind a setup's board. */
#include "query/openers/setup_search.h"
#include "query/solve/paths/tiling.h"

typedef struct {
    const mover *moves;
    bitboard outline; /* the board, with its cleared rows put back at some heights */
} mould;

static bool fill(const mould *shape, bitboard filled, piece_counts left, pc_piece held,
                 const pc_piece *queue, pc_move *out);

static bool fill_with(const mould *shape, bitboard filled, piece_counts left, pc_piece piece,
                      pc_piece held, const pc_piece *queue, pc_move *out)
{
    if (!count_of_piece(left, piece))
        return false;
    bitboard board = board_settle(filled);
    bitboard room = cells_settled(shape->outline & ~filled, filled);
    placement placed[MAX_PLACEMENTS];
    int count = mover_placements(shape->moves, board, piece, piece == PC_T, placed);
    for (int i = 0; i < count; i++)
        if (!(placed[i].cells & ~room) &&
            fill(shape, filled | cells_unsettled(placed[i].cells, filled), left - one_piece(piece),
                 held, queue, out + 1)) {
            *out = placement_move(board, piece, &placed[i]);
            return true;
        }
    return false;
}

static bool fill(const mould *shape, bitboard filled, piece_counts left, pc_piece held,
                 const pc_piece *queue, pc_move *out)
{
    if (!left)
        return filled == shape->outline;
    if (!queue) {
        for (int piece = 0; piece < PC_PIECES; piece++)
            if (fill_with(shape, filled, left, piece, held, NULL, out))
                return true;
        return false;
    }
    pc_piece current = *queue++;
    return fill_with(shape, filled, left, current, held, queue, out) ||
           fill_with(shape, filled, left, held, current, queue, out);
}

pc_status setup_moves(const mover *moves, bitboard root, uint64_t board, piece_counts pieces,
                      const pc_piece *queue, pc_move *out, pc_error *error)
{
    int lines = mover_lines(moves), cleared = board_cleared_rows(board);
    for (unsigned rows = 0; rows < 1u << lines; rows++) {
        if (__builtin_popcount(rows) != cleared)
            continue;
        bitboard full = 0;
        for (int y = 0; y < lines; y++)
            full |= (bitboard)(rows >> y & 1 ? FULL_ROW : 0) << PC_WIDTH * y;
        mould shape = {moves, full | cells_unsettled(board & ~board_full(cleared), full)};
        if (fill(&shape, root, pieces, queue ? *queue : PC_NO_PIECE, queue ? queue + 1 : NULL, out))
            return PC_OK;
    }
    return FAIL(error, PC_ERR_CORRUPT, "a table holds a setup that cannot be built");
}
