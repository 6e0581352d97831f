/* The public calls: decide by Theorem 3, build, and replay the result. */
#include <stdio.h>
#include <stdlib.h>

#include "query/construct/methods.h"
#include "query/construct/simulator.h"

enum {
    DIRECT_STEPS = 2000, /* the default method's try at a build that clears nothing */
    DIRECT_MEMO_BITS = 11,
    EXACT_MEMO_BITS = 22,
    SMALLEST_MEMO_BITS = 10,
};

#define REFUSE(result, why, ...)                                                                   \
    ((result)->verdict = (why), snprintf((result)->reason, sizeof(result)->reason, __VA_ARGS__))

/* Gives the configuration without the empty rows on top. */
static pc_status check_input(const pc_configuration *given, pc_configuration *target,
                             pc_error *error)
{
    *target = *given;
    if (given->width < PC_CONSTRUCT_MIN_WIDTH || given->width > PC_CONSTRUCT_MAX_WIDTH)
        return FAIL(error, PC_ERR_LIMIT, "the width is %d; it must be from %d to %d", given->width,
                    PC_CONSTRUCT_MIN_WIDTH, PC_CONSTRUCT_MAX_WIDTH);
    if (given->height < 0 || (given->height > 0 && !given->rows))
        return FAIL(error, PC_ERR_INPUT, "the height is %d, but there are no such rows",
                    given->height);
    while (target->height > 0 && !target->rows[target->height - 1])
        target->height--;
    if (target->height > PC_CONSTRUCT_MAX_HEIGHT)
        return FAIL(error, PC_ERR_LIMIT, "the configuration has %d rows; the limit is %d",
                    target->height, PC_CONSTRUCT_MAX_HEIGHT);
    for (int y = 0; y < target->height; y++)
        if (target->rows[y] & ~row_span(0, target->width))
            return FAIL(error, PC_ERR_INPUT, "the row at y = %d has a cell outside the width of %d",
                        y, target->width);
    return PC_OK;
}

static int first_row_like(const pc_configuration *target, uint64_t row)
{
    for (int y = 0; y < target->height; y++)
        if (target->rows[y] == row)
            return y;
    return -1;
}

static bool meets_theorem(const pc_configuration *target, pc_construction *result)
{
    int full = first_row_like(target, row_span(0, target->width));
    int empty = first_row_like(target, 0);
    int cells = cell_count(target);
    int step = target->width % 4 == 0 ? 4 : target->width % 2 == 0 ? 2 : 1;
    if (full >= 0)
        REFUSE(result, PC_REFUSED_FULL_ROW,
               "condition 1 fails: the row at y = %d is full, so it would have cleared", full);
    else if (empty >= 0)
        REFUSE(result, PC_REFUSED_EMPTY_ROW,
               "condition 2 fails: the row at y = %d is empty, but a higher row is not", empty);
    else if (cells % step)
        REFUSE(
            result, PC_REFUSED_CELL_COUNT,
            "condition 3 fails: at width %d the number of cells must be a multiple of %d, and it "
            "is %d",
            target->width, step, cells);
    return result->verdict == PC_CONSTRUCTED;
}

static bool adds_up(const pc_configuration *target, int pieces)
{
    int to_clear = 4 * pieces - cell_count(target);
    return to_clear >= 0 && to_clear % target->width == 0;
}

/* The first number of pieces, from `pieces` on, that leaves the target's number of cells. */
static int next_length(const pc_configuration *target, int pieces)
{
    while (!adds_up(target, pieces))
        pieces++;
    return pieces;
}

static pc_status replay(const pc_configuration *target, const byte_buffer *drops,
                        pc_construction *result, pc_error *error)
{
    size_t count = drop_count(drops);
    result->moves = drops->failed ? NULL : malloc((count + 1) * sizeof *result->moves);
    if (!result->moves)
        return FAIL_MEMORY(error);
    simulator board = {.width = target->width, .ceiling = target->height + PC_CONSTRUCT_HEADROOM};
    size_t played = 0;
    for (; played < count; played++) {
        pc_drop *move = &result->moves[played];
        if (!simulator_drop(&board, drops_of(drops)[played], move))
            break;
        result->cleared += move->cleared;
        if (move->cells[3].y >= result->rows_used)
            result->rows_used = move->cells[3].y + 1;
    }
    result->pieces = (int32_t)played;
    if (played < count || !simulator_shows(&board, target->rows, target->height))
        return FAIL(error, PC_ERR_CORRUPT,
                    "the moves failed their replay; if there is a gadgets table, build it again");
    return PC_OK;
}

