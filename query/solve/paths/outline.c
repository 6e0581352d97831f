/* pc_fill_outline: the search for solutions, with a goal that leaves some cells to choice. */
#include "query/solve/paths/outline.h"

#include <stdlib.h>

#include "query/solve/paths/assembly.h"
#include "query/solve/paths/holes.h"
#include "query/solve/paths/tiling_search.h"

typedef struct {
    uint32_t size, tiling; /* its place in `found` */
    uint32_t shape, served, shape_served, first_queue;
} filling_entry;

struct pc_fillings {
    pc_session *session;
    pc_conditions conditions;
    bool any_order;
    queue_set queues;
    packed_tilings found[PC_MAX_TO_GO + 1];
    filling_entry *entries;
    size_t count, capacity, shapes, covered;
};

typedef struct {
    bitboard colours[PC_PIECES];
} shape_key;

typedef struct {
    pc_fillings *answer;
    job *work;
    assembler *maker;
    search_goal goal;
    hole_test holes;
    key_set supplies; /* with any order: every part of every queue's pieces */
    key_set walked, shapes;
    uint64_t *served, *covered; /* by the build in hand, and by any; one block */
} outline_run;

static pc_status accept_cells(const pc_field *field, bitboard *cells, bitboard *taken,
                              pc_error *error)
{
    *cells = 0;
    for (int y = 0; y < PC_FIELD_ROWS; y++) {
        if (field->rows[y] & ~FULL_ROW)
            return FAIL(error, PC_ERR_INPUT, "row %d of the outline is wider than the field", y);
        if (field->rows[y] && y >= PC_MAX_LINES)
            return FAIL(error, PC_ERR_LIMIT, "an outline has at most %d rows", PC_MAX_LINES);
        if (field->rows[y])
            *cells |= board_cell(0, y) * field->rows[y];
    }
    if (*cells & *taken) {
        int bit = board_lowest_bit(*cells & *taken);
        return FAIL(error, PC_ERR_INPUT, "cell (%d, %d) of the outline is given two meanings",
                    bit % PC_WIDTH, bit / PC_WIDTH);
    }
    *taken |= *cells;
    return PC_OK;
}

static pc_status accept_outline(outline_run *run, const pc_outline_question *question,
                                pc_error *error)
{
    const pc_outline *outline = &question->outline;
    search_goal *goal = &run->goal;
    bitboard taken = 0, margin, free;
    TRY(accept_cells(&outline->filled, &goal->start, &taken, error));
    TRY(accept_cells(&outline->fill, &goal->fill, &taken, error));
    TRY(accept_cells(&outline->margin, &margin, &taken, error));
    TRY(accept_cells(&outline->free, &free, &taken, error));
    if (!goal->fill)
        return FAIL(error, PC_ERR_INPUT,
                    "the outline has no cell to fill: draw them in the fill colour, or as '*'");
    goal->allowed = goal->fill | margin | free;
    TRY(hole_test_read(&run->holes, question->holes, free, question->edits, error));
    return session_mover(run->answer->session, cells_height(taken), &goal->moves, error);
}

static pc_status count_pieces_to_place(const outline_run *run, const pc_outline_question *question,
                                       int *least, int *most, pc_error *error)
{
    int needed = (board_count(run->goal.fill) + 3) / 4, room = board_count(run->goal.allowed) / 4;
    int dealt = question->pattern->length, asked = question->pieces;
    if (needed > room)
        return FAIL(
            error, PC_ERR_INPUT,
            "the outline has %d cells to fill, and too small a margin to make up a multiple "
            "of four",
            board_count(run->goal.fill));
    if (asked && (asked < needed || asked > room))
        return FAIL(error, PC_ERR_INPUT, "the outline takes from %d to %d pieces, not %d", needed,
                    room, asked);
    if (dealt < needed || dealt < asked)
        return FAIL(error, PC_ERR_INPUT, "the queues have %d pieces, and %d are to be placed",
                    dealt, asked ? asked : needed);
    *most = asked ? asked : room < dealt ? room : dealt;
    *least = question->any_order && !asked ? needed : *most;
    return PC_OK;
}

typedef struct {
    piece_counts dealt;
    uint64_t node;
} supply_state;

