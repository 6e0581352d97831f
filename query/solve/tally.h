#ifndef QUERY_SOLVE_TALLY_H
#define QUERY_SOLVE_TALLY_H

#include "pcbase/solve.h"

static inline void tally_add(pc_tally *tally, uint64_t weight)
{
    tally->queues++;
    tally->weight += weight;
}

#endif
