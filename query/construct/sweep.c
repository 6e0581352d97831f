#include "query/construct/sweep.h"

/* Six columns of the band, a byte each with row 0 lowest. The sweep stands at the third: an
 * overflow can reach two columns back, and a piece three ahead. */
typedef uint64_t window;

enum {
    BEHIND = 2,
    WINDOW_COLUMNS = 6,
    HERE = 8 * BEHIND, /* the first bit of the sweep's own column */
    MAX_CHOICES = 2 * DISTINCT_SHAPES,
    MAX_TILES = MAX_COLUMNS * BAND_ROWS / 4,
    MEMO_BITS = 10,
    STAMP_BITS = 24,
};

#define WINDOW_ROW UINT64_C(0x010101010101)

/* A shape in one row of the band, placed by its first cell that is not overflow. */
typedef struct {
    window cells, overflow; /* `overflow` is part of `cells` */
    window above, below;    /* the rest of its columns */
    uint8_t shape;
    int8_t dx, y; /* its corner */
} tile;

typedef struct {
    uint8_t count;
    tile tiles[DISTINCT_SHAPES];
} tile_list;

typedef struct {
    const tile *piece;
    uint32_t needs; /* its cells without the overflow, from the sweep's column on */
    bool steady;
} choice;

/* The tiles that fit the band at one cell and rest on something. */
typedef struct {
    uint32_t stamp, count;
    choice choices[MAX_CHOICES];
} choice_list;

/* All that the columns swept so far mean for the rest. */
typedef struct {
    window open;        /* still to fill */
    window late, early; /* cells whose piece must go in late, or must not */
    int x;
    bool needs_key, needs_overflow;
} frontier;

typedef struct {
    const tile *piece;
    int x; /* of the sweep */
    bool late, dropped;
} laid_tile;

struct sweeper {
    /* By the size of the overflow, then by its row, or by the first cell's if there is none. */
    tile_list tiles[4][BAND_ROWS];

    const band *task;
    uint32_t stamp; /* marks what is remembered of this task */
    long steps_left;
    int last_pixel;
    window overflow_row;
    uint8_t open[BEHIND + MAX_COLUMNS + 8], solid[BEHIND + MAX_COLUMNS + 8];
    int laid_count;
    laid_tile laid[MAX_TILES];
    struct {
        choice_list choices[BAND_ROWS];
        uint64_t dead_ends[1 << MEMO_BITS];
    } columns[MAX_COLUMNS];
};

static int first_row(const tile *piece)
{
    return __builtin_ctzll(piece->cells & ~piece->overflow) - HERE;
}

/* The shape with its lowest row at y, and with its top row as overflow if `overflows`. */
static tile make_tile(int code, int y, bool overflows)
{
    const piece_shape *shape = shape_of(code);
    tile made = {.shape = (uint8_t)code, .y = (int8_t)y};
    for (int x = 0; x < shape->width; x++) {
        unsigned column = shape_column(shape, x) << y;
        made.cells |= (window)column << 8 * x;
        made.below |= (window)((column & -column) - 1) << 8 * x;
        made.above |= (window)(uint8_t) ~(column | (column - 1)) << 8 * x;
    }
    if (overflows)
        made.overflow = made.cells & WINDOW_ROW << (y + shape->height - 1);
    made.dx = (int8_t) - (__builtin_ctzll(made.cells & ~made.overflow) / 8);
    int shift = HERE + 8 * made.dx;
    made.cells <<= shift;
    made.overflow <<= shift;
    made.above <<= shift;
    made.below <<= shift;
    return made;
}

static void add_tile(tile_list *list, tile piece)
{
    list->tiles[list->count++] = piece;
}

sweeper *sweeper_new(job *work, pc_error *error)
{
    sweeper *scratch = job_alloc(work, 1, sizeof *scratch, error);
    for (int code = 0; scratch && code < SHAPE_CODES; code++) {
        int height = shape_of(code)->height;
        for (int y = 0; shape_is_distinct(code) && y + height <= BAND_ROWS; y++) {
            tile plain = make_tile(code, y, false);
            add_tile(&scratch->tiles[0][first_row(&plain)], plain);
            if (height == 1)
                continue;
            tile over = make_tile(code, y, true);
            add_tile(&scratch->tiles[__builtin_popcountll(over.overflow)][y + height - 1], over);
        }
    }
    return scratch;
}