/* Walks the pattern without listing its queues: the orders of the same pieces merge. */
static pc_status list_whole_supplies(outline_run *run, const pc_pattern *pattern, pc_error *error)
{
    supply_state state = {0, pattern->root};
    uint32_t number;
    TRY(key_set_add(&run->walked, &state, sizeof state, &number, run->work, error));
    for (uint32_t i = 0; i < run->walked.count; i++) {
        TRY(job_check(run->work, error));
        memcpy(&state, key_set_key(&run->walked, i, sizeof state), sizeof state);
        if (counts_total(state.dealt) == pattern->length)
            TRY(key_set_add(&run->supplies, &state.dealt, sizeof state.dealt, &number, run->work,
                            error));
        for (int piece = 0; piece < PC_PIECES; piece++) {
            supply_state next = {state.dealt + one_piece(piece),
                                 pattern->nodes[state.node].next[piece]};
            if (next.node != NO_QUEUES)
                TRY(key_set_add(&run->walked, &next, sizeof next, &number, run->work, error));
        }
    }
    return PC_OK;
}

static pc_status list_supplies(outline_run *run, const pc_pattern *pattern, pc_error *error)
{
    TRY(list_whole_supplies(run, pattern, error));
    uint32_t number;
    for (uint32_t i = 0; i < run->supplies.count; i++) {
        piece_counts whole = load_u64(key_set_key(&run->supplies, i, sizeof whole));
        for (int piece = 0; piece < PC_PIECES; piece++) {
            piece_counts part = whole - one_piece(piece);
            if (count_of_piece(whole, piece))
                TRY(key_set_add(&run->supplies, &part, sizeof part, &number, run->work, error));
        }
    }
    return PC_OK;
}

static pc_status list_queues(outline_run *run, const pc_outline_question *question, int pieces,
                             pc_error *error)
{
    queue_set *queues = &run->answer->queues;
    run->goal.playable = question->any_order ? &run->supplies : &queues->played;
    if (question->any_order)
        return list_supplies(run, question->pattern, error);
    TRY(queue_set_for_build(queues, question->pattern, pieces, !question->avoid_hold, run->work,
                            error));
    run->served = job_alloc(run->work, 2 * queues->words, sizeof *run->served, error);
    if (!run->served)
        return PC_ERR_MEMORY;
    run->covered = run->served + queues->words;
    return PC_OK;
}

/* Sets `*kept` if the tiling can be built, and notes by which queues. */
static pc_status try_queues(outline_run *run, const tiling *setup, filling_entry *entry, bool *kept,
                            pc_error *error)
{
    const queue_set *queues = &run->answer->queues;
    TRY(assembler_load(run->maker, setup, &run->answer->conditions, error));
    *kept = assembler_can_build(run->maker);
    if (run->answer->any_order)
        return PC_OK;
    memset(run->served, 0, queues->words * sizeof *run->served);
    TRY(assembler_serve(run->maker, queues, run->served, error));
    entry->served = (uint32_t)bitset_count(run->served, queues->words);
    entry->first_queue = (uint32_t)bitset_next(run->served, queues->words, 0);
    bitset_unite(run->covered, run->served, queues->words);
    *kept = entry->served > 0;
    return PC_OK;
}

static pc_status try_tiling(outline_run *run, filling_entry entry, pc_error *error)
{
    pc_fillings *answer = run->answer;
    tiling setup, core = {.start = run->goal.start};
    tiling_unpack(&answer->found[entry.size], entry.tiling, &setup);
    if (!hole_test_passes(&run->holes, tiling_cells(&setup)))
        return PC_OK;
    shape_key shape = {{0}};
    for (int i = 0; i < setup.count; i++)
        if (setup.tiles[i].cells & run->goal.fill) {
            core.tiles[core.count++] = setup.tiles[i];
            shape.colours[setup.tiles[i].piece] |= setup.tiles[i].cells;
        }
    if (core.count < setup.count) {
        TRY(assembler_load(run->maker, &core, &(pc_conditions){.drop = answer->conditions.drop},
                           error));
        if (!assembler_can_build(run->maker))
            return PC_OK;
    }
    bool kept;
    TRY(try_queues(run, &setup, &entry, &kept, error));
    if (!kept)
        return PC_OK;
    TRY(key_set_add(&run->shapes, &shape, sizeof shape, &entry.shape, run->work, error));
    TRY(ARRAY_REACH(answer->entries, answer->capacity, answer->count, run->work, error));
    answer->entries[answer->count++] = entry;
    return PC_OK;
}

static int compare_entries(const void *first, const void *second)
{
    const filling_entry *a = first, *b = second;
    if (a->shape_served != b->shape_served)
        return a->shape_served > b->shape_served ? -1 : 1;
    if (a->shape != b->shape)
        return a->shape < b->shape ? -1 : 1;
    if (a->served != b->served)
        return a->served > b->served ? -1 : 1;
    return (a->tiling > b->tiling) - (a->tiling < b->tiling);
}

