/* Save expressions: tests on the leftovers that one queue can end with.
 *
 * A leftover is the piece that a solution leaves unplayed, if any, plus the undealt bag.
 */
#ifndef GAME_NOTATION_PATTERN_SAVES_H
#define GAME_NOTATION_PATTERN_SAVES_H

#include "game/piece.h"
#include "pcbase/pattern.h"

/* Bit p: some solution leaves piece p unplayed. Bit PC_NO_PIECE: one plays the whole queue. 0: the
 * queue has no solution. */
typedef uint8_t unplayed_set;

/* Bit i is set if expression i holds; none does for a queue with no solution. So the lowest bit is
 * the best save. `undealt` is that of the pattern's node at the queue's end. Under a microsecond.
 */
uint32_t saves_met(const pc_saves *saves, unplayed_set unplayed, uint8_t undealt);

#endif