static window window_at(const uint8_t *columns, int x)
{
    return load_u64(columns + x) & (WINDOW_ROW * 255);
}

static void offer_tile(const sweeper *scratch, int x, const tile *piece, choice_list *list)
{
    const band *task = scratch->task;
    int left = x + piece->dx;
    window needs = piece->cells & ~piece->overflow;
    if (needs & ~window_at(scratch->open, x) || left < 0 ||
        left + shape_of(piece->shape)->width > task->width)
        return;

    window solid = window_at(scratch->solid, x);
    window rests_on = piece->cells >> 1 & piece->below & solid;
    bool grounded = piece->y == 0 && task->ground >> left & shape_row(shape_of(piece->shape), 0);
    if (!rests_on && !grounded)
        return;
    /* Only the row under its lowest row can clear first, and then the base takes its place. */
    bool steady = piece->y <= 1 || piece->y > task->scaffold + 1 ||
                  rests_on & ~(WINDOW_ROW << (piece->y - 1)) || rests_on >> (piece->y - 1) & solid;
    list->choices[list->count++] = (choice){piece, (uint32_t)(needs >> HERE), steady};
}

static const choice_list *choices_at(sweeper *scratch, int x, int y)
{
    choice_list *list = &scratch->columns[x].choices[y];
    if (list->stamp == scratch->stamp)
        return list;
    list->stamp = scratch->stamp;
    list->count = 0;
    const band *task = scratch->task;
    if (task->overflow) {
        const tile_list *over = &scratch->tiles[task->overflow][task->scaffold + 2];
        for (int i = 0; i < over->count; i++)
            if (first_row(&over->tiles[i]) == y)
                offer_tile(scratch, x, &over->tiles[i], list);
    }
    for (int i = 0; i < scratch->tiles[0][y].count; i++)
        offer_tile(scratch, x, &scratch->tiles[0][y].tiles[i], list);
    return list;
}

/* Notes the frontier, and says whether it was met before: then it led nowhere. */
static bool met_before(sweeper *scratch, const frontier *at)
{
    uint64_t hash = (at->open >> HERE | at->early << (32 - HERE)) * UINT64_C(0x9e3779b97f4a7c15);
    hash ^= hash >> 32;
    hash += at->late << 2 | (unsigned)at->needs_key << 1 | at->needs_overflow;
    hash *= UINT64_C(0xbf58476d1ce4e5b9);
    uint64_t *slot = &scratch->columns[at->x].dead_ends[hash >> (64 - MEMO_BITS)];
    uint64_t entry = (hash ^ hash >> 32) << STAMP_BITS | scratch->stamp;
    bool met = *slot == entry;
    *slot = entry;
    return met;
}

static bool sweep_from(sweeper *scratch, frontier at);

static bool lay(sweeper *scratch, frontier at, const tile *piece, bool late)
{
    scratch->laid[scratch->laid_count++] = (laid_tile){piece, at.x, late, false};
    at.open &= ~piece->cells;
    at.needs_overflow &= !piece->overflow;
    if (late) {
        at.late |= piece->above;
        at.needs_key &= !(piece->cells & WINDOW_ROW << 1);
    } else {
        at.early |= piece->below;
    }
    at.late &= at.needs_overflow ? at.open | scratch->overflow_row : at.open;
    at.early &= at.open;
    if (!(at.late & at.early) && sweep_from(scratch, at))
        return true;
    scratch->laid_count--;
    return false;
}

static bool try_choice(sweeper *scratch, const frontier *at, const choice *option)
{
    const tile *piece = option->piece;
    bool may_be_late = option->steady && !(piece->cells & at->early);
    if (piece->cells & at->late)
        return may_be_late && lay(scratch, *at, piece, true);
    if (may_be_late && at->needs_key && piece->cells & WINDOW_ROW << 1)
        return lay(scratch, *at, piece, true) || lay(scratch, *at, piece, false);
    if (lay(scratch, *at, piece, false))
        return true;
    /* A piece that hangs over open cells may turn out to lie on a late one. */
    return may_be_late && piece->below & at->open && (at->needs_key || at->late & at->open) &&
           lay(scratch, *at, piece, true);
}

