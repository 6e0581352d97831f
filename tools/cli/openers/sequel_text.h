/* The pattern to give `percent`, `saves` or `paths` once a setup is built. */
#ifndef TOOLS_CLI_OPENERS_SEQUEL_TEXT_H
#define TOOLS_CLI_OPENERS_SEQUEL_TEXT_H

#include "game/support/bytes.h"
#include "pcbase/core.h"

/* A perfect clear that starts with `held`, which may be none, then `bag` and fresh bags. */
typedef struct {
    pc_piece held;
    pc_bag bag;
    int length; /* of a whole deal; 0 if the deal is not of this form */
} leftover_deal;

/* Appends the queues that can follow the moves' pieces, the one in hold first. */
void put_sequels(byte_buffer *text, leftover_deal deal, const pc_move *moves, int count);

#endif
