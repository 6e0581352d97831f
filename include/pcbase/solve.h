/* pcbase: perfect clears for a player who knows the whole queue.
 *
 * Every call works on any board, within the session's limits, and writes its result only on PC_OK.
 * A queue with fewer pieces than the board needs is PC_ERR_INPUT. docs/solving.md has the rules.
 */
#ifndef PCBASE_SOLVE_H
#define PCBASE_SOLVE_H

#include "pcbase/base.h"
#include "pcbase/pattern.h"

/* `percent` refuses a pattern with more queues than this, once they are cut. */
#define PC_MAX_PERCENT_QUEUES UINT64_C(100000000000)

/* Some queues: each distinct one counted once, as solution-finder does, and each counted as often
 * as the pattern gives it before the cut, which is in proportion to its probability. */
typedef struct {
    uint64_t queues, weight;
} pc_tally;

/* One queue's answer. It is valid only during the call. */
typedef struct {
    const pc_piece *pieces;
    int32_t length;
    uint64_t weight;
    bool solved;
    uint32_t saves; /* bit i: save expression i holds */
} pc_verdict;

/* All zero but `board` and `pattern` asks for the rate with hold. */
typedef struct {
    pc_board board;
    const pc_pattern *pattern; /* a piece already in hold comes first */
    const pc_saves *saves;     /* may be NULL */
    bool avoid_hold;
    bool ignore_undealt; /* a save is the unplayed piece alone, without the rest of the bag */
    /* If set, called from the calling thread for each queue, in the pattern's order. What it has
     * been told is incomplete unless pc_percent returns PC_OK. */
    void (*each_queue)(void *context, const pc_verdict *verdict);
    void *context;
} pc_percent_question;

typedef struct {
    pc_tally total, solved;
    int32_t length;                    /* of the queues, once cut */
    bool evenly_weighted;              /* if so, the fractions of `queues` are probabilities */
    pc_tally saved;                    /* some save expression holds */
    pc_tally saves[PC_MAX_SAVES];      /* this one holds */
    pc_tally best_saves[PC_MAX_SAVES]; /* this one holds, and none before it */
} pc_percent_answer;

/* Counts the pattern's queues that can clear the board. They are first cut to one piece more than
 * the board needs, or to just those without hold. */
PC_API pc_status pc_percent(pc_session *session, const pc_percent_question *question,
                            pc_percent_answer *answer, pc_error *error);

typedef struct {
    pc_board board;
    pc_piece held;         /* or PC_NO_PIECE, which it must be with `avoid_hold` */
    const pc_piece *queue; /* the current piece first */
    size_t queue_length;
    bool avoid_hold;
} pc_solve_question;

typedef struct {
    bool solved;
    int32_t move_count;
    /* With the queue used up, `hold` on the last move takes the piece out of hold. */
    pc_move moves[PC_MAX_TO_GO];
} pc_solution;

/* Finds one perfect clear, the same with and without tables, or proves that there is none. */
PC_API pc_status pc_solve(pc_session *session, const pc_solve_question *question,
                          pc_solution *solution, pc_error *error);

enum { PC_MAX_KEYS = 97 };

/* Constant names, such as "hold", "left" and "cw"; docs/solving.md lists them. */
typedef struct {
    int32_t count; /* 0 if a kick file leaves no way there from the spawn position */
    const char *names[PC_MAX_KEYS];
} pc_keys;

/* The fewest key presses for each move of a solution on `board`, without gravity. */
PC_API pc_status pc_solution_keys(pc_session *session, pc_board board, const pc_solution *solution,
                                  pc_keys keys[PC_MAX_TO_GO], pc_error *error);

/* The greatest height below the board's at which the question has a solution; 0 if none has. */
PC_API pc_status pc_solve_shorter(pc_session *session, const pc_solve_question *question,
                                  int *lines, pc_error *error);

#endif
