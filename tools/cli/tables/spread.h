/* The answer of `potential` for many states of one board. */
#ifndef TOOLS_CLI_TABLES_SPREAD_H
#define TOOLS_CLI_TABLES_SPREAD_H

#include "pcbase/potential.h"
#include "tools/cli/verb.h"

typedef struct {
    pc_state state;
    bool every_bag, every_held;
    bool with_counts;
    bool reachable_told; /* by tell_reachable_states */
} potential_question;

/* Prints how many states are reachable, ahead of a slow count. */
pc_status tell_reachable_states(cli_request *request, pc_session *session,
                                potential_question *asked, pc_error *error);

pc_status answer_spread(cli_request *request, pc_session *session, const potential_question *asked,
                        pc_error *error);

/* Sets "reachable", and "solved" and "total" if there are counts. */
void put_potential(json_t *object, bool reachable, const pc_chance *chance);
void put_state(json_t *object, pc_bag bag, pc_piece held);

#endif
