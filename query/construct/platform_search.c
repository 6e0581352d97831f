/* Finding a platform: one sweep from the overflow group, or two if the group must grow first. */
#include "query/construct/gadget.h"

enum { EFFORT = 4000, MAX_GROWTH = 4, MAX_PASS_ROWS = 4 };

typedef struct {
    sweeper *scratch;
    int width, state;
    uint64_t ground, group, cap;
    byte_buffer *drops;
} platform_task;

static bool sweep_base(const platform_task *task, band *pass, uint64_t from, uint64_t to)
{
    pass->width = task->width;
    pass->ground = task->ground;
    pass->have[0] = from;
    pass->have[1] = from == task->group ? task->cap : 0;
    pass->want[0] = to;
    overflow_group none;
    return sweep_band(task->scratch, pass, EFFORT, task->drops, &none);
}

static bool complete(const platform_task *task, uint64_t group, int cleared)
{
    band pass = {.scaffold = cleared};
    for (int y = 0; y < task->state; y++)
        pass.want[cleared + 1 + y] = 1;
    return sweep_base(task, &pass, group, row_span(0, task->width - 1));
}

/* A lone cell can carry a chain of pieces to one side only. So the first sweep leaves a wider
 * group, and clears the rows that it used. */
static bool widen_and_complete(const platform_task *task, uint64_t wider, int first, int second)
{
    int added = __builtin_popcountll(wider & ~task->group) - (task->cap != 0);
    if ((added + first * task->width) % 4)
        return false;
    /* The second sweep is the one that fails, and fails sooner. */
    size_t mark = task->drops->size;
    bool possible = complete(task, wider, second);
    task->drops->size = mark;
    return possible && sweep_base(task, &(band){.scaffold = first}, task->group, wider) &&
           complete(task, wider, second);
}

static bool in_two_sweeps(const platform_task *task, int cleared)
{
    int x = __builtin_ctzll(task->group), size = __builtin_popcountll(task->group);
    for (int first = 2; first <= MAX_PASS_ROWS && first < cleared; first++) {
        if (cleared - first > MAX_PASS_ROWS)
            continue;
        for (int left = 0; left <= MAX_GROWTH && left <= x; left++) {
            for (int right = 0; right <= MAX_GROWTH && x + size + right < task->width; right++) {
                uint64_t wider = row_span(x - left, left + size + right);
                if (wider != task->group && widen_and_complete(task, wider, first, cleared - first))
                    return true;
            }
        }
    }
    return false;
}

static bool try_side(platform_task task, bool mirrored, int sweeps, int cleared)
{
    if (mirrored) {
        task.ground = row_mirrored(task.ground, task.width);
        task.group = row_mirrored(task.group, task.width);
        task.cap = row_mirrored(task.cap, task.width);
    }
    if (task.group >> (task.width - 1))
        return false;
    size_t first = drop_count(task.drops);
    if (sweeps == 1 ? !complete(&task, task.group, cleared)
                    : !task.group || !in_two_sweeps(&task, cleared))
        return false;
    if (mirrored)
        drops_mirror(task.drops, first, task.width);
    return true;
}

bool search_platform(sweeper *scratch, gadget_case wanted, byte_buffer *drops, gadget *found)
{
    static const struct {
        uint8_t sweeps, cleared;
    } plans[] = {{1, 3}, {2, 3}, {2, 7}};
    platform_task task = {.scratch = scratch,
                          .width = wanted.width,
                          .state = platform_state(wanted.overflow.size),
                          .ground = wanted.overflow.size ? 0 : row_span(wanted.overflow.x, 1),
                          .group = group_cells(wanted.overflow),
                          .cap = group_cap(wanted.overflow),
                          .drops = drops};
    for (size_t i = 0; i < COUNT_OF(plans); i++) {
        for (uint8_t mirrored = 0; mirrored < 2; mirrored++) {
            if (try_side(task, mirrored, plans[i].sweeps, plans[i].cleared)) {
                found->cleared = plans[i].cleared;
                found->mirrored = mirrored;
                return true;
            }
        }
    }
    return false;
}
