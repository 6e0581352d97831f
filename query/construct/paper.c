/* The construction of Hoogeboom and Kosters: for each row a platform, then blocks on top of it. */
#include "query/construct/methods.h"

static pc_status use_gadget(workshop *shop, gadget_case wanted, int x, byte_buffer *drops,
                            gadget *used, pc_error *error)
{
    TRY(workshop_gadget(shop, wanted, used, error));
    for (int i = 0; i < used->count; i++)
        drops_add(drops, used->drops[i].shape, x + used->drops[i].x);
    return PC_OK;
}

static pc_status build_platform(workshop *shop, row_task task, byte_buffer *drops, gadget *used,
                                pc_error *error)
{
    overflow_group group = task.overflow;
    if (!group.size) {
        /* A flat I stands in for the overflow, except where it would fill the row. */
        group.x = (uint8_t)__builtin_ctzll(task.below);
        if (task.width > 4) {
            group = (overflow_group){(uint8_t)(group.x > 3 ? group.x - 3 : 0), 4, FLAT};
            drops_add(drops, FACINGS * PC_I + PC_NORTH, group.x);
        }
    }
    gadget_case wanted = {GADGET_PLATFORM, (uint8_t)task.width, .overflow = group};
    return use_gadget(shop, wanted, 0, drops, used, error);
}

/* The block at column x. `overflow` is what the first block with a pixel must leave. */
static gadget_case block_at(int x, int width, int rows, uint64_t pixels, int overflow)
{
    int left = width - x;
    int span = left <= 3 || (left == 4 && rows == LOWEST_BLOCK_ROWS) ? left : 2;
    if (overflow && left > 3) {
        /* Two blocks join to carry three cells, or any overflow over the final block. */
        bool here = pixels >> x & 3, next = !here && pixels >> x & (left <= 5 ? 31 : 15);
        if ((overflow == 3 && (here || next)) || (next && left <= 5))
            span = left <= 5 ? left : 4;
    }
    uint8_t carried = (uint8_t)(pixels >> x & row_span(0, span));
    return (gadget_case){span == left ? GADGET_FINAL : GADGET_BLOCK,
                         (uint8_t)span,
                         {.size = carried ? (uint8_t)overflow : 0},
                         (uint8_t)rows,
                         .pixels = carried};
}

/* On a platform with its gap at the right. */
static pc_status build_blocks(workshop *shop, row_task task, int rows, byte_buffer *drops,
                              overflow_group *left_over, pc_error *error)
{
    int overflow =
        overflow_after(task.overflow.size, task.width, PLATFORM_ROWS + rows, task.pixels);
    int state = platform_state(task.overflow.size);
    *left_over = (overflow_group){0};
    for (int x = 0; x < task.width;) {
        gadget_case block = block_at(x, task.width, rows, task.pixels, overflow);
        block.state = (uint8_t)state;
        gadget used;
        TRY(use_gadget(shop, block, x, drops, &used, error));
        if (block.overflow.size) {
            *left_over = used.overflow;
            left_over->x += x;
            overflow = 0;
        }
        state = block_state_after(block);
        x += block.width;
    }
    return PC_OK;
}

pc_status paper_row(workshop *shop, row_task task, byte_buffer *drops, row_outcome *outcome,
                    pc_error *error)
{
    *outcome = (row_outcome){0};
    if (!task.pixels && !task.overflow.size)
        return PC_OK;
    gadget platform;
    TRY(build_platform(shop, task, drops, &platform, error));
    int rows = task.pixels ? BLOCK_ROWS : closing_rows(task.width, task.overflow.size);
    outcome->cleared = platform.cleared + 1 + rows;

    size_t first = drop_count(drops);
    if (platform.mirrored)
        task.pixels = row_mirrored(task.pixels, task.width);
    TRY(build_blocks(shop, task, rows, drops, &outcome->overflow, error));
    if (platform.mirrored) {
        drops_mirror(drops, first, task.width);
        outcome->overflow = group_mirrored(outcome->overflow, task.width);
    }
    return PC_OK;
}

pc_status build_by_paper(workshop *shop, const pc_configuration *target, byte_buffer *drops,
                         pc_error *error)
{
    row_outcome last = {0};
    for (int y = 0; y <= target->height; y++) {
        TRY(job_check(workshop_job(shop), error));
        TRY(paper_row(shop, row_task_at(target, y, last.overflow), drops, &last, error));
    }
    return PC_OK;
}
