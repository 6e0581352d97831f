/* pcbase: optimal play for a player who sees only part of the queue.
 *
 * The game. The player places the current piece, or swaps it with the held one and places that.
 * Each piece taken from the queue reveals one more, dealt evenly from the bag, so the queue keeps
 * its length. Holding into an empty hold takes a piece too: one more is revealed before the new
 * current piece is placed, and that piece must be placed.
 *
 * Totals. With n pieces to go, the first n + 1 pieces matter, the held one included. `total` counts
 * the ways to deal those of them that are not yet visible, and every value is a sum over these
 * deals, so it is an exact integer.
 *
 * Ties. Of equal moves the best is the one that leaves the smoothest board (the fewest pairs of a
 * filled and an empty cell side by side or one above the other, walls and floor counting as
 * filled); then the one without hold; then the one whose cells are the lowest number (bit x + 10y).
 * A hold that reveals a piece comes after all placements.
 */
#ifndef PCBASE_BEST_H
#define PCBASE_BEST_H

#include "pcbase/base.h"

enum { PC_MIN_SEE = 2, PC_MAX_SEE = 11, PC_MAX_CHOICES = 448 };

typedef enum {
    /* The most deals that end in a perfect clear. */
    PC_OBJECTIVE_CHANCE,
    /* The most Blitz points at level 1, drops left out, until all the lines are cleared or no
     * placement is allowed. A placement is allowed if some order of pieces, whatever the bag, can
     * finish the board that it leaves, and it scores its best spin. An earlier all clear earns its
     * bonus, and play goes on unless `two_line` ends it. */
    PC_OBJECTIVE_SCORE,
    /* The least cost of leftovers; of equal costs, the most perfect clears. */
    PC_OBJECTIVE_SAVES,
} pc_objective;

#define PC_FAILURE_COST (UINT64_C(1) << 32)

/* What it costs, from 0 to PC_FAILURE_COST, to finish with a piece left over and a bag left after
 * the n + 1 pieces, as [bag][piece]. Row PC_FULL_BAG is a bag just emptied; row 0 is not read. */
typedef struct {
    uint64_t cost[PC_FULL_BAG + 1][PC_PIECES];
} pc_weights;

/* Reads a file in the form of Hydra's weights.txt: on each line a bag (`null` if empty) and the
 * costs of I, J, L, O, S, T and Z. */
PC_API pc_status pc_weights_read(const char *path, pc_weights *weights, pc_error *error);

/* All zero but `board`, `held` and the queue asks for the best chance with a fresh bag to come. */
typedef struct {
    pc_board board;
    pc_piece held;              /* or PC_NO_PIECE */
    pc_piece queue[PC_MAX_SEE]; /* the current piece first */
    uint8_t queue_length;       /* with the held piece, PC_MIN_SEE to PC_MAX_SEE */
    pc_bag bag;                 /* what is left to deal after the queue */
    bool hold_spent;            /* hold was just pressed: the current piece must be placed */
    bool two_line;              /* an all clear after two lines is a success too, at no cost */
    bool back_to_back;          /* for score: the last clear was a quad or a spin */
    int32_t combo;              /* for score: how many placements in a row have just cleared */
    int32_t objective;          /* a pc_objective */
    const pc_weights *weights;  /* for saves; NULL takes them from the `leftovers` table */
} pc_position;

typedef struct {
    uint64_t total;
    uint64_t solved; /* chance and saves: the deals that end in a perfect clear */
    uint64_t points; /* score: summed over the deals */
    /* saves: summed over the deals, the leftover's cost (PC_FAILURE_COST with no perfect clear)
     * less the lowest cost in its bag's row. This is the figure that Hydra prints. */
    uint64_t cost;
} pc_value;

/* A move, and the value of making it and then playing optimally. */
typedef struct {
    pc_value value;
    /* `move.piece` is PC_NO_PIECE in two cases. With `move.hold`, the move is to hold into the
     * empty hold, and replies[p] is the placement to make if piece p is then revealed. Without,
     * there is no move: none can end in a perfect clear (for score: none is allowed). */
    pc_move move;
    pc_move replies[PC_PIECES]; /* `piece` is PC_NO_PIECE where there is none */
} pc_choice;

/* Each call below searches within the session's limits, on any board. A queue that the bag could
 * not have dealt is PC_ERR_INPUT. Results are written only on PC_OK. */

PC_API pc_status pc_best(pc_session *session, const pc_position *position, pc_choice *best,
                         pc_error *error);

/* Every move (for score, every allowed one), best first. */
PC_API pc_status pc_best_choices(pc_session *session, const pc_position *position,
                                 pc_choice choices[PC_MAX_CHOICES], size_t *count, pc_error *error);

/* A position met in optimal play, and the move to make there. */
typedef struct {
    pc_board board; /* cleared rows lie full at the floor */
    pc_piece held;
    pc_piece queue[PC_MAX_SEE]; /* the visible pieces that matter */
    uint8_t queue_length;
    pc_move move;   /* as in pc_choice */
    pc_value value; /* over the deals that lead through this position */
    /* The step that follows if piece p is revealed, or next[PC_NO_PIECE] once nothing more is. 0
     * where there is none: that piece cannot come, or the game is over. */
    uint32_t next[PC_PIECES + 1];
} pc_step;

/* The whole optimal decision tree; steps[0] is its root. Free it, before closing the session, with
 * pc_best_tree_free. */
PC_API pc_status pc_best_tree(pc_session *session, const pc_position *position, pc_step **steps,
                              size_t *count, pc_error *error);
PC_API void pc_best_tree_free(pc_step *steps);

/* A list of queues, each as likely as any other, played with limited sight. */
typedef struct {
    pc_board board;
    /* `count` distinct queues, `length` apart. With hold, a queue's first piece starts in hold. One
     * that is shorter than `length` ends with PC_NO_PIECE. Each has at least n pieces; pieces
     * after the first n + 1 (n without hold) must have been cut off. */
    const pc_piece *queues;
    size_t count, length;
    int32_t see; /* how many pieces are known, the held one included; 0 for all of them */
    bool avoid_hold;
    bool score; /* PC_OBJECTIVE_SCORE in place of PC_OBJECTIVE_CHANCE */
    bool back_to_back;
    int32_t combo;
} pc_queue_list;

/* The value of optimal play summed over the list; `value->total` is its count. The player knows the
 * list, so the hidden pieces come from the queues that match those seen. */
PC_API pc_status pc_best_over_queues(pc_session *session, const pc_queue_list *list,
                                     pc_value *value, pc_error *error);

#endif
