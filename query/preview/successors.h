/* The boards that a piece leads to, less those that are known to have no perfect clear. */
#ifndef QUERY_PREVIEW_SUCCESSORS_H
#define QUERY_PREVIEW_SUCCESSORS_H

#include "query/preview/engine.h"

typedef struct {
    bitboard board;
    uint64_t alias;  /* shared by boards with the same winning orders; 0 if none is known */
    uint32_t parent; /* the place of the board that it came from */
} successor;

/* From up to EXPAND_BOARDS boards with `to_go` to go. `out` has room for MAX_PLACEMENTS from each.
 */
size_t successors_of(player *me, const bitboard *boards, int count, pc_piece piece, successor *out);

/* Whether some order of pieces can finish a board that a placement has made. For score only. */
bool board_is_finishable(player *me, bitboard board, int to_go);

#endif
