/* The tests between braces in a pattern, such as {T=1 && S<Z}. */
#ifndef GAME_NOTATION_PATTERN_FILTER_H
#define GAME_NOTATION_PATTERN_FILTER_H

#include "game/notation/pattern/algebra.h"
#include "game/notation/pattern/scanner.h"

/* Reads from after the '{' to after the '}', and leaves in `*set` the queues that pass. */
pc_status filter_apply(algebra *sets, scanner *text, uint32_t *set);

#endif
