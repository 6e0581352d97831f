/* Exact search for a build of a given length.
 *
 * The length fixes how many rows clear. Each way to place those among the rows that stay is a
 * region to fill. Some regions are hard to refute while another is easy to fill, so all get a
 * turn, with more steps in each round.
 */
#include "query/construct/methods.h"

enum { FIRST_ROUND_STEPS = 256, ROUND_GROWTH = 8 };

typedef struct {
    filler *search;
    const pc_configuration *target;
    const piece_supply *supply;
    byte_buffer *drops;
    int64_t steps_left, turn;
    bool undecided, stopped;
    region task;
} exact_search;

static int rows_cleared(const pc_configuration *target, int pieces)
{
    return (4 * pieces - cell_count(target)) / target->width;
}

bool exact_search_fits(const pc_configuration *target, int pieces)
{
    return pieces <= REGION_PIECES && target->height + rows_cleared(target, pieces) <= REGION_ROWS;
}

static bool take_turn(exact_search *exact)
{
    int64_t given = exact->turn < exact->steps_left ? exact->turn : exact->steps_left;
    int64_t left = given;
    fill_outcome outcome =
        fill_region(exact->search, &exact->task, exact->supply, &left, exact->drops);
    exact->steps_left -= given - left;
    exact->undecided |= outcome == FILL_UNDECIDED;
    exact->stopped = exact->steps_left <= 0 || filler_stopped(exact->search);
    return outcome == FILL_FOUND;
}

/* Lays out the region from row y up, with `kept` of the target's rows below that. */
static bool try_layouts(exact_search *exact, int y, int kept)
{
    region *task = &exact->task;
    if (exact->stopped) {
        exact->undecided = true;
        return false;
    }
    if (y == task->height)
        return take_turn(exact);
    if (task->height - y > exact->target->height - kept) {
        task->want[y] = row_span(0, task->width);
        task->clearing |= UINT64_C(1) << y;
        if (try_layouts(exact, y + 1, kept))
            return true;
    }
    if (kept == exact->target->height)
        return false;
    task->want[y] = exact->target->rows[kept];
    task->clearing &= ~(UINT64_C(1) << y);
    return try_layouts(exact, y + 1, kept + 1);
}

fill_outcome build_exactly(filler *search, const pc_configuration *target, int pieces,
                           const piece_supply *supply, int64_t steps, byte_buffer *drops)
{
    int cleared = rows_cleared(target, pieces);
    exact_search exact = {search,
                          target,
                          supply,
                          drops,
                          .steps_left = steps,
                          .turn = cleared ? FIRST_ROUND_STEPS : steps};
    exact.task = (region){target->width, target->height + cleared,
                          .ceiling = target->height + PC_CONSTRUCT_HEADROOM, .has_floor = true};
    while (!try_layouts(&exact, 0, 0)) {
        if (!exact.undecided)
            return FILL_IMPOSSIBLE;
        if (exact.stopped)
            return FILL_UNDECIDED;
        exact.undecided = false;
        if (exact.turn < INT64_MAX / ROUND_GROWTH)
            exact.turn *= ROUND_GROWTH;
    }
    return FILL_FOUND;
}
