/* A beam over low stacks, each with a height at which it is to be cleared.
 *
 * Stacks whose perfect clears come with the same piece are ranked against each other only, so quick
 * clears, slow ones and recoveries all stay in the beam until their points can be compared. An
 * empty hold is treated as holding the current piece, which allows the same orders.
 */
#ifndef QUERY_BLITZ_CLEAR_BEAM_H
#define QUERY_BLITZ_CLEAR_BEAM_H

#include "game/play/landing.h"
#include "game/support/key_set.h"
#include "query/blitz/low_stack.h"
#include "query/blitz/planner.h"
#include "query/blitz/potential_batch.h"
#include "query/blitz/relay.h"

/* Two more lines take five more pieces. */
enum { STRATUM_PIECES = 5, STRATA = 3 };

typedef struct {
    uint64_t cells;
    uint8_t rows; /* 0 straight after a perfect clear */
    uint8_t held, chain, combo;
    uint32_t lines; /* since the root */
} clear_state;

typedef struct {
    clear_state state;
    double score, rank; /* of the best line to it */
    uint32_t previous;  /* on that line */
    pc_move move;
    bool listed; /* the table, which does not hold every stack, can speak for this one */
} clear_node;

typedef struct {
    uint32_t from, to;
    float points; /* at level 1 */
    pc_move move;
} clear_edge;

typedef struct {
    ranked *items;
    size_t count, capacity, width;
    _Atomic double cutoff; /* only rises, so a thread that sees an old one lets too much through */
} stratum;

typedef struct {
    size_t first_node, first_edge; /* edges are in the layer that they lead to */
} clear_layer;

typedef struct {
    planner *player;
    lander air;

    /* The last search. Layer d has the nodes after d moves, and layers[depth + 1] ends them. */
    const game_state *root;
    const queue_view *view;
    int first_piece; /* the place in the view of the current piece */
    bool one_clear;  /* lines end at a perfect clear, levels do not count, and edges are kept */
    int depth;
    clear_layer *layers;
    clear_node *nodes;
    clear_edge *edges;
    size_t node_count, edge_count, layer_capacity, node_capacity, edge_capacity;

    /* The layer being made. */
    pc_piece current;
    relay offers;
    potential_batch asked;
    key_set states;
    clear_node *candidates;
    size_t candidate_capacity;
    stratum strata[STRATA + 1]; /* the first is for empty boards */
    int t_wait, i_wait;         /* pieces before the next of each */
    struct level_step {
        int32_t level;
        uint8_t air_inputs[NARROW_LINES + 1]; /* by the stack's height */
    } * levels;                               /* by lines since the root */
    size_t level_capacity;
} clear_beam;

static inline low_stack state_stack(const clear_state *state)
{
    return (low_stack){state->cells, state->rows};
}

/* Searches `depth` moves, or until no stack is left; beam->depth says which. */
pc_status clear_beam_run(clear_beam *beam, const game_state *root, const queue_view *view,
                         int depth, bool one_clear, pc_error *error);
void clear_beam_free(clear_beam *beam);

/* A node's points and H, less the worth of the lines that it uses up to its perfect clear. */
double clear_beam_prospect(const clear_beam *beam, const clear_node *node);

/* The best line to a node, with `hold` as the player presses it. */
void clear_beam_line(const clear_beam *beam, uint32_t node, move_list *line);

#endif
