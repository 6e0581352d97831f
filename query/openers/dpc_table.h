/* The `dpc` table: setups that make a T-spin double from a leftover and a bag, and leave a perfect
 * clear with exactly the next bag. docs/format/dpc.md has the layout. */
#ifndef QUERY_OPENERS_DPC_TABLE_H
#define QUERY_OPENERS_DPC_TABLE_H

#include "pcbase/opener.h"
#include "query/session.h"
#include "query/solve/paths/assembly.h"

#define DPC_KIND "dpc"
#define DPC_SETUPS_SECTION "setups"
#define DPC_LEFTOVERS_SECTION "leftovers"

enum { DPC_REVISION = 1, DPC_PIECES = 8, DPC_ROWS = 6, DPC_CLEAR_LINES = 4, BAG_ORDERS = 5040 };

#define NO_DPC_SETUP UINT32_MAX
#define DPC_CONDITIONS (&(const pc_conditions){.mode = PC_MODE_TSD})

/* Stored as it lies in memory, as is the next. */
typedef struct {
    uint64_t tiles[DPC_PIECES]; /* the cells, and the piece in the top four bits; ascending */
    uint32_t build, solved;     /* of BAG_ORDERS each */
    uint64_t points;            /* summed over the solved orders, the T-spin's included */
} dpc_setup;

typedef struct {
    uint32_t first, count; /* of its setups */
    uint32_t covered, solved;
    uint32_t set_count, set[PC_MAX_SET_SETUPS];
    uint32_t best[BAG_ORDERS]; /* or NO_DPC_SETUP */
} dpc_leftover;

enum { DPC_PIECE_SHIFT = 60 };

tiling dpc_tiling(const dpc_setup *setup);

/* Orders are numbered alphabetically. */
void bag_order_numbered(uint32_t number, pc_piece order[PC_PIECES]);

pc_status dpc_read_setup(const table *file, table_reader *reader, uint32_t number, dpc_setup *setup,
                         pc_error *error);
pc_status dpc_read_leftover(const table *file, table_reader *reader, pc_piece leftover,
                            dpc_leftover *read, pc_error *error);

/* The best setup for `pieces`: the one in hold, then a whole bag. */
pc_status dpc_best(pc_session *session, const pc_piece pieces[DPC_PIECES], pc_opening *best,
                   pc_error *error);

#endif
