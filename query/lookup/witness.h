/* A quick look for one perfect clear, which proves pcPotential without listing every board. */
#ifndef QUERY_LOOKUP_WITNESS_H
#define QUERY_LOOKUP_WITNESS_H

#include "game/mover.h"
#include "game/support/job.h"

/* `*found` false proves nothing: the search gives up after a number of boards. */
pc_status witness_find(const mover *moves, bitboard board, pc_bag bag, pc_piece held, job *work,
                       bool *found, pc_error *error);

#endif
