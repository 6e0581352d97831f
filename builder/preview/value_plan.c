#include "builder/preview/value_plan.h"

/* A class is stored if a lookup would otherwise walk a tree of more than MOST_EFFORT classes,
 * counting a stored one as STORED_EFFORT. This trades the table's size against the slowest lookup.
 */
enum { MOST_EFFORT = 20000, STORED_EFFORT = 400 };

pc_status value_sums_fit(const scoring *constants, int to_go, int lines, pc_error *error)
{
    uint64_t game = events_most_points(constants, to_go, lines, 0) / events_point_unit(constants);
    for (pc_bag bag = PC_FULL_BAG; bag; bag >>= 1)
        if (bag_deal_count(bag, to_go + 1) > UINT32_MAX / (game + 1))
            return FAIL(error, PC_ERR_LIMIT,
                        "a values table cannot hold the scores of %d lines with %d pieces to go",
                        lines, to_go);
    return PC_OK;
}

static uint8_t edge_traits(class_edge edge, const planned_class *child)
{
    int lines = event_lines(edge_event(edge));
    if (lines == 0)
        return child->traits & CHAIN_MATTERS;
    bool difficult = lines == MOST_LINES_AT_ONCE || event_spin(edge_event(edge)) != PC_SPIN_NONE;
    return COMBO_MATTERS | (difficult ? CHAIN_MATTERS : 0);
}

static void choose_stored(value_plan *plan, int to_go, const uint16_t *effort_below,
                          uint16_t *effort)
{
    const class_layer *graph = &plan->graph->layers[to_go];
    planned_layer *layer = &plan->layers[to_go];
    for (uint32_t number = 0; number < graph->count; number++) {
        planned_class *planned = &layer->classes[number];
        uint32_t walked = 1;
        for (uint32_t i = graph->first[number]; i < graph->first[number + 1]; i++) {
            uint32_t child = edge_child(graph->edges[i]);
            planned->traits |= edge_traits(graph->edges[i], &layer[-1].classes[child]);
            walked += to_go > 1 ? effort_below[child] : 0;
        }
        planned->stored = walked > MOST_EFFORT || to_go == plan->graph->to_go;
        effort[number] = planned->stored ? STORED_EFFORT : (uint16_t)walked;
        layer->stored_count += planned->stored;
    }
}

static void demand_children(value_plan *plan, int to_go, uint32_t number)
{
    const class_layer *graph = &plan->graph->layers[to_go];
    for (uint32_t left = plan->layers[to_go].classes[number].streaks; left; left &= left - 1) {
        const event_effect *effects = plan->effects[__builtin_ctz(left)];
        for (uint32_t i = graph->first[number]; i < graph->first[number + 1]; i++) {
            planned_class *child = &plan->layers[to_go - 1].classes[edge_child(graph->edges[i])];
            uint32_t streak = effects[edge_event(graph->edges[i])].streak;
            child->streaks |= 1u << streak_that_matters(streak, child->traits);
        }
    }
}

/* A stored class has rows for no combo, and for each combo that play from above can bring. */
static pc_status number_rows(value_plan *plan, int to_go, job *work, pc_error *error)
{
    planned_layer *layer = &plan->layers[to_go];
    layer->stored = job_alloc(work, layer->stored_count + 1, sizeof *layer->stored, error);
    if (!layer->stored)
        return PC_ERR_MEMORY;
    uint32_t listed = 0;
    for (uint32_t number = 0; number < plan->graph->layers[to_go].count; number++) {
        planned_class *planned = &layer->classes[number];
        if (planned->stored) {
            planned->streaks |= 1u | 1u << streak_that_matters(1, planned->traits);
            layer->stored[listed++] = number;
        }
        memcpy(planned->first_row, layer->rows, sizeof layer->rows);
        layer->rows[VALUE_CHANCE] += planned->streaks != 0;
        layer->rows[VALUE_SCORE] += (uint32_t)__builtin_popcount(planned->streaks);
        demand_children(plan, to_go, number);
    }
    return PC_OK;
}

static void list_effects(value_plan *plan, const scoring *constants)
{
    plan->point_unit = events_point_unit(constants);
    for (uint32_t streak = 0; streak < STORED_STREAKS; streak++) {
        for (unsigned event = 0; event < EVENT_COUNT; event++) {
            event_effect *effect = &plan->effects[streak][event];
            effect->streak = streak;
            effect->points =
                (uint32_t)event_points(constants, event, &effect->streak) / plan->point_unit;
        }
    }
}

pc_status value_plan_make(value_plan *plan, const class_graph *graph, const scoring *constants,
                          job *work, pc_error *error)
{
    *plan = (value_plan){.graph = graph};
    list_effects(plan, constants);
    uint16_t *effort_below = NULL;
    for (int to_go = 0; to_go <= graph->to_go; to_go++) {
        size_t count = (size_t)graph->layers[to_go].count + 1;
        plan->layers[to_go].classes = job_alloc(work, count, sizeof(planned_class), error);
        uint16_t *effort =
            plan->layers[to_go].classes ? job_alloc(work, count, sizeof *effort, error) : NULL;
        if (effort && to_go > 0)
            choose_stored(plan, to_go, effort_below, effort);
        job_free(effort_below);
        effort_below = effort;
        if (!effort)
            return PC_ERR_MEMORY;
        plan->layers[to_go].first_record = plan->records;
        plan->records += plan->layers[to_go].stored_count;
    }
    job_free(effort_below);
    for (int to_go = graph->to_go; to_go >= 0; to_go--)
        TRY(number_rows(plan, to_go, work, error));
    return PC_OK;
}

void value_plan_free(value_plan *plan)
{
    for (int to_go = 0; to_go <= PC_MAX_TO_GO; to_go++) {
        job_free(plan->layers[to_go].classes);
        job_free(plan->layers[to_go].stored);
    }
}
