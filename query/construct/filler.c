#include "query/construct/filler.h"

#include <xxhash.h>

enum { STEPS_BETWEEN_CHECKS = 1024 };

typedef struct {
    uint8_t code;
    int8_t width, height;
    int8_t bottom[4], top[4]; /* of each column: its lowest row, and one past its highest */
    uint8_t rows[4];
} outline;

/* The board as it stands: the region without the rows that have cleared. */
typedef struct {
    int height, placed;
    pc_piece spare;              /* with hold: the older of the two pieces that can be played */
    uint8_t source[REGION_ROWS]; /* each row's number in the region */
    int8_t tops[MAX_COLUMNS];
} position;

struct filler {
    job *work;
    outline outlines[DISTINCT_SHAPES];

    const region *task;
    const piece_supply *supply;
    uint64_t task_hash;
    int64_t steps_left;
    bool gave_up;
    int pieces;
    uint64_t open[REGION_ROWS]; /* still to fill, by the region's rows */
    drop path[REGION_PIECES];

    size_t memo_mask;
    XXH128_hash_t dead_ends[];
};

static outline make_outline(int code)
{
    const piece_shape *shape = shape_of(code);
    outline made = {.code = (uint8_t)code, .width = shape->width, .height = shape->height};
    for (int x = 0; x < shape->width; x++) {
        made.bottom[x] = (int8_t)__builtin_ctz(shape_column(shape, x));
        made.top[x] = (int8_t)(32 - __builtin_clz(shape_column(shape, x)));
    }
    for (int y = 0; y < shape->height; y++)
        made.rows[y] = (uint8_t)shape_row(shape, y);
    return made;
}

filler *filler_new(job *work, int memo_bits, pc_error *error)
{
    filler *search =
        job_alloc(work, 1, sizeof *search + (sizeof(XXH128_hash_t) << memo_bits), error);
    if (!search)
        return NULL;
    search->work = work;
    search->memo_mask = ((size_t)1 << memo_bits) - 1;
    for (int code = 0, count = 0; code < SHAPE_CODES; code++)
        if (shape_is_distinct(code))
            search->outlines[count++] = make_outline(code);
    return search;
}

void filler_forget(filler *search)
{
    memset(search->dead_ends, 0, (search->memo_mask + 1) * sizeof search->dead_ends[0]);
}

bool filler_stopped(const filler *search)
{
    return job_check(search->work, NULL) != PC_OK;
}

static bool clears(const filler *search, int source)
{
    return search->task->clearing >> source & 1;
}

static uint64_t filled_cells(const filler *search, int source)
{
    return search->task->want[source] & ~search->open[source];
}

/* Takes out the rows that have cleared. */
static void settle(const filler *search, position *at)
{
    int kept = 0;
    memset(at->tops, 0, sizeof at->tops);
    for (int y = 0; y < at->height; y++) {
        int source = at->source[y];
        if (clears(search, source) && !search->open[source])
            continue;
        at->source[kept++] = (uint8_t)source;
        for (uint64_t cells = filled_cells(search, source); cells; cells &= cells - 1)
            at->tops[__builtin_ctzll(cells)] = (int8_t)kept;
    }
    at->height = kept;
}

/* An open cell under a cell that stays can never be filled. */
static bool buries_a_cell(const filler *search, const position *at)
{
    uint64_t roof = 0;
    for (int y = at->height; y-- > 0;) {
        int source = at->source[y];
        if (search->open[source] & roof)
            return true;
        if (!clears(search, source))
            roof |= filled_cells(search, source);
    }
    return false;
}

/* Spreads `part` through the open cells, up or down. A row that clears keeps nothing apart. */
static bool spread(const filler *search, const position *at, const uint64_t *open, uint64_t *part,
                   int direction)
{
    bool grew = false;
    uint64_t reaching = 0;
    for (int i = 0; i < at->height; i++) {
        int y = direction > 0 ? i : at->height - 1 - i;
        uint64_t row = part[y] | (reaching & open[y]);
        for (uint64_t before = 0; row != before; row |= (row << 1 | row >> 1) & open[y])
            before = row;
        grew |= row != part[y];
        part[y] = row;
        reaching = clears(search, at->source[y]) ? reaching | row : row;
    }
    return grew;
}

/* Each group of open cells that no piece can leave must hold a whole number of pieces. */
static bool splits_evenly(const filler *search, const position *at)
{
    uint64_t open[REGION_ROWS], part[REGION_ROWS];
    for (int y = 0; y < at->height; y++) {
        open[y] = search->open[at->source[y]];
        part[y] = 0;
    }
    for (int first = 0; first < at->height; first++) {
        while (open[first]) {
            part[first] = open[first] & -open[first];
            spread(search, at, open, part, 1);
            for (int direction = -1; spread(search, at, open, part, direction);)
                direction = -direction;
            int cells = 0;
            for (int y = first; y < at->height; y++) {
                cells += __builtin_popcountll(part[y]);
                open[y] &= ~part[y];
                part[y] = 0;
            }
            if (cells % 4)
                return false;
        }
    }
    return true;
}

