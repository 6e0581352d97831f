/* A board's feature vector, and the heuristic H over it. */
#ifndef QUERY_BLITZ_BOARD_FEATURES_H
#define QUERY_BLITZ_BOARD_FEATURES_H

#include "pcbase/blitz.h"

typedef struct {
    int16_t total_height, height; /* the sum of the columns' heights, and the greatest */
    int16_t holes;                /* empty cells under a filled one */
    int16_t bumpiness;            /* between neighbouring columns, leaving out the lowest */
    int16_t wells;                /* the depths of columns under both their neighbours, summed */
    int16_t ready_rows;           /* that an I in the lowest column would clear, up to 4 */
    int16_t flexibility;          /* how many of the seven pieces can be dropped leaving no hole */
    int16_t pc_potential;         /* left 0 here */
} features;

features features_of(const pc_field *field);
double features_worth(const features *board, const pc_blitz_weights *weights);

#endif