static bool sweep_from(sweeper *scratch, frontier at)
{
    if (!(at.open >> HERE & 255)) {
        do {
            if (++at.x == scratch->task->width)
                return !at.needs_key && !at.needs_overflow;
            window entering = scratch->open[at.x + WINDOW_COLUMNS - 1];
            at.open = at.open >> 8 | entering << 8 * (WINDOW_COLUMNS - 1);
            at.late >>= 8;
            at.early >>= 8;
        } while (!(at.open >> HERE & 255));
        if ((at.needs_overflow && at.x > scratch->last_pixel) || met_before(scratch, &at))
            return false;
    }
    if (--scratch->steps_left < 0)
        return false;

    const choice_list *list = choices_at(scratch, at.x, __builtin_ctzll(at.open) - HERE);
    uint32_t taken = ~(uint32_t)(at.open >> HERE);
    for (uint32_t i = 0; i < list->count; i++) {
        const choice *option = &list->choices[i];
        if (!(option->needs & taken) && (at.needs_overflow || !option->piece->overflow) &&
            try_choice(scratch, &at, option))
            return true;
    }
    return false;
}

/* The number of the tile on each cell, plus one. */
typedef uint8_t owner_map[BEHIND + MAX_COLUMNS + WINDOW_COLUMNS][BAND_ROWS];

static void drop_with_those_below(sweeper *scratch, owner_map owners, int number,
                                  byte_buffer *drops)
{
    laid_tile *laid = &scratch->laid[number];
    if (laid->dropped)
        return;
    laid->dropped = true;
    for (window below = laid->piece->below; below; below &= below - 1) {
        int bit = __builtin_ctzll(below), owner = owners[laid->x + bit / 8][bit % 8];
        if (owner)
            drop_with_those_below(scratch, owners, owner - 1, drops);
    }
    drops_add(drops, laid->piece->shape, laid->x + laid->piece->dx);
}

static void drop_in_order(sweeper *scratch, byte_buffer *drops, overflow_group *overflow)
{
    owner_map owners = {{0}};
    *overflow = (overflow_group){.size = (uint8_t)scratch->task->overflow};
    for (int i = 0; i < scratch->laid_count; i++) {
        const laid_tile *laid = &scratch->laid[i];
        for (window cells = laid->piece->cells; cells; cells &= cells - 1) {
            int bit = __builtin_ctzll(cells);
            owners[laid->x + bit / 8][bit % 8] = (uint8_t)(i + 1);
        }
        if (laid->piece->overflow)
            overflow->x = (uint8_t)(laid->x + __builtin_ctzll(laid->piece->overflow) / 8 - BEHIND);
    }
    for (int late = 0; late < 2; late++)
        for (int i = 0; i < scratch->laid_count; i++)
            if (scratch->laid[i].late == late)
                drop_with_those_below(scratch, owners, i, drops);
}

/* Turns the rows into columns, and returns the number of cells to fill. */
static int load_band(sweeper *scratch, const band *task)
{
    if (++scratch->stamp >> STAMP_BITS) {
        memset(scratch->columns, 0, sizeof scratch->columns);
        scratch->stamp = 1;
    }
    scratch->task = task;
    scratch->laid_count = 0;
    memset(scratch->open, 0, sizeof scratch->open);
    memset(scratch->solid, 0, sizeof scratch->solid);
    int cells = 0;
    for (int y = 0; y < BAND_ROWS; y++) {
        uint64_t solid = y >= 1 && y <= task->scaffold ? row_span(0, task->width) : task->want[y];
        uint64_t open = solid & ~task->have[y];
        cells += __builtin_popcountll(open);
        for (int x = 0; solid && x < task->width; x++) {
            scratch->solid[BEHIND + x] |= (uint8_t)((solid >> x & 1) << y);
            scratch->open[BEHIND + x] |= (uint8_t)((open >> x & 1) << y);
        }
    }
    return cells;
}

bool sweep_band(sweeper *scratch, const band *task, int effort, byte_buffer *drops,
                overflow_group *overflow)
{
    uint64_t pixels = task->want[task->scaffold + 1];
    if ((load_band(scratch, task) + task->overflow) % 4 || (task->overflow && !pixels))
        return false;
    scratch->steps_left = (long)effort * task->width;
    scratch->last_pixel = pixels ? 63 - __builtin_clzll(pixels) : 0;
    scratch->overflow_row = WINDOW_ROW << (task->scaffold + 2);
    frontier start = {.open = window_at(scratch->open, 0),
                      .needs_key = task->scaffold > 0,
                      .needs_overflow = task->overflow > 0};
    if (!sweep_from(scratch, start))
        return false;
    drop_in_order(scratch, drops, overflow);
    return true;
}
