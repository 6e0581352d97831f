/* The boards on some way to a goal, with the pieces that a pattern can deal. */
#ifndef QUERY_SOLVE_PATHS_LIVE_BOARDS_H
#define QUERY_SOLVE_PATHS_LIVE_BOARDS_H

#include "game/mover.h"
#include "query/solve/paths/queue_set.h"

/* Place exactly `count` pieces inside `allowed`, so that they cover `fill`. For a perfect clear,
 * both are all the empty cells. */
typedef struct {
    const mover *moves;
    bitboard start, fill, allowed;
    int count;
    bool no_extras;          /* every piece covers some of `fill` */
    const key_set *playable; /* the piece_counts that may have been played at some point */
} search_goal;

/* Whether a piece on `cells`, which is number `placed` from 0, can still be part of the goal. */
static inline bool goal_admits(const search_goal *goal, bitboard board, bitboard cells, int placed)
{
    return !(cells & ~goal->allowed) && (!goal->no_extras || cells & goal->fill) &&
           board_count(goal->fill & ~board & ~cells) <= 4 * (goal->count - placed - 1);
}

/* The playable counts of one size are numbered, and a board keeps a bit for each with which it is
 * of use. Past 64 they share bits, which prunes less and loses nothing. */
typedef uint64_t count_classes;

typedef struct live_boards live_boards;

/* The goal must outlive the result. */
pc_status live_boards_find(const search_goal *goal, job *work, live_boards **live, pc_error *error);
void live_boards_free(live_boards *live);

/* 0 if the counts are not playable. */
count_classes live_class(const live_boards *live, piece_counts played);

/* The classes with which the goal can be met from each of at most MAX_PLACEMENTS boards, which are
 * not settled. */
void live_classes_of_boards(const live_boards *live, int placed, const bitboard *boards, int count,
                            count_classes *classes);

#endif
