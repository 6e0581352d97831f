/* The default method: each row goes on the thinnest scaffold that a sweep can find.
 *
 * The overflow that one row leaves decides how thin the next can be. So a second dynamic program
 * runs up the rows, and keeps the cheapest way found to each kind of overflow.
 */
#include "query/construct/methods.h"

enum {
    KINDS = 8,    /* of overflow: its size, and the side that the sweep started from */
    SLACK = 1,    /* routes that clear this many more rows than the cheapest are kept too */
    EFFORT = 400, /* steps a column for one sweep, which keeps the time linear */
};

/* A way to build the rows up to one. */
typedef struct {
    bool exists;
    uint8_t parent; /* its kind, in the row below */
    int cleared;    /* in all */
    overflow_group overflow;
    size_t start, size; /* this row's drops, in bytes of the store */
} route;

typedef route route_set[KINDS];

typedef struct {
    workshop *shop;
    const pc_configuration *target;
    byte_buffer store;
} planner;

static bool sweep_row(planner *plan, row_task task, int scaffold, bool mirrored,
                      overflow_group *overflow)
{
    if (mirrored)
        task = (row_task){task.width, row_mirrored(task.below, task.width),
                          group_mirrored(task.overflow, task.width),
                          row_mirrored(task.pixels, task.width)};
    band pass = {task.width, scaffold,
                 overflow_after(task.overflow.size, task.width, scaffold, task.pixels),
                 .have = {task.below, group_cells(task.overflow), group_cap(task.overflow)},
                 .want = {task.below}};
    pass.want[scaffold + 1] = task.pixels;
    /* Overflow that no scaffold takes in must be part of the row. */
    if (pass.have[scaffold + 1] & ~task.pixels || pass.have[scaffold + 2])
        return false;
    size_t first = drop_count(&plan->store);
    if (!sweep_band(workshop_sweeper(plan->shop), &pass, EFFORT, &plan->store, overflow))
        return false;
    if (mirrored) {
        drops_mirror(&plan->store, first, task.width);
        *overflow = group_mirrored(*overflow, task.width);
    }
    return true;
}

/* Tries to reach row y from route `parent` with `cleared` rows in all. */
static bool extend(planner *plan, int y, const route *from, int parent, int cleared, route *to)
{
    int scaffold = cleared - from[parent].cleared;
    if (!from[parent].exists || scaffold < 0 || scaffold > MAX_SCAFFOLD)
        return false;
    row_task task = row_task_at(plan->target, y, from[parent].overflow);
    int size = overflow_after(task.overflow.size, task.width, scaffold, task.pixels);
    bool found = false;
    for (int mirrored = 0; mirrored < (size ? 2 : 1); mirrored++) {
        route *next = &to[2 * size + mirrored];
        if (next->exists)
            continue;
        size_t start = plan->store.size;
        if (!sweep_row(plan, task, scaffold, mirrored, &next->overflow))
            break;
        *next = (route){true,           (uint8_t)parent, cleared,
                        next->overflow, start,           plan->store.size - start};
        found = true;
    }
    return found;
}

static int cheapest(const route *routes)
{
    int best = -1;
    for (int kind = 0; kind < KINDS; kind++)
        if (routes[kind].exists && (best < 0 || routes[kind].cleared < routes[best].cleared))
            best = kind;
    return best;
}

static pc_status extend_by_paper(planner *plan, int y, const route *from, route *to,
                                 pc_error *error)
{
    int parent = cheapest(from);
    size_t start = plan->store.size;
    row_outcome outcome;
    TRY(paper_row(plan->shop, row_task_at(plan->target, y, from[parent].overflow), &plan->store,
                  &outcome, error));
    to[2 * outcome.overflow.size] = (route){
        true,  (uint8_t)parent,         from[parent].cleared + outcome.cleared, outcome.overflow,
        start, plan->store.size - start};
    return PC_OK;
}

static pc_status plan_row(planner *plan, int y, const route *from, route *to, pc_error *error)
{
    int least = from[cheapest(from)].cleared, most = least + MAX_SCAFFOLD + SLACK;
    bool found = false;
    for (int cleared = least; cleared <= most; cleared++) {
        for (int parent = 0; parent < KINDS; parent++) {
            if (extend(plan, y, from, parent, cleared, to) && !found) {
                found = true;
                most = cleared + SLACK;
            }
        }
    }
    return found ? PC_OK : extend_by_paper(plan, y, from, to, error);
}

/* levels[y + 1] holds the routes through row y. The last level only clears the overflow. */
static pc_status plan_rows(planner *plan, route_set *levels, byte_buffer *drops, pc_error *error)
{
    int top = plan->target->height + 1;
    levels[0][0].exists = true;
    for (int y = 0; y < top; y++) {
        TRY(job_check(workshop_job(plan->shop), error));
        TRY(plan_row(plan, y, levels[y], levels[y + 1], error));
    }
    if (plan->store.failed)
        return FAIL_MEMORY(error);

    /* Each level's first place takes the route that was chosen. */
    for (int level = top, kind = 0; level > 0; level--) {
        levels[level][0] = levels[level][kind];
        kind = levels[level][0].parent;
    }
    for (int level = 1; level <= top; level++)
        if (levels[level][0].size)
            buffer_append(drops, plan->store.data + levels[level][0].start, levels[level][0].size);
    return PC_OK;
}

pc_status build_by_thin_scaffolds(workshop *shop, const pc_configuration *target,
                                  byte_buffer *drops, pc_error *error)
{
    route_set *levels =
        job_alloc(workshop_job(shop), (size_t)target->height + 2, sizeof *levels, error);
    if (!levels)
        return PC_ERR_MEMORY;
    planner plan = {shop, target, {0}};
    pc_status status = plan_rows(&plan, levels, drops, error);
    buffer_free(&plan.store);
    job_free(levels);
    return status;
}
