#include "query/openers/setup_search.h"

#include <stdlib.h>

#include "game/support/bit_runs.h"

/* Fewer pieces than this leave too few dead boards to pay for looking them up. */
enum { FIRST_SIFTED_SIZE = 4 };

typedef struct {
    key_set names; /* each family's piece_counts */
    setup_family *families;
} family_level;

typedef struct {
    const setup_search *search;
    job *work;
    int size;
    const family_level *parents;
    family_level *level;
} level_task;

uint32_t order_count_of(piece_counts pieces)
{
    uint32_t orders = 1, placed = 0;
    for (int piece = 0; piece < PC_PIECES; piece++)
        for (int same = 1; same <= count_of_piece(pieces, piece); same++)
            orders = orders * ++placed / (uint32_t)same;
    return orders;
}

uint32_t order_number(const pc_piece *order, int count)
{
    uint32_t number = 0;
    piece_counts pieces = 0;
    for (int i = 0; i < count; i++) {
        pieces += one_piece(order[i]);
        for (pc_piece last = 0; last < order[i]; last++)
            number += count_of_piece(pieces, last) ? order_count_of(pieces - one_piece(last)) : 0;
    }
    return number;
}

size_t most_families(int size)
{
    size_t count = 1;
    for (size_t i = 1; i <= (size_t)size; i++)
        count = count * (PC_PIECES - 1 + i) / i;
    return count;
}

static void family_free(setup_family *family)
{
    key_set_free(&family->boards);
    job_free(family->orders);
    job_free(family->sources);
    family->orders = NULL;
    family->sources = NULL;
}

static void level_free(family_level *level)
{
    for (uint32_t i = 0; level->families && i < level->names.count; i++)
        family_free(&level->families[i]);
    job_free(level->families);
    key_set_free(&level->names);
    *level = (family_level){0};
}

/* A new board has no orders and no sources. */
static inline pc_status add_board(setup_family *family, uint64_t board, bool traces, job *work,
                                  uint32_t *number, pc_error *error)
{
    uint32_t before = family->boards.count;
    TRY(key_set_add(&family->boards, &board, sizeof board, number, work, error));
    if (*number < before)
        return PC_OK;
    size_t at = (size_t)before * family->words;
    TRY(ARRAY_REACH(family->orders, family->capacity, at + family->words, work, error));
    for (uint32_t i = 0; i < family->words; i++)
        family->orders[at + i] = 0;
    if (traces) {
        TRY(ARRAY_REACH(family->sources, family->source_capacity, before, work, error));
        memset(family->sources[before], 0, sizeof *family->sources);
    }
    return PC_OK;
}

static pc_status grow_from(const level_task *task, setup_family *family, pc_piece piece,
                           uint32_t offset, expansion *made, pc_error *error)
{
    const setup_family *parent = family->parents[piece];
    bool traces = task->search->traces && task->size == task->search->pieces;
    for (uint32_t first = 0; first < parent->boards.count; first += EXPAND_BOARDS) {
        bitboard boards[EXPAND_BOARDS];
        int count = (int)min_size(EXPAND_BOARDS, parent->boards.count - first);
        for (int i = 0; i < count; i++)
            boards[i] = family_board(parent, first + (uint32_t)i);
        mover_expand(task->search->moves, boards, count, piece, made);
        for (int i = 0; i < count; i++)
            for (int k = made->first[i]; k < made->first[i + 1]; k++) {
                uint32_t number = 0, source = first + (uint32_t)i;
                TRY(add_board(family, (uint64_t)made->boards[k], traces, task->work, &number,
                              error));
                or_at_bit(family_orders(family, number), offset, family_orders(parent, source),
                          parent->words);
                if (traces)
                    family->sources[number][piece] = source + 1;
            }
        if (first % (256 * EXPAND_BOARDS) == 0)
            TRY(job_check(task->work, error));
    }
    return PC_OK;
}

/* In ascending order, so that neighbours share a block of the table. */
static pc_status copy_living(const level_task *task, const setup_family *all, uint64_t *boards,
                             table_reader *reader, setup_family *kept, pc_error *error)
{
    for (uint32_t i = 0; i < all->boards.count; i++)
        boards[i] = family_board(all, i);
    qsort(boards, all->boards.count, sizeof *boards, compare_u64);
    for (uint32_t i = 0; i < all->boards.count; i++) {
        bool present = false;
        TRY(reach_table_find(task->search->reach, reader, boards[i], &present, NULL, error));
        if (!present)
            continue;
        uint32_t from = key_set_find(&all->boards, &boards[i], sizeof *boards), to = 0;
        TRY(add_board(kept, boards[i], false, task->work, &to, error));
        or_at_bit(family_orders(kept, to), 0, family_orders(all, from), all->words);
    }
    return PC_OK;
}

