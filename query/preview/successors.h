/* The boards that a piece leads to, less those that are known to have no perfect clear. */
#ifndef QUERY_PREVIEW_SUCCESSORS_H
#define QUERY_PREVIEW_SUCCESSORS_H

#include "query/preview/situation.h"

typedef struct successor {
    bitboard board;
    uint32_t alias;  /* shared by boards with the same winning orders; 0 if none is known */
    uint16_t parent; /* the place of the board that it came from */
    pc_piece held;
} successor;

/* Above the cells of any board that can have an alias. */
#define ALIAS_MARK (UINT64_C(1) << (MEMO_NAME_BITS - 1))

/* What the board's winning deals are remembered under. */
static inline bitboard successor_name(const successor *next)
{
    return next->alias ? ALIAS_MARK | next->alias : next->board;
}

/* Up to OFFSPRING_PARENTS boards on which one piece is to be placed. Their successors take over
 * `parents` and `helds`. */
typedef struct {
    size_t count;
    const bitboard *boards;
    const uint16_t *parents;
    const pc_piece *helds;
} parent_list;

/* `out` has room for MAX_PLACEMENTS from each board. Returns how many it made. */
size_t successors_make(player *me, parent_list from, pc_piece piece, successor *out);

static inline size_t successors_of_board(player *me, bitboard board, pc_piece piece, pc_piece held,
                                         successor *out)
{
    return successors_make(me, (parent_list){1, &board, &(uint16_t){0}, &held}, piece, out);
}

/* Drops those that the map of their layer lacks, if there is one, and gives the rest their aliases.
 * Returns how many are left. */
size_t successors_sift(const engine *game, const alias_map *map, successor *boards, size_t count);

/* Smooth boards are the likeliest to be good. `count` is at most PC_MAX_CHOICES. */
void successors_sort_smoothest_first(successor *boards, size_t count, int lines);

/* Puts siblings side by side, in the order in which they came. Parents are below PC_MAX_CHOICES. */
void successors_group(const successor *boards, size_t count, successor *grouped);

#endif
