/* Ruling out a setup with six to go by the boards that it grows from, whose counts are stored.
 *
 * If placing p on P makes B, a player who holds p at P may place it and hold whatever comes. So,
 * for any bag g, B fails at least as often with nothing held as P does with p held. Few parents
 * are good, and each is shared by many setups.
 */
#ifndef QUERY_OPENERS_SETUP_BOUNDS_H
#define QUERY_OPENERS_SETUP_BOUNDS_H

#include "query/openers/setup_builds.h"

/* What is known of every parent so far. Threads share it. */
typedef struct parent_losses parent_losses;

pc_status parent_losses_new(const chance_table *chance, int pieces, job *work,
                            parent_losses **losses, pc_error *error);
void parent_losses_free(parent_losses *losses);

typedef struct remembered_losses remembered_losses;

/* One thread's view of a family that was made with `traces`. */
typedef struct {
    const chance_table *chance;
    table_reader *reader;
    const setup_family *family;
    pc_bag bag;                               /* 0 if the family's sequels give no bound */
    uint32_t sequels[PC_PIECES];              /* for each piece of the bag, the one that holds it */
    remembered_losses *remembered[PC_PIECES]; /* for the parents before each piece */
} family_bound;

pc_status family_bound_start(family_bound *bound, parent_losses *losses, table_reader *reader,
                             const setup_family *family, const build_counter *counter,
                             pc_error *error);

/* Sets `*exceeds` if the setup surely fails more than `allowed` of the deals that build it. */
pc_status family_bound_exceeds(const family_bound *bound, uint32_t board, const uint32_t *builds,
                               uint64_t allowed, bool *exceeds, pc_error *error);

#endif
