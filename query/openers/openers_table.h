/* The `openers` table: the best four-piece setup for seven known pieces, and sets to memorise.
 * docs/format/openers.md has the layout. */
#ifndef QUERY_OPENERS_OPENERS_TABLE_H
#define QUERY_OPENERS_OPENERS_TABLE_H

#include "pcbase/opener.h"
#include "query/preview/tables/starts.h"
#include "query/session.h"
#include "query/solve/paths/queue_set.h"

#define OPENERS_KIND "openers"
#define OPENERS_STARTS_SECTION "starts"
#define OPENERS_SETS_SECTION "sets"

enum {
    OPENERS_REVISION = 1,
    OPENING_PIECES = 4,
    HAND_PIECES = OPENING_PIECES + 1,
    START_PIECES = 1 + START_QUEUE,
    OPENERS_BLOCK_STARTS = 420,
    MAX_MEMORISED = 8,
    LEFTOVER_NUMBERS = (PC_FULL_BAG + 1) * (PC_PIECES + 1),
};

/* The three records are stored as they lie in memory. */
typedef struct __attribute__((packed)) {
    uint64_t board;  /* settled */
    uint16_t solved; /* deals of the hidden pieces; 0 if no setup has any */
    pc_piece kept;   /* the one of the first five that is not placed */
} best_opening;

typedef struct {
    uint64_t board;
    piece_counts pieces;
    uint64_t build;  /* orders of the first five pieces */
    uint64_t solved; /* whole deals that begin with one of those */
} memorised_setup;

typedef struct {
    uint64_t count;
    uint64_t queues, deals; /* all orders of five pieces, and the ways to go on after each */
    uint64_t build, solved;
    memorised_setup setups[MAX_MEMORISED];
} memorised_set;

/* A leftover is the pieces of `bag` in any order, after `twice` in hold unless that is none. */
static inline uint32_t leftover_number(pc_bag bag, pc_piece twice)
{
    return (uint32_t)bag * (PC_PIECES + 1) + twice;
}

/* The pieces that a hand's setup is made of; 0 if the hand lacks `kept`. */
piece_counts opening_pieces(const pc_piece hand[HAND_PIECES], pc_piece kept);

/* Whether a stored setup is none, or could follow from the hand on the table's root. */
bool opening_is_sound(const table *file, const pc_piece hand[HAND_PIECES], best_opening best);

pc_status openers_read_start(const table *file, table_reader *reader, uint32_t number,
                             best_opening *best, pc_error *error);
pc_status openers_read_set(const table *file, table_reader *reader, uint32_t number,
                           memorised_set *set, pc_error *error);

#endif
