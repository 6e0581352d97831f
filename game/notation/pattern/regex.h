/* Regular expressions over pieces.
 *
 * An expression becomes the set of queues that it matches, so a filter is one intersection and no
 * queue is tested alone. A general matcher would have to list them, in time without a bound.
 */
#ifndef GAME_NOTATION_PATTERN_REGEX_H
#define GAME_NOTATION_PATTERN_REGEX_H

#include "game/notation/pattern/algebra.h"
#include "game/notation/pattern/scanner.h"

enum { MAX_REGEX_PARTS = 512 };

typedef struct {
    uint8_t kind, pieces;
    int16_t first, second; /* parts */
    int16_t least, most;
} regex_part;

typedef struct {
    regex_part parts[MAX_REGEX_PARTS];
    int count; /* the last is the whole */
} piece_regex;

/* Reads from after the opening '/' to after the closing one. */
pc_status regex_read(scanner *text, piece_regex *regex);

/* Every queue of `total` pieces with a match among its positions first to end - 1. Its `undealt`
 * are full, so that intersecting with it leaves another set's as they are. */
uint32_t regex_matches(algebra *sets, const piece_regex *regex, int first, int end, int total);

#endif