static void rank_entries(pc_fillings *answer)
{
    filling_entry *entries = answer->entries;
    if (answer->count == 0)
        return;
    qsort(entries, answer->count, sizeof *entries, compare_entries);
    for (size_t i = 0; i < answer->count; i++) {
        bool leads = i == 0 || entries[i].shape != entries[i - 1].shape;
        entries[i].shape_served = leads ? entries[i].served : entries[i - 1].shape_served;
    }
    qsort(entries, answer->count, sizeof *entries, compare_entries);
    uint32_t previous = NO_KEY;
    for (size_t i = 0; i < answer->count; i++) {
        answer->shapes += entries[i].shape != previous;
        previous = entries[i].shape;
        entries[i].shape = (uint32_t)answer->shapes - 1;
    }
}

static pc_status run_outline(outline_run *run, const pc_outline_question *question, pc_error *error)
{
    int least, most;
    TRY(accept_outline(run, question, error));
    TRY(count_pieces_to_place(run, question, &least, &most, error));
    TRY(list_queues(run, question, most, error));
    TRY(session_assembler(run->answer->session, &run->maker, error));
    run->goal.no_extras = question->any_order && !question->pieces;
    for (run->goal.count = least; run->goal.count <= most; run->goal.count++) {
        packed_tilings *found = &run->answer->found[run->goal.count];
        TRY(tiling_search(&run->goal, NULL, run->work, found, error));
        for (uint32_t i = 0; i < found->sets.count; i++) {
            TRY(job_check(run->work, error));
            TRY(try_tiling(run, (filling_entry){.size = (uint32_t)found->size, .tiling = i},
                           error));
        }
    }
    run->answer->covered = bitset_count(run->covered, run->answer->queues.words);
    rank_entries(run->answer);
    return PC_OK;
}

pc_status pc_fill_outline(pc_session *session, const pc_outline_question *question,
                          pc_fillings **fillings, pc_error *error)
{
    if (!question->pattern)
        return FAIL(error, PC_ERR_INPUT, "the question has no pattern");
    TRY(conditions_check(&question->conditions, session_rules(session), error));
    outline_run run = {.work = session_job(session)};
    job_begin(run.work);
    run.answer = job_alloc(run.work, 1, sizeof *run.answer, error);
    if (!run.answer)
        return PC_ERR_MEMORY;
    run.answer->session = session;
    run.answer->conditions = question->conditions;
    run.answer->any_order = question->any_order;
    pc_status status = run_outline(&run, question, error);
    key_set_free(&run.supplies);
    key_set_free(&run.walked);
    key_set_free(&run.shapes);
    job_free(run.served);
    if (status == PC_OK)
        *fillings = run.answer;
    else
        pc_fillings_free(run.answer);
    return status;
}

void pc_fillings_free(pc_fillings *fillings)
{
    if (!fillings)
        return;
    queue_set_free(&fillings->queues);
    for (int size = 0; size <= PC_MAX_TO_GO; size++)
        tilings_free(&fillings->found[size]);
    job_free(fillings->entries);
    job_free(fillings);
}

void pc_fillings_count(const pc_fillings *fillings, pc_filling_counts *counts)
{
    *counts = (pc_filling_counts){fillings->count, fillings->shapes, fillings->covered,
                                  fillings->queues.count};
}

void fillings_tiling(const pc_fillings *fillings, size_t number, tiling *setup)
{
    const filling_entry *entry = &fillings->entries[number];
    tiling_unpack(&fillings->found[entry->size], entry->tiling, setup);
}

pc_status pc_fillings_get(const pc_fillings *fillings, uint64_t number, pc_filling *filling,
                          pc_error *error)
{
    if (number >= fillings->count)
        return FAIL(error, PC_ERR_INPUT, "there are only %zu builds", fillings->count);
    const filling_entry *entry = &fillings->entries[number];
    const queue_set *queues = &fillings->queues;
    tiling setup;
    assembler *maker;
    fillings_tiling(fillings, number, &setup);
    TRY(assembler_reload(fillings->session, &setup, &fillings->conditions, &maker, error));
    *filling = (pc_filling){.count = setup.count,
                            .shape = entry->shape,
                            .orders = assembler_order_count(maker),
                            .served = entry->served};
    tiling_public(&setup, filling->tiles);
    assembler_moves(maker, fillings->any_order ? NULL : queue_set_queue(queues, entry->first_queue),
                    queues->length, queues->use_hold, filling->moves);
    return PC_OK;
}
