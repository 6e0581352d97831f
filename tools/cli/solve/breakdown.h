/* The detail of a `percent` answer: rates by first pieces, and the queues that fail. */
#ifndef TOOLS_CLI_SOLVE_BREAKDOWN_H
#define TOOLS_CLI_SOLVE_BREAKDOWN_H

#include "game/support/bytes.h"
#include "tools/cli/solve/rates.h"

enum { MAX_DEPTH = 6, MAX_SHOWN_QUEUES = 1000000 };

/* Starts as {0} but for the first two fields. */
typedef struct {
    int depth;
    size_t most_shown;
    byte_buffer prefixes;
    size_t open[MAX_DEPTH];       /* the rows of the last queue's prefixes */
    byte_buffer failing, unsaved; /* the pieces of the first such queues */
} breakdown;

/* For pc_percent_question.each_queue. */
void breakdown_add(void *context, const pc_verdict *verdict);

pc_status breakdown_report(cli_request *request, const breakdown *detail, const rates *asked,
                           pc_error *error);
void breakdown_free(breakdown *detail);

#endif
