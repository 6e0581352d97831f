/* For score, a placement is allowed only if some order of pieces can finish the board it leaves. */
#ifndef QUERY_PREVIEW_SCORE_FINISHABLE_H
#define QUERY_PREVIEW_SCORE_FINISHABLE_H

#include "query/preview/engine.h"

/* For a board that placements have made of the engine's root. */
bool board_is_finishable(player *me, bitboard board, int to_go);

#endif