static void keep_shorter(byte_buffer *best, byte_buffer *other)
{
    if (other->failed || (!best->failed && other->size < best->size)) {
        byte_buffer longer = *best;
        *best = *other;
        *other = longer;
    }
    buffer_free(other);
}

/* Boards from real play can often be stacked just as they are. */
static pc_status build_directly(job *work, const pc_configuration *target, byte_buffer *drops,
                                bool *built, pc_error *error)
{
    int cells = cell_count(target);
    if (cells % 4 || !exact_search_fits(target, cells / 4))
        return PC_OK;
    filler *search = filler_new(work, DIRECT_MEMO_BITS, error);
    if (!search)
        return PC_ERR_MEMORY;
    *built = build_exactly(search, target, cells / 4, NULL, DIRECT_STEPS, drops) == FILL_FOUND;
    job_free(search);
    return PC_OK;
}

static pc_status build_by_default(workshop *shop, const pc_configuration *target,
                                  byte_buffer *drops, pc_error *error)
{
    bool built = false;
    TRY(build_directly(workshop_job(shop), target, drops, &built, error));
    if (built)
        return PC_OK;
    TRY(build_by_thin_scaffolds(shop, target, drops, error));
    int cleared = (4 * (int)drop_count(drops) - cell_count(target)) / target->width;
    if (cleared <= PAPER_ROWS * target->height)
        return PC_OK;
    byte_buffer by_paper = {0};
    pc_status status = build_by_paper(shop, target, &by_paper, error);
    keep_shorter(drops, &by_paper);
    return status;
}

/* A memo in proportion to the question, so that a small one is answered at once. */
static filler *exact_filler(job *work, int pieces, pc_error *error)
{
    int bits = SMALLEST_MEMO_BITS + pieces;
    if (bits > EXACT_MEMO_BITS)
        bits = EXACT_MEMO_BITS;
    while (bits > SMALLEST_MEMO_BITS && ((size_t)32 << bits) > job_memory_left(work))
        bits--;
    return filler_new(work, bits, error);
}

static pc_status search_length(job *work, const pc_configuration *target, int pieces,
                               const piece_supply *supply, byte_buffer *drops,
                               fill_outcome *outcome, pc_error *error)
{
    filler *search = exact_filler(work, pieces, error);
    if (!search)
        return PC_ERR_MEMORY;
    *outcome = build_exactly(search, target, pieces, supply, INT64_MAX, drops);
    job_free(search);
    return PC_OK;
}

/* Raises `*least` through the lengths that it refutes, until one works or time is up. */
static pc_status shorten(job *work, const pc_configuration *target, byte_buffer *drops,
                         int32_t *least, pc_error *error)
{
    while ((size_t)*least < drop_count(drops) && exact_search_fits(target, *least)) {
        byte_buffer shorter = {0};
        fill_outcome outcome;
        TRY(search_length(work, target, *least, NULL, &shorter, &outcome, error));
        if (outcome == FILL_FOUND)
            keep_shorter(drops, &shorter);
        if (outcome != FILL_IMPOSSIBLE)
            break;
        *least = next_length(target, *least + 1);
    }
    bool cancelled = work->limits.cancel && __atomic_load_n(work->limits.cancel, __ATOMIC_RELAXED);
    return cancelled ? job_check(work, error) : PC_OK;
}

static pc_status build(pc_session *session, const pc_configuration *target,
                       pc_construct_method method, byte_buffer *drops, int32_t *least,
                       pc_error *error)
{
    workshop *shop = NULL;
    TRY(session_workshop(session, &shop, error));
    *least = next_length(target, 0);
    if (method == PC_CONSTRUCT_PAPER)
        return build_by_paper(shop, target, drops, error);
    if (method == PC_CONSTRUCT_THIN)
        return build_by_default(shop, target, drops, error);
    /* The time limit is for the search, so that there is always an answer to fall back on. */
    job *work = session_job(session);
    work->deadline = 0;
    TRY(build_by_default(shop, target, drops, error));
    job_begin(work);
    return shorten(work, target, drops, least, error);
}

