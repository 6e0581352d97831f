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

/* The playable counts of one size are numbered, and a board keeps a bit for each with which it is
 * of use. Past 64 they share bits, which prunes less and loses nothing. */
typedef uint64_t count_classes;

typedef struct live_boards live_boards;

/* The goal must outlive the result. */
pc_status live_boards_find(const search_goal *goal, job *work, live_boards **live, pc_error *error);
void live_boards_free(live_boards *live);

/* Whether the goal can be met at all. */
bool live_boards_exist(const live_boards *live);

/* Playable counts go by their numbers in the goal's set. */
typedef struct {
    uint32_t next[PC_PIECES]; /* with one more piece; NO_KEY if that is not playable */
    count_classes bit;
} playable_counts;

const playable_counts *live_counts(const live_boards *live);

typedef struct {
    bitboard cells;
    count_classes classes; /* with which the goal can be met from the board after it */
    uint32_t target;       /* that board's number */
} live_step;

/* Fetches what live_steps will read for these boards, so that their cache misses overlap. */
void live_prefetch(const live_boards *live, int placed, const uint32_t *numbers, size_t count);

/* The placements of a piece that lead on to the goal, in the mover's order. `board` is not settled,
 * and has `number` among those with `placed` pieces; the start has 0. */
int live_steps(const live_boards *live, int placed, uint32_t number, bitboard board, pc_piece piece,
               live_step steps[MAX_PLACEMENTS]);

#endif
