/* How well a built setup goes on: its clears, saves, play with limited sight, and points. */
#ifndef QUERY_OPENERS_SETUP_MEASURES_H
#define QUERY_OPENERS_SETUP_MEASURES_H

#include "query/openers/setup_builds.h"

/* A board, with the queues of each sequel that build it. */
typedef struct {
    const pc_pattern *deal;
    pc_board board;
    const build_counter *family;
    const uint32_t *builds;
} built_setup;

/* The whole deals that build the setup. */
uint64_t setup_built_deals(const build_counter *family, const uint32_t *builds);

/* The whole deals that build and then clear it. */
pc_status setup_solved_deals(pc_session *session, const built_setup *setup, uint64_t *solved,
                             pc_error *error);

/* One thread's scratch space for the next call. Release it with job_free. */
typedef struct clear_count clear_count;

pc_status clear_count_new(const chance_table *chance, table_reader *reader, job *work,
                          clear_count **count, pc_error *error);

/* setup_solved_deals, much faster, or 0 if they are fewer than `least`. The board has 3 to
 * STORED_ORDERS_TO_GO to go, and bags deal all its family's sequels. */
pc_status setup_stored_clears(clear_count *count, const built_setup *setup, uint64_t least,
                              uint64_t *solved, pc_error *error);

/* Sets those of PC_BY_SAVE, PC_BY_SEE and PC_BY_SCORE that the query asks for. */
pc_status setup_measure_fully(pc_session *session, const pc_setup_query *query,
                              const built_setup *setup, double measures[PC_SETUP_MEASURES],
                              pc_error *error);

#endif
