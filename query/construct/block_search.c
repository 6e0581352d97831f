/* Finding a block: its columns are filled as a narrow board of their own. */
#include "query/construct/gadget.h"

enum { FIRST_TURN = 64, TURN_GROWTH = 4, MAX_PLACES = 8 };

/* Row 0 is the platform. A plain block has one more column, for the state that it hands on. */
static region block_region(gadget_case block)
{
    bool final = block.kind == GADGET_FINAL;
    region task = {.width = block.width + !final, .height = block.rows + 4};
    task.ceiling = task.height;
    task.clearing = final ? row_span(0, block.rows + 1) : 0;
    task.want[0] = row_span(0, task.width);
    task.have[0] = row_span(0, task.width - final);
    for (int y = 1; y <= block.rows; y++) {
        task.want[y] = row_span(0, block.width + (!final && y <= block_state_after(block)));
        task.have[y] = y <= block.state;
    }
    task.want[block.rows + 1] = block.pixels;
    return task;
}

/* The last pieces of a final block go in beside the overflow, and need two columns. So in four
 * columns, three cells of overflow must bend. */
static int overflow_places(gadget_case block, overflow_group places[MAX_PLACES])
{
    uint8_t size = block.overflow.size;
    if (!size) {
        places[0] = (overflow_group){0};
        return 1;
    }
    bool bent = block.kind == GADGET_FINAL && block.width == 4 && size == 3;
    int count = 0;
    for (int bend = bent ? CAP_LEFT : FLAT; bend <= (bent ? CAP_RIGHT : FLAT); bend++)
        for (overflow_group place = {0, size, (uint8_t)bend};
             place.x + group_width(place) <= block.width; place.x++)
            if (group_cells(place) & block.pixels && !is_boxed_in(place, block.width))
                places[count++] = place;
    return count;
}

/* A bad place for the overflow is slow to refute, so the places take ever longer turns. */
bool search_block(filler *search, gadget_case wanted, byte_buffer *drops, gadget *found)
{
    region task = block_region(wanted);
    overflow_group places[MAX_PLACES];
    int count = overflow_places(wanted, places);
    filler_forget(search);
    bool undecided = true;
    for (int64_t turn = FIRST_TURN; undecided && !filler_stopped(search); turn *= TURN_GROWTH) {
        undecided = false;
        for (int i = 0; i < count; i++) {
            found->overflow = places[i];
            task.want[wanted.rows + 2] = group_cells(places[i]);
            task.want[wanted.rows + 3] = group_cap(places[i]);
            int64_t steps = turn;
            fill_outcome outcome = fill_region(search, &task, NULL, &steps, drops);
            if (outcome == FILL_FOUND)
                return true;
            undecided |= outcome == FILL_UNDECIDED;
        }
    }
    return false;
}
