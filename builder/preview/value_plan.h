/* Which classes of a `values` table are stored, and which score rows those depend on. */
#ifndef BUILDER_PREVIEW_VALUE_PLAN_H
#define BUILDER_PREVIEW_VALUE_PLAN_H

#include "query/preview/tables/value_file.h"

typedef struct {
    uint32_t streaks;                /* that need a score row; 0 if the class needs no row at all */
    uint32_t first_row[VALUE_KINDS]; /* in its layer */
    uint8_t traits;
    bool stored;
} planned_class;

typedef struct {
    planned_class *classes;
    uint32_t rows[VALUE_KINDS];
    uint32_t *stored; /* the stored classes, ascending */
    uint32_t stored_count, first_record;
} planned_layer;

/* What an event does to a streak. */
typedef struct {
    uint32_t points; /* in the plan's unit */
    uint32_t streak;
} event_effect;

typedef struct {
    const class_graph *graph;
    planned_layer layers[PC_MAX_TO_GO + 1];
    event_effect effects[STORED_STREAKS][EVENT_COUNT];
    uint32_t point_unit; /* divides every score, so that sums fit 32 bits */
    uint32_t records;
} value_plan;

/* PC_ERR_LIMIT unless every sum from such a root fits 32 bits. */
pc_status value_sums_fit(const scoring *constants, int to_go, int lines, pc_error *error);

/* Free the plan whether or not this succeeds. */
pc_status value_plan_make(value_plan *plan, const class_graph *graph, const scoring *constants,
                          job *work, pc_error *error);
void value_plan_free(value_plan *plan);

#endif
