/* Patterns as deals that go on: what comes after a pattern ends, and after a setup is built. */
#ifndef QUERY_OPENERS_DEALS_H
#define QUERY_OPENERS_DEALS_H

#include "game/notation/pattern/pattern.h"

/* Queues of exactly `length` pieces. A longer pattern is cut. A shorter one goes on with what its
 * last set has not dealt, and then with fresh bags. Release with pc_pattern_free. */
pc_status deal_of_length(const pc_pattern *pattern, int length, pc_pattern **deal, pc_error *error);

/* The `known` pieces, and then what follows `node`, `length` in all. Release with pc_pattern_free.
 */
pc_status deal_after(const pc_piece *known, int count, const pc_pattern *deal, uint32_t node,
                     int length, pc_pattern **rest, pc_error *error);

/* The same, with what `bag` and fresh bags deal. `length` is more than `count`. */
pc_status deal_of_known(const pc_piece *known, int count, pc_bag bag, int length, pc_pattern **deal,
                        pc_error *error);

#endif
