/* A second, slower simulator on a grid of characters, and configurations to try it on. */
#ifndef TESTS_QUERY_CONSTRUCT_REFEREE_H
#define TESTS_QUERY_CONSTRUCT_REFEREE_H

#include "pcbase/construct.h"

/* Whether some sequence builds it, by the words of Theorem 3; else the condition that fails. */
pc_construct_verdict theorem_verdict(const pc_configuration *target);

/* NULL if the moves are real pieces that fall straight to their cells, keep to the headroom and
 * leave just `target`, with the counts right; else what is wrong. */
const char *referee_objection(const pc_configuration *target, const pc_construction *built);

/* Rows that are neither empty nor full, with about `percent` of the cells filled. */
pc_configuration random_rows(uint64_t *seed, int width, int height, int percent, uint64_t *rows);

/* The same, drawn again until it is constructible. */
pc_configuration random_target(uint64_t *seed, int width, int height, int percent, uint64_t *rows);

/* Like the paper's example: 25 cells in 7 rows of width 13. */
pc_configuration random_like_example(uint64_t *seed, uint64_t rows[7]);

#endif