/* The row that the shape's corner lands in, if that is inside the open cells; else -1. */
static int landing_row(const filler *search, const position *at, const outline *shape, int x)
{
    int y = -4;
    bool held_up = search->task->has_floor;
    for (int i = 0; i < shape->width; i++) {
        int rest = at->tops[x + i] - shape->bottom[i];
        if (rest > y)
            y = rest;
    }
    for (int i = 0; i < shape->width && !held_up; i++)
        held_up = at->tops[x + i] > 0 && at->tops[x + i] - shape->bottom[i] == y;
    if (!held_up || y + shape->height > at->height || y + shape->height > search->task->ceiling)
        return -1;
    for (int i = 0; i < shape->height; i++)
        if ((uint64_t)shape->rows[i] << x & ~search->open[at->source[y + i]])
            return -1;
    return y;
}

static bool fill_from(filler *search, const position *at);

static bool try_drop(filler *search, const position *at, const outline *shape, int x, int y,
                     pc_piece spare)
{
    position next = *at;
    next.spare = spare;
    search->path[next.placed++] = (drop){shape->code, (uint8_t)x};
    bool cleared = false;
    for (int i = 0; i < shape->height; i++) {
        int source = at->source[y + i];
        search->open[source] ^= (uint64_t)shape->rows[i] << x;
        cleared |= clears(search, source) && !search->open[source];
    }
    for (int i = 0; i < shape->width; i++)
        next.tops[x + i] = (int8_t)(y + shape->top[i]);
    if (cleared)
        settle(search, &next);
    bool found = fill_from(search, &next);
    for (int i = 0; i < shape->height; i++)
        search->open[at->source[y + i]] ^= (uint64_t)shape->rows[i] << x;
    return found;
}

/* Whether `piece` can be played now, and what would then be spare. */
static bool can_play(const piece_supply *supply, const position *at, pc_piece piece,
                     pc_piece *spare)
{
    *spare = at->spare;
    if (!supply)
        return true;
    if (!supply->use_hold)
        return piece == supply->pieces[at->placed];
    size_t following = (size_t)at->placed + 1;
    pc_piece newer = following < supply->count ? supply->pieces[following] : PC_NO_PIECE;
    if (piece == at->spare)
        *spare = newer;
    return piece == at->spare || piece == newer;
}

/* Drops that cover no open cell come first: they are far more often right. */
static bool covers_nothing(const position *at, const outline *shape, int x, int y)
{
    for (int i = 0; i < shape->width; i++)
        if (at->tops[x + i] != y + shape->bottom[i])
            return false;
    return true;
}

static bool try_drops(filler *search, const position *at, bool snug)
{
    for (int x = 0; x < search->task->width; x++) {
        for (int i = 0; i < DISTINCT_SHAPES && !search->gave_up; i++) {
            const outline *shape = &search->outlines[i];
            pc_piece spare;
            if (x + shape->width > search->task->width ||
                !can_play(search->supply, at, shape->code / FACINGS, &spare))
                continue;
            int y = landing_row(search, at, shape, x);
            if (y >= 0 && covers_nothing(at, shape, x, y) == snug &&
                try_drop(search, at, shape, x, y, spare))
                return true;
        }
    }
    return false;
}

static bool take_step(filler *search)
{
    if (search->steps_left <= 0 ||
        (--search->steps_left % STEPS_BETWEEN_CHECKS == 0 && filler_stopped(search)))
        search->gave_up = true;
    return !search->gave_up;
}

static bool fill_from(filler *search, const position *at)
{
    if (at->placed == search->pieces)
        return true;
    if (buries_a_cell(search, at))
        return false;
    XXH128_hash_t key =
        XXH3_128bits_withSeed(search->open, (size_t)search->task->height * sizeof(uint64_t),
                              search->task_hash + at->spare);
    XXH128_hash_t *slot = &search->dead_ends[key.low64 & search->memo_mask];
    if (XXH128_isEqual(*slot, key) || !splits_evenly(search, at) || !take_step(search))
        return false;
    if (try_drops(search, at, true) || try_drops(search, at, false))
        return true;
    if (!search->gave_up)
        *slot = key;
    return false;
}

static uint64_t hash_region(const region *task)
{
    uint64_t sizes[] = {(uint64_t)task->width, (uint64_t)task->ceiling, task->has_floor,
                        task->clearing};
    return XXH3_64bits_withSeed(task->want, (size_t)task->height * sizeof(uint64_t),
                                XXH3_64bits(sizes, sizeof sizes));
}

fill_outcome fill_region(filler *search, const region *task, const piece_supply *supply,
                         int64_t *steps, byte_buffer *drops)
{
    position start = {.height = task->height, .spare = PC_NO_PIECE};
    if (supply && supply->use_hold && supply->count)
        start.spare = supply->pieces[0];
    int cells = 0;
    for (int y = 0; y < task->height; y++) {
        search->open[y] = task->want[y] & ~task->have[y];
        cells += __builtin_popcountll(search->open[y]);
        start.source[y] = (uint8_t)y;
    }
    if (cells % 4)
        return FILL_IMPOSSIBLE;
    search->task = task;
    search->supply = supply;
    search->task_hash = hash_region(task);
    search->steps_left = *steps;
    search->gave_up = false;
    search->pieces = cells / 4;
    settle(search, &start);

    bool found = fill_from(search, &start);
    *steps = search->steps_left;
    if (!found)
        return search->gave_up ? FILL_UNDECIDED : FILL_IMPOSSIBLE;
    buffer_append(drops, search->path, (size_t)search->pieces * sizeof(drop));
    return FILL_FOUND;
}
