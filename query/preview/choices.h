/* The moves of a situation as a player would make them, and the best of them. */
#ifndef QUERY_PREVIEW_CHOICES_H
#define QUERY_PREVIEW_CHOICES_H

#include "query/preview/search.h"

#define NO_MOVE ((pc_move){.piece = PC_NO_PIECE})

typedef struct {
    outcome made;
    pc_move move;
    bitboard rank; /* the lower wins a tie */
    gain value;
} choice;

typedef struct {
    size_t count;
    choice items[PC_MAX_CHOICES];
} choice_list;

/* Every allowed move, in the order of ties. */
void choices_list(player *me, const situation *at, choice_list *list);

/* Values the moves on all of the engine's threads: every one exactly, or else just enough to know
 * the best. `*best` is NULL if no move is of any use. */
pc_status choices_weigh(engine *game, const situation *at, choice_list *list, bool all_exactly,
                        const choice **best, pc_error *error);

/* The best move of a situation that follows one that has been weighed. If none is of any use, its
 * move is NO_MOVE. `list` is scratch space. */
pc_status choices_best(engine *game, const situation *at, choice_list *list, choice *best,
                       pc_error *error);

#endif
