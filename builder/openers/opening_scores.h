/* The mean scores of very many openings, which share few setups. */
#ifndef BUILDER_OPENERS_OPENING_SCORES_H
#define BUILDER_OPENERS_OPENING_SCORES_H

#include "query/openers/opening_score.h"

typedef struct {
    best_opening best;
    opening_view view;
    uint32_t number; /* the caller's */
    double mean_score;
} scored_opening;

/* Brings together the openings that share a board, in an order that depends on nothing else. */
void openings_sort(scored_opening *openings, size_t count);

/* Sets each mean_score as opening_score would, on the job's threads. */
pc_status openings_score(const opening_scorer *scorer, scored_opening *openings, size_t count,
                         pc_error *error);

#endif
