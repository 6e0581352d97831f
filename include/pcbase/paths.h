/* pcbase: every solution of a board, and the queues that each serves. */
#ifndef PCBASE_PATHS_H
#define PCBASE_PATHS_H

#include "pcbase/cover.h"

typedef struct {
    pc_board board;
    const pc_pattern *pattern;
    bool avoid_hold;
    /* If set, a solution serves a queue only when its leftover helps to meet the best expression
     * that the queue can meet. */
    const pc_saves *saves;
    bool ignore_undealt; /* a save is the unplayed piece alone, without the rest of the bag */
} pc_paths_question;

/* An answer. It belongs to the session that made it: use it on that session's thread, and free it
 * before the session closes. */
typedef struct pc_paths pc_paths;

typedef struct {
    uint64_t unique;  /* sets of placements that serve some queue */
    uint64_t minimal; /* of those, the ones that no single other solution can stand in for */
    /* Distinct queues, cut to the pieces to go and, with hold, one more. */
    uint64_t solved, total;
    /* The same with each queue as often as the pattern gives it, and of those, the ones that can
     * leave each piece unplayed. */
    uint64_t solved_weight, total_weight, leaving[PC_PIECES];
    int32_t to_go, queue_length;
} pc_paths_counts;

typedef struct {
    pc_tile tiles[PC_MAX_TO_GO]; /* `to_go` of them, in no playing order */
    uint64_t served;             /* queues */
    bool minimal;
} pc_path;

/* More than 2,097,152 cut queues is PC_ERR_LIMIT. */
PC_API pc_status pc_find_paths(pc_session *session, const pc_paths_question *question,
                               pc_paths **paths, pc_error *error);

/* NULL is allowed. */
PC_API void pc_paths_free(pc_paths *paths);

PC_API void pc_paths_count(const pc_paths *paths, pc_paths_counts *counts);

/* In the calls below, `solution` must be under `unique` and `queue` under `total`. Solutions that
 * serve more queues come first, and queues are sorted TILJSZO. */

PC_API void pc_paths_solution(const pc_paths *paths, uint64_t solution, pc_path *path);

/* Writes `queue_length` pieces. */
PC_API void pc_paths_queue(const pc_paths *paths, uint64_t queue, pc_piece *pieces);

PC_API bool pc_paths_serves(const pc_paths *paths, uint64_t solution, uint64_t queue);

#define PC_ANY_QUEUE UINT64_MAX

/* Writes the `to_go` moves with which the queue plays the solution; PC_ERR_INPUT if the solution
 * does not serve it. PC_ANY_QUEUE stands for the first queue that it does serve. */
PC_API pc_status pc_paths_moves(const pc_paths *paths, uint64_t solution, uint64_t queue,
                                pc_move moves[PC_MAX_TO_GO], pc_error *error);

#endif
