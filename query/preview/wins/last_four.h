/* The winning deals of boards with four to go, straight from their winning orders. */
#ifndef QUERY_PREVIEW_WINS_LAST_FOUR_H
#define QUERY_PREVIEW_WINS_LAST_FOUR_H

#include "game/support/simd.h"
#include "query/preview/successors.h"
#include "query/preview/wins/slice.h"

/* ORs each board's winning deals of the slice into the slice_words of its parent in `unions`. The
 * boards have aliases, and parents below PC_MAX_CHOICES. */
typedef struct {
    void (*unite)(const engine *game, slice of, const successor *boards, size_t count,
                  uint64_t *unions);
} last_four;

SIMD_DECLARE(last_four, last_four);

#endif
