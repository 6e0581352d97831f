#include "builder/construct/gadget_cases.h"

#include "query/construct/simulator.h"

enum {
    WIDEST_BLOCK = 5,
    SCENE_ROWS = 16,
    /* A stalk this tall holds the scene up, so a piece with nothing to rest on shows by falling. */
    STALK = 2,
};

/* Only a final block of four columns leaves a bent overflow. */
static bool bend_can_arise(overflow_group group, int width)
{
    return width % 2 == 0 && (group.x <= 2 || group.x >= width - 4) && !is_boxed_in(group, width);
}

static size_t platform_cases(int width, gadget_case *cases)
{
    size_t count = 0;
    static const overflow_group groups[] = {{0, 0, FLAT},     {0, 1, FLAT}, {0, 2, FLAT},
                                            {0, 3, FLAT},     {0, 4, FLAT}, {0, 3, CAP_LEFT},
                                            {0, 3, CAP_RIGHT}};
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        overflow_group group = groups[i];
        if (group.size == (width == 4 ? 4 : 0))
            continue;
        for (; group.x < width && group.x + group_width(group) <= width; group.x++)
            if (group.bend == FLAT || bend_can_arise(group, width))
                cases[count++] = (gadget_case){GADGET_PLATFORM, (uint8_t)width, .overflow = group};
    }
    return count;
}

static bool can_arise(gadget_case block)
{
    int overflow = block.overflow.size;
    if (overflow && !block.pixels)
        return false;
    if (block.kind == GADGET_BLOCK)
        return block.width == (overflow == 3 ? 4 : 2);
    /* The final block fills the platform's gap and hands nothing on. */
    if (block_state_after(block) != 1)
        return false;
    if (block.rows == LOWEST_BLOCK_ROWS)
        return block.width == 3 || block.width == 4;
    if (block.width <= 3)
        return !overflow;
    return overflow == 3 || (overflow && !(block.pixels & 3));
}

static size_t block_cases(gadget_kind kind, int rows, gadget_case *cases)
{
    size_t count = 0;
    for (int width = 2; width <= WIDEST_BLOCK; width++) {
        for (int pixels = 0; pixels < (rows == BLOCK_ROWS ? 1 << width : 1); pixels++) {
            for (int sizes = 0; sizes < 16; sizes++) {
                gadget_case block = {(uint8_t)kind,
                                     (uint8_t)width,
                                     {.size = (uint8_t)(sizes / 4)},
                                     .rows = (uint8_t)rows,
                                     .state = (uint8_t)(sizes % 4),
                                     .pixels = (uint8_t)pixels};
                if (can_arise(block))
                    cases[count++] = block;
            }
        }
    }
    return count;
}

size_t gadget_cases(uint32_t page, gadget_case cases[MAX_CASES_OF_A_PAGE])
{
    if (page > 0)
        return platform_cases((int)page + PC_CONSTRUCT_MIN_WIDTH - 1, cases);
    static const int heights[] = {LOWEST_BLOCK_ROWS, 5, BLOCK_ROWS};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        count += block_cases(GADGET_BLOCK, heights[i], cases + count);
        count += block_cases(GADGET_FINAL, heights[i], cases + count);
    }
    return count;
}

/* What a gadget starts from and must end with, from the top of the stalk up. */
typedef struct {
    int width, stalk_x, shift, cleared;
    uint64_t before[SCENE_ROWS], after[SCENE_ROWS];
} scene;

static scene platform_scene(gadget_case wanted, const gadget *found)
{
    scene made = {wanted.width, wanted.overflow.x, .cleared = found->cleared};
    made.before[0] = group_cells(wanted.overflow);
    made.before[1] = group_cap(wanted.overflow);
    made.after[0] = row_span(found->mirrored, wanted.width - 1);
    for (int y = 1; y <= platform_state(wanted.overflow.size); y++)
        made.after[y] = row_span(found->mirrored ? wanted.width - 1 : 0, 1);
    return made;
}

/* One finished column stands to its left, and a plain block has two empty ones to its right. */
static scene block_scene(gadget_case block, const gadget *found)
{
    bool final = block.kind == GADGET_FINAL;
    scene made = {1 + block.width + (final ? 0 : 2), .shift = 1};
    made.cleared = final ? block.rows + 1 : 0;
    made.before[0] = made.after[0] = row_span(0, made.width - 1);
    for (int y = 1; y <= block.rows; y++) {
        made.before[y] = row_span(0, 1 + (y <= block.state));
        made.after[y] = final ? 0 : row_span(0, 1 + block.width + (y <= block_state_after(block)));
    }
    int top = final ? 0 : block.rows + 1;
    made.after[top] = (uint64_t)block.pixels << 1;
    made.after[top + 1] = group_cells(found->overflow) << 1;
    made.after[top + 2] = group_cap(found->overflow) << 1;
    return made;
}

bool gadget_works(gadget_case wanted, const gadget *found)
{
    scene set =
        wanted.kind == GADGET_PLATFORM ? platform_scene(wanted, found) : block_scene(wanted, found);
    /* The row under construction is one of the configuration's, and the top row never bends. */
    simulator board = {set.width,
                       STALK + PC_CONSTRUCT_HEADROOM + (wanted.kind != GADGET_PLATFORM) +
                           (found->overflow.bend != FLAT),
                       .height = STALK};
    uint64_t expected[STALK + SCENE_ROWS];
    for (int y = 0; y < STALK; y++)
        board.rows[y] = expected[y] = row_span(set.stalk_x, 1);
    for (int y = 0; y < SCENE_ROWS; y++) {
        expected[STALK + y] = set.after[y];
        if (set.before[y])
            board.rows[board.height++] = set.before[y];
    }
    for (int i = 0; i < found->count; i++) {
        pc_drop landed;
        drop move = {found->drops[i].shape, (uint8_t)(found->drops[i].x + set.shift)};
        if (!simulator_drop(&board, move, &landed) || landed.cells[0].y < STALK)
            return false;
        set.cleared -= landed.cleared;
    }
    return set.cleared == 0 && simulator_shows(&board, expected, STALK + SCENE_ROWS);
}
