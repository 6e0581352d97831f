/* The last pieces of a 4-line perfect clear, worked out backwards from the full board.
 *
 * Most boards that a forward pass makes late in the game are dead ends. Taking pieces off, without
 * asking whether they could get there, gives a superset of the live ones; as a Bloom filter, it
 * lets the forward pass drop the others before it stores or expands them.
 *
 * A board and its mirror image share an entry, which halves the work. Kicks are not symmetric, but
 * a superset may hold both where only one is live.
 */
#ifndef QUERY_LOOKUP_ENDINGS_H
#define QUERY_LOOKUP_ENDINGS_H

#include "game/mover.h"
#include "query/lookup/board_filter.h"

enum { ENDINGS_LINES = 4, ENDINGS_TO_GO = 4 };

typedef struct {
    board_filter by_to_go[ENDINGS_TO_GO + 1];
} endings;

/* Free the result whether or not this succeeds. */
pc_status endings_find(endings *found, const mover *moves, job *work, pc_error *error);
void endings_free(endings *found);

/* Drops the boards that one of the filters shows to be dead ends. */
void endings_keep(const board_filter *filter, offspring *next);

#endif
