/* The `advice` table: what `opener` would otherwise search for. It has the best setup of every hand
 * of five pieces, and the mean score of each hand's and each start's setup. docs/format/advice.md
 * has the layout. */
#ifndef QUERY_OPENERS_ADVICE_TABLE_H
#define QUERY_OPENERS_ADVICE_TABLE_H

#include "query/openers/openers_table.h"

#define ADVICE_KIND "advice"
#define ADVICE_HANDS_SECTION "hands"
#define ADVICE_SCORES_SECTION "scores"

enum {
    ADVICE_REVISION = 1,
    HAND_NUMBERS = 16807 * (PC_FULL_BAG + 1),
    ADVICE_BLOCK_HANDS = PC_PIECES * (PC_FULL_BAG + 1),
    ADVICE_BLOCK_SCORES = 1260,
};

/* Stored as it lies in memory. */
typedef struct __attribute__((packed)) {
    best_opening best;
    double mean_score;
} hand_advice;

/* `bag` is what is left after the five pieces. Most numbers name no hand that bags can deal. */
uint32_t hand_number(const pc_piece pieces[HAND_PIECES], pc_bag bag);
pc_bag hand_numbered(uint32_t number, pc_piece pieces[HAND_PIECES]);

/* NULL if the session has no such table for the empty board. */
pc_status advice_table_find(pc_session *session, const table **file, pc_error *error);

pc_status advice_read_hand(const table *file, table_reader *reader, uint32_t number,
                           hand_advice *advice, pc_error *error);
pc_status advice_read_score(const table *file, table_reader *reader, uint32_t start,
                            double *mean_score, pc_error *error);

#endif
