/* Four-line perfect clears that use each of the seven pieces once, from any twelve cells.
 *
 * Such boards are in no table. There are few ways to cut their empty cells into one bag, so listing
 * those is much faster than a search by moves.
 */
#ifndef BUILDER_OPENERS_BAG_CLEAR_H
#define BUILDER_OPENERS_BAG_CLEAR_H

#include "query/openers/dpc_table.h"

/* One thread's scratch space. */
typedef struct bag_clearer bag_clearer;

/* Call it on the session's thread; any one thread may then use the result. */
pc_status bag_clearer_new(pc_session *session, bag_clearer **clearer, pc_error *error);
void bag_clearer_free(bag_clearer *clearer);

typedef struct {
    uint32_t solved; /* of BAG_ORDERS, with hold */
    uint64_t points; /* of the best clear of each solved order, straight after a T-spin double */
} bag_clear_figures;

/* Points are counted only if at least `least` orders are solved. */
pc_status bag_clear(bag_clearer *clearer, uint64_t stack, uint32_t least,
                    bag_clear_figures *figures, pc_error *error);

#endif