static pc_status drop_dead(const level_task *task, setup_family *family, pc_error *error)
{
    setup_family kept = {family->pieces, family->number, family->order_count,
                         .words = family->words};
    table_reader *reader = table_reader_new();
    uint64_t *boards = job_alloc(task->work, family->boards.count + 1, sizeof *boards, error);
    pc_status status = reader && boards ? copy_living(task, family, boards, reader, &kept, error)
                                        : FAIL_MEMORY(error);
    job_free(boards);
    table_reader_free(reader);
    family_free(family);
    *family = kept;
    return status;
}

static pc_status grow_family(const level_task *task, setup_family *family, expansion *made,
                             pc_error *error)
{
    uint32_t offset = 0;
    for (int piece = 0; piece < PC_PIECES; piece++) {
        if (!count_of_piece(family->pieces, piece))
            continue;
        piece_counts before = family->pieces - one_piece(piece);
        uint32_t parent = key_set_find(&task->parents->names, &before, sizeof before);
        if (parent != NO_KEY) {
            family->parents[piece] = &task->parents->families[parent];
            TRY(grow_from(task, family, piece, offset, made, error));
        }
        offset += order_count_of(before);
    }
    return PC_OK;
}

static pc_status make_families(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    const level_task *task = context;
    const setup_search *search = task->search;
    expansion *made = job_alloc(task->work, 1, sizeof *made, error);
    pc_status status = made ? PC_OK : PC_ERR_MEMORY;
    for (size_t i = first; status == PC_OK && i < end; i++) {
        setup_family *family = &task->level->families[i];
        status = grow_family(task, family, made, error);
        if (status == PC_OK && task->size == search->pieces) {
            status = search->visit(search->context, worker, family, error);
            family_free(family);
        } else if (status == PC_OK && search->reach && task->size >= FIRST_SIFTED_SIZE) {
            status = drop_dead(task, family, error);
        }
    }
    job_free(made);
    return status;
}

static bool family_is_wanted(const setup_search *search, piece_counts pieces, int size)
{
    int missing = 0;
    for (int piece = 0; piece < PC_PIECES; piece++) {
        int short_by = count_of_piece(search->use, piece) - count_of_piece(pieces, piece);
        missing += short_by > 0 ? short_by : 0;
    }
    return missing <= search->pieces - size &&
           (!search->queues || queue_set_allowing(search->queues, pieces));
}

static pc_status name_family(family_level *level, piece_counts pieces, job *work, pc_error *error)
{
    uint32_t number = 0, orders = order_count_of(pieces);
    TRY(key_set_add(&level->names, &pieces, sizeof pieces, &number, work, error));
    level->families[number] = (setup_family){pieces, number, orders, .words = (orders + 63) / 64};
    return PC_OK;
}

static size_t queues_for(const queue_set *queues, const setup_family *family)
{
    return bitset_count(queue_set_allowing(queues, family->pieces), queues->words);
}

static int by_queues(const void *first, const void *second, void *queues)
{
    size_t a = queues_for(queues, first), b = queues_for(queues, second);
    return a != b ? (a < b) - (a > b) : compare_u64(first, second);
}

static pc_status make_level(level_task *task, pc_error *error)
{
    family_level *level = task->level;
    level->families = job_alloc(task->work, most_families(task->size), sizeof(setup_family), error);
    if (!level->families)
        return PC_ERR_MEMORY;
    if (task->size == 0) {
        uint32_t root = 0;
        TRY(name_family(level, 0, task->work, error));
        TRY(add_board(level->families, task->search->root, false, task->work, &root, error));
        *family_orders(level->families, root) = 1;
        return PC_OK;
    }
    for (uint32_t i = 0; i < task->parents->names.count; i++)
        for (int piece = 0; piece < PC_PIECES; piece++) {
            piece_counts pieces = task->parents->families[i].pieces + one_piece(piece);
            if (family_is_wanted(task->search, pieces, task->size))
                TRY(name_family(level, pieces, task->work, error));
        }
    /* A ranking sets its bar soonest on the families that most queues can play. No later level
     * needs their names. */
    if (task->size == task->search->pieces && task->search->queues)
        qsort_r(level->families, level->names.count, sizeof *level->families, by_queues,
                (void *)task->search->queues);
    return job_for(task->work, "setups", level->names.count, 1, make_families, task, error);
}

pc_status setup_search_run(const setup_search *search, job *work, pc_error *error)
{
    family_level levels[2] = {0};
    pc_status status = PC_OK;
    for (int size = 0; status == PC_OK && size <= search->pieces; size++) {
        level_task task = {search, work, size, &levels[1 - size % 2], &levels[size % 2]};
        level_free(task.level);
        status = make_level(&task, error);
    }
    level_free(&levels[0]);
    level_free(&levels[1]);
    return status;
}
