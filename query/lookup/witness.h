/* A quick look for one perfect clear, which settles pcPotential without listing every board. */
#ifndef QUERY_LOOKUP_WITNESS_H
#define QUERY_LOOKUP_WITNESS_H

#include "game/mover.h"
#include "game/support/job.h"

typedef enum { WITNESS_FOUND, WITNESS_IMPOSSIBLE, WITNESS_UNKNOWN } witness_verdict;

pc_status witness_find(const mover *moves, bitboard board, pc_bag bag, pc_piece held, job *work,
                       witness_verdict *verdict, pc_error *error);

#endif