pc_status pc_construct(pc_session *session, const pc_configuration *target,
                       pc_construct_method method, pc_construction *result, pc_error *error)
{
    *result = (pc_construction){0};
    job_begin(session_job(session));
    if ((unsigned)method > PC_CONSTRUCT_SHORTEST)
        return FAIL(error, PC_ERR_INPUT, "there is no method %d", (int)method);
    pc_configuration trimmed;
    TRY(check_input(target, &trimmed, error));
    if (!meets_theorem(&trimmed, result))
        return PC_OK;

    byte_buffer drops = {0};
    pc_status status = build(session, &trimmed, method, &drops, &result->least_pieces, error);
    if (status == PC_OK)
        status = replay(&trimmed, &drops, result, error);
    buffer_free(&drops);
    if (status != PC_OK)
        pc_construction_free(result);
    return status;
}

/* Sets each move's `hold`, and says whether the queue can be played in that order. */
static bool mark_holds(const piece_supply *supply, pc_construction *result)
{
    pc_piece held = PC_NO_PIECE;
    size_t next = 0;
    for (int i = 0; i < result->pieces; i++) {
        pc_drop *move = &result->moves[i];
        pc_piece current = next < supply->count ? supply->pieces[next++] : PC_NO_PIECE;
        if (move->piece == current)
            continue;
        if (held == PC_NO_PIECE && next < supply->count)
            held = supply->pieces[next++];
        if (!supply->use_hold || move->piece != held)
            return false;
        move->hold = true;
        held = current;
    }
    return true;
}

static pc_status play_queue(job *work, const pc_configuration *target, const piece_supply *supply,
                            byte_buffer *drops, pc_construction *result, pc_error *error)
{
    bool any_length = false;
    int count = (int)supply->count;
    for (int pieces = count - (supply->use_hold && count); pieces <= count; pieces++) {
        if (!adds_up(target, pieces))
            continue;
        any_length = true;
        if (!exact_search_fits(target, pieces))
            return FAIL(error, PC_ERR_LIMIT,
                        "the exact search takes up to %d rows, counting those that clear",
                        REGION_ROWS);
        fill_outcome outcome;
        TRY(search_length(work, target, pieces, supply, drops, &outcome, error));
        if (outcome == FILL_UNDECIDED)
            return job_check(work, error);
        if (outcome == FILL_IMPOSSIBLE)
            continue;
        TRY(replay(target, drops, result, error));
        result->least_pieces = next_length(target, 0);
        if (!mark_holds(supply, result))
            return FAIL(error, PC_ERR_SYSTEM, "internal error: the moves do not follow the queue");
        return PC_OK;
    }
    if (any_length)
        REFUSE(result, PC_REFUSED_QUEUE, "no straight drops of this queue build the configuration");
    else
        REFUSE(result, PC_REFUSED_QUEUE,
               "a queue of length %d cannot leave %d cells at width %d; the next length that can "
               "is %d",
               count, cell_count(target), target->width, next_length(target, count));
    return PC_OK;
}

pc_status pc_construct_with_queue(pc_session *session, const pc_configuration *target,
                                  const pc_piece *queue, size_t count, bool use_hold,
                                  pc_construction *result, pc_error *error)
{
    *result = (pc_construction){0};
    job_begin(session_job(session));
    pc_configuration trimmed;
    TRY(check_input(target, &trimmed, error));
    if (count > REGION_PIECES)
        return FAIL(error, PC_ERR_LIMIT, "the queue has %zu pieces; the limit is %d", count,
                    REGION_PIECES);
    for (size_t i = 0; i < count; i++)
        if (queue[i] >= PC_PIECES)
            return FAIL(error, PC_ERR_INPUT, "item %zu of the queue is not a piece", i + 1);
    if (!meets_theorem(&trimmed, result))
        return PC_OK;

    byte_buffer drops = {0};
    piece_supply supply = {queue, count, use_hold};
    pc_status status = play_queue(session_job(session), &trimmed, &supply, &drops, result, error);
    buffer_free(&drops);
    if (status != PC_OK)
        pc_construction_free(result);
    return status;
}

void pc_construction_free(pc_construction *result)
{
    free(result->moves);
    *result = (pc_construction){0};
}
