/* What the planners share, and the loop that plays a game with them. */
#ifndef QUERY_BLITZ_PLANNER_H
#define QUERY_BLITZ_PLANNER_H

#include "query/blitz/model.h"
#include "query/blitz/potential.h"

typedef struct clear_search clear_search;

/* The moves that a planner commits to. */
typedef struct {
    pc_move *moves; /* room for PC_BLITZ_MAX_PIECES */
    int count;
} move_list;

/* A planner may play any number of games; earlier ones change only its speed. */
typedef struct {
    job *work;
    bool one_thread; /* the job's other threads are busy with other games */
    blitz_model model;
    pc_blitz_options options;
    potential_source potential;
    route_finder *finder;
    action *actions;      /* MAX_ACTIONS */
    clear_search *clears; /* for PC_STRATEGY_BEST */
    move_list decided;
} planner;

/* Counts memory against `work` and reads tables through `session`. Call planner_close whether or
 * not this succeeds. */
pc_status planner_open(planner *player, pc_session *session, job *work, const pc_blitz_model *model,
                       const pc_blitz_options *options, pc_error *error);
void planner_close(planner *player);

/* Sets `decided` from what is in view alone: no moves if the game is over. `state->next`
 * is 0. They are checked as they are played, and only the first is sure to be legal. */
pc_status planner_decide(planner *player, const game_state *state, const queue_view *view,
                         pc_error *error);

/* Plays a game, starting with the move `first` unless that is NULL. */
pc_status planner_play(planner *player, const pc_blitz_start *start, const pc_move *first,
                       pc_blitz_game *game, pc_error *error);

/* A piece that the bag lacks starts a new one, so any queue can be planned. */
static inline pc_bag bag_after(pc_bag bag, pc_piece piece)
{
    return bag_deal(bag_has(bag, piece) ? bag : PC_FULL_BAG, piece);
}

/* Checks a caller's position, and gives its queue with the bag residue before each piece. Free
 * `bags` with job_free. */
pc_status planner_start(const planner *player, const pc_blitz_start *start, game_state *state,
                        queue_view *whole, pc_bag **bags, pc_error *error);

/* The part of the queue that the player sees from `state`. */
queue_view planner_view(const planner *player, const game_state *state, const queue_view *whole);

/* How many pieces can be placed without seeing another. */
static inline int view_placements(const game_state *state, const queue_view *view)
{
    return view->count + (state->held != PC_NO_PIECE) - view->more;
}

#endif
