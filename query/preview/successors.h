/* The boards that a piece leads to, less those that are known to have no perfect clear. */
#ifndef QUERY_PREVIEW_SUCCESSORS_H
#define QUERY_PREVIEW_SUCCESSORS_H

#include "query/preview/engine.h"

typedef struct {
    bitboard board;
    uint32_t alias;  /* shared by boards with the same winning orders; 0 if none is known */
    uint32_t parent; /* the place of the board that it came from */
} successor;

/* What the board's winning deals are remembered under. No board with an alias has bit 63. */
static inline bitboard successor_name(const successor *next)
{
    return next->alias ? UINT64_C(1) << 63 | next->alias : next->board;
}

/* From up to EXPAND_BOARDS boards with `to_go` to go. `out` has room for MAX_PLACEMENTS from each.
 */
size_t successors_of(player *me, const bitboard *boards, int count, int to_go, pc_piece piece,
                     successor *out);

/* Whether some order of pieces can finish a board that a placement has made. For score only. */
bool board_is_finishable(player *me, bitboard board, int to_go);

#endif
