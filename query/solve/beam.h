/* One pass over the boards that a plan's stages can have, keeping the most promising of each.
 *
 * Forwards it lists boards, a vector of them at a time, without looking at tails. Backwards it
 * works out, for the few boards that lead to a perfect clear, which tails get there. What it finds
 * is always a solution; if it dropped no board, it finds them all.
 */
#ifndef QUERY_SOLVE_BEAM_H
#define QUERY_SOLVE_BEAM_H

#include "query/solve/last_pieces.h"
#include "query/solve/stages.h"

static inline uint32_t beam_widen(uint32_t width)
{
    return width > UINT32_MAX / 4 ? UINT32_MAX : 4 * width;
}

typedef struct {
    uint32_t from, to;
} board_edge;

typedef struct {
    offspring next;
    uint16_t by_parent[OFFSPRING_PARENTS * MAX_PLACEMENTS];
} beam_bench;

/* What a long pass reports. With no total, it reports its own boards. */
typedef struct {
    const char *stage; /* NULL off the calling thread */
    uint64_t done, total;
} beam_progress;

/* Starts as {0} but for the first three fields, and may be used again. */
typedef struct {
    const mover *moves;
    job *work;
    beam_progress progress;

    size_t offered[PC_MAX_TO_GO], kept[PC_MAX_TO_GO]; /* the last pass's boards, by number to go */

    const stage_plan *plan;
    last_pairs endings;
    beam_bench *bench;
    key_set candidates;
    bitboard *boards;
    uint32_t *value_at; /* by board: its unplayed_set for each tail of its stage; 0 if all empty */
    uint32_t *ranks;    /* by candidate */
    board_edge *edges;
    span *stage_boards, *step_edges;
    unplayed_set *values, *united;
    size_t board_count, edge_count, value_count;
    size_t board_capacity, value_at_capacity, rank_capacity, edge_capacity, stage_capacity,
        step_capacity, value_capacity, united_capacity;
} beam;

/* The forward half. Keeps `width` boards of each early stage, and more of a late one. The plan must
 * stay as it is while the results below are in use. After any failure the beam can only be freed.
 */
pc_status beam_list(beam *search, const stage_plan *plan, bitboard root, uint32_t width,
                    pc_error *error);

/* The backward half, once for a listing. */
pc_status beam_retrace(beam *search, pc_error *error);

/* The winning orders of a board with LAST_STAGE_TO_GO to go. */
pc_status beam_last_orders(beam *search, bitboard board, uint64_t *orders, pc_error *error);

/* About how many times as large the last pass would have been with no limit: 1 if it was whole. */
double beam_shortfall(const beam *search);

/* What the plan's queue `number` was found to be able to leave unplayed. */
static inline unplayed_set beam_found(const beam *search, size_t number)
{
    return search->value_at[0] ? search->values[search->value_at[0] + number] : 0;
}

/* For a plan of one queue that was solved: whether a solution goes through this board and tail. */
bool beam_goes_through(const beam *search, bitboard board, tail rest, int to_go);

static inline size_t beam_boards_held(const beam *search)
{
    return search->board_capacity + search->endings.capacity;
}

/* Keeps the first three fields. */
void beam_free(beam *search);

#endif
