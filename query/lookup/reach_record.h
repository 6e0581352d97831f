/* pcPotential of one board, for every bag residue and held piece, and its recurrence. */
#ifndef QUERY_LOOKUP_REACH_RECORD_H
#define QUERY_LOOKUP_REACH_RECORD_H

#include "game/support/bytes.h"
#include "query/lookup/layer_solver.h"

/* A set of residues: bit g for residue g. Bit 0 is never set. */
typedef unsigned __int128 bag_set;

/* A set of states: residue g with piece h held is bit g of bags[h]. */
typedef struct {
    bag_set bags[PC_PIECES];
} reach_record;

/* The residues with which the board can be cleared when nothing is held. */
bag_set reach_record_unheld(const reach_record *record);

/* `held` may be PC_NO_PIECE; `bag` is not 0. */
static inline bool reach_record_has(const reach_record *record, pc_bag bag, pc_piece held)
{
    return (held == PC_NO_PIECE ? reach_record_unheld(record) : record->bags[held]) >> bag & 1;
}

/* Of all eight hold states. */
int reach_record_count(const reach_record *record);

/* The states that placing `piece` can leave, from those in `before`. False if there is none. */
bool reach_record_place(const reach_record *before, pc_piece piece, reach_record *after);

recurrence reach_recurrence;

static inline reach_record reach_record_in(const record_pool *pool, uint32_t number)
{
    reach_record record;
    memcpy(&record, pool_record(pool, number).words, sizeof record);
    return record;
}

/* As a table stores it. */
void reach_record_pack(const reach_record *record, byte_buffer *out);
bool reach_record_unpack(byte_cursor bytes, reach_record *record);

#endif
