/* Grows sets of placements one piece at a time, through live boards only, and merges the orders
 * that give the same set. So the work follows the number of answers, however tall the board. */
#include "query/solve/paths/tiling_search.h"

/* The piece in the top four bits, then the four cells' bit numbers, seven bits each. */
typedef uint32_t packed_tile;

enum { CELL_BITS = 7, PIECE_SHIFT = 4 * CELL_BITS };

static packed_tile pack_tile(pc_piece piece, bitboard cells)
{
    packed_tile packed = piece;
    for (; cells; cells &= cells - 1)
        packed = packed << CELL_BITS | (packed_tile)board_lowest_bit(cells);
    return packed;
}

static const packed_tile *tiles_of(const key_set *sets, size_t number, int size)
{
    return key_set_key(sets, (uint32_t)number, (size_t)size * sizeof(packed_tile));
}

void tiling_unpack(const packed_tilings *found, size_t number, tiling *setup)
{
    const packed_tile *tiles = tiles_of(&found->sets, number, found->size);
    setup->start = found->start;
    setup->count = found->size;
    for (int i = 0; i < found->size; i++) {
        setup->tiles[i] = (tile){0, (pc_piece)(tiles[i] >> PIECE_SHIFT)};
        for (int shift = 0; shift < PIECE_SHIFT; shift += CELL_BITS)
            setup->tiles[i].cells |= (bitboard)1 << (tiles[i] >> shift & ((1 << CELL_BITS) - 1));
    }
}

int tilings_compare(const packed_tilings *found, size_t a, size_t b)
{
    const packed_tile *first = tiles_of(&found->sets, a, found->size);
    const packed_tile *second = tiles_of(&found->sets, b, found->size);
    for (int i = 0; i < found->size; i++)
        if (first[i] != second[i])
            return first[i] < second[i] ? -1 : 1;
    return 0;
}

void tilings_free(packed_tilings *found)
{
    key_set_free(&found->sets);
    job_free(found->notes);
    job_free(found->rows);
    *found = (packed_tilings){0};
}

/* The sets of one size, and the boards that they make. */
typedef struct {
    packed_tilings tilings;
    key_set boards;
    uint32_t *live_numbers; /* of each board */
    size_t live_capacity;
    uint32_t *order; /* of the sets: by board, and the newest first */
} set_layer;

/* A set with one more tile. It waits for others, so that their cache misses overlap. */
typedef struct {
    bitboard board;
    uint64_t hash;
    uint32_t smaller, counts, live;
    uint32_t number; /* once it has been added */
    pc_piece piece;
    packed_tile tiles[PC_MAX_TO_GO];
} larger_set;

enum { TOGETHER = 64 };

typedef struct {
    const search_goal *goal;
    const queue_flow *flow;
    live_boards *live;
    job *work;
    int placed;
    set_layer now, next;
    /* The board in hand, and its steps, found for each piece when first needed. */
    bitboard board;
    uint32_t live_number;
    live_step steps[PC_PIECES][MAX_PLACEMENTS];
    packed_tile packed[PC_PIECES][MAX_PLACEMENTS];
    int step_counts[PC_PIECES];
    larger_set waiting[TOGETHER];
    int waiting_count;
} set_search;

static void layer_free(set_layer *layer)
{
    tilings_free(&layer->tilings);
    key_set_free(&layer->boards);
    job_free(layer->live_numbers);
    job_free(layer->order);
    *layer = (set_layer){0};
}

/* Gives a set that has just been numbered its board and an empty row. */
static pc_status note_set(set_search *search, const larger_set *added, pc_error *error)
{
    set_layer *layer = &search->next;
    packed_tilings *tilings = &layer->tilings;
    job *work = search->work;
    uint32_t board;
    TRY(key_set_add(&layer->boards, &added->board, sizeof added->board, &board, work, error));
    TRY(ARRAY_REACH(layer->live_numbers, layer->live_capacity, board, work, error));
    TRY(ARRAY_REACH(tilings->notes, tilings->note_capacity, added->number, work, error));
    tilings->notes[added->number] = (tiling_note){tilings->row_words, added->counts, board};
    layer->live_numbers[board] = added->live;
    if (!search->flow)
        return PC_OK;
    size_t words = search->flow->shapes[added->counts].words;
    TRY(ARRAY_REACH(tilings->rows, tilings->row_capacity, tilings->row_words + words, work, error));
    memset(tilings->rows + tilings->row_words, 0, words * sizeof *tilings->rows);
    tilings->row_words += words;
    return PC_OK;
}

static void flow_to_waiting(set_search *search)
{
    const packed_tilings *now = &search->now.tilings, *next = &search->next.tilings;
    const queue_flow *flow = search->flow;
    const larger_set *end = search->waiting + search->waiting_count;
    for (const larger_set *added = search->waiting; added < end; added++)
        fetch_ahead(next->rows + next->notes[added->number].row);
    for (const larger_set *added = search->waiting; added < end; added++) {
        const tiling_note *smaller = &now->notes[added->smaller];
        flow->step(flow, &flow->shapes[smaller->counts], now->rows + smaller->row, added->piece,
                   &flow->shapes[added->counts], next->rows + next->notes[added->number].row);
    }
}

static pc_status add_waiting(set_search *search, pc_error *error)
{
    packed_tilings *next = &search->next.tilings;
    size_t bytes = (size_t)(search->placed + 1) * sizeof(packed_tile);
    const larger_set *end = search->waiting + search->waiting_count;
    for (const larger_set *added = search->waiting; added < end; added++) {
        uint32_t guess = key_set_guess(&next->sets, added->hash, bytes);
        if (guess == NO_KEY)
            key_set_prefetch(&search->next.boards, &added->board, sizeof added->board);
        else
            fetch_ahead(&next->notes[guess]);
    }
    for (larger_set *added = search->waiting; added < end; added++) {
        uint32_t known = next->sets.count;
        TRY(key_set_put(&next->sets, added->tiles, bytes, added->hash, &added->number, search->work,
                        error));
        if (added->number == known)
            TRY(note_set(search, added, error));
    }
    if (search->flow)
        flow_to_waiting(search);
    search->waiting_count = 0;
    return PC_OK;
}

static void find_steps(set_search *search, pc_piece piece)
{
    int count = live_steps(search->live, search->placed, search->live_number, search->board, piece,
                           search->steps[piece]);
    for (int i = 0; i < count; i++)
        search->packed[piece][i] = pack_tile(piece, search->steps[piece][i].cells);
    search->step_counts[piece] = count;
}

static pc_status take_step(set_search *search, uint32_t set, pc_piece piece, int number,
                           uint32_t counts, pc_error *error)
{
    const live_step *step = &search->steps[piece][number];
    larger_set *larger = &search->waiting[search->waiting_count++];
    larger->board = search->board | step->cells;
    larger->smaller = set;
    larger->counts = counts;
    larger->live = step->target;
    larger->piece = piece;
    int size = search->placed;
    const packed_tile *tiles = tiles_of(&search->now.tilings.sets, set, size);
    packed_tile carried = search->packed[piece][number];
    for (int at = 0; at < size; at++) {
        larger->tiles[at] = tiles[at] < carried ? tiles[at] : carried;
        carried = tiles[at] < carried ? carried : tiles[at];
    }
    larger->tiles[size] = carried;
    larger->hash = key_hash(larger->tiles, (size_t)(size + 1) * sizeof carried);
    key_set_prefetch_hash(&search->next.tilings.sets, larger->hash);
    return search->waiting_count == TOGETHER ? add_waiting(search, error) : PC_OK;
}

static pc_status extend_set(set_search *search, uint32_t set, pc_error *error)
{
    const packed_tilings *now = &search->now.tilings;
    const tiling_note *note = &now->notes[set];
    if (search->flow &&
        bitset_next(now->rows + note->row, search->flow->shapes[note->counts].words, 0) == NO_BIT)
        return PC_OK;
    const playable_counts *playable = live_counts(search->live);
    for (int piece = 0; piece < PC_PIECES; piece++) {
        uint32_t counts = playable[note->counts].next[piece];
        if (counts == NO_KEY)
            continue;
        if (search->step_counts[piece] < 0)
            find_steps(search, piece);
        for (int i = 0; i < search->step_counts[piece]; i++)
            if (search->steps[piece][i].classes & playable[counts].bit)
                TRY(take_step(search, set, piece, i, counts, error));
    }
    return PC_OK;
}

static pc_status order_sets(set_layer *layer, job *work, pc_error *error)
{
    const packed_tilings *tilings = &layer->tilings;
    layer->order = job_alloc(work, tilings->sets.count, sizeof *layer->order, error);
    uint32_t *ends =
        layer->order ? job_alloc(work, layer->boards.count, sizeof *ends, error) : NULL;
    if (!ends)
        return PC_ERR_MEMORY;
    for (uint32_t set = 0; set < tilings->sets.count; set++)
        ends[tilings->notes[set].board]++;
    for (uint32_t board = 1; board < layer->boards.count; board++)
        ends[board] += ends[board - 1];
    for (uint32_t set = 0; set < tilings->sets.count; set++)
        layer->order[--ends[tilings->notes[set].board]] = set;
    job_free(ends);
    return PC_OK;
}

static void prefetch_sets(const set_search *search, const uint32_t *sets, size_t count)
{
    const packed_tilings *now = &search->now.tilings;
    uint32_t live_numbers[TOGETHER];
    size_t boards = 0;
    for (size_t i = 0; i < count; i++) {
        fetch_ahead(&now->notes[sets[i]]);
        fetch_ahead(tiles_of(&now->sets, sets[i], search->placed));
    }
    for (size_t i = 0; i < count; i++) {
        const tiling_note *note = &now->notes[sets[i]];
        if (search->flow)
            fetch_ahead(now->rows + note->row);
        live_numbers[boards] = search->now.live_numbers[note->board];
        boards += i == 0 || live_numbers[boards] != live_numbers[boards - 1];
    }
    live_prefetch(search->live, search->placed, live_numbers, boards);
}

static void take_board(set_search *search, uint32_t board)
{
    memcpy(&search->board, key_set_key(&search->now.boards, board, sizeof(bitboard)),
           sizeof(bitboard));
    search->live_number = search->now.live_numbers[board];
    for (int piece = 0; piece < PC_PIECES; piece++)
        search->step_counts[piece] = -1;
}

static pc_status extend_layer(set_search *search, pc_error *error)
{
    job_report(search->work, "solutions", (uint64_t)search->placed, (uint64_t)search->goal->count);
    set_layer *now = &search->now;
    layer_free(now);
    *now = search->next;
    search->next = (set_layer){0};
    key_set_drop_slots(&now->tilings.sets);
    key_set_drop_slots(&now->boards);
    TRY(order_sets(now, search->work, error));
    size_t count = now->tilings.sets.count;
    uint32_t board = NO_KEY;
    for (size_t i = 0; i < count; i++) {
        if (i % TOGETHER == 0) {
            TRY(job_check(search->work, error));
            prefetch_sets(search, now->order + i, min_size(count - i, TOGETHER));
        }
        if (board != now->tilings.notes[now->order[i]].board)
            take_board(search, board = now->tilings.notes[now->order[i]].board);
        TRY(extend_set(search, now->order[i], error));
    }
    return add_waiting(search, error);
}

static pc_status extend_fully(set_search *search, packed_tilings *found, pc_error *error)
{
    piece_counts none = 0;
    larger_set empty = {.board = search->goal->start,
                        .counts = key_set_find(search->goal->playable, &none, sizeof none)};
    TRY(key_set_add(&search->next.tilings.sets, empty.tiles, 0, &empty.number, search->work,
                    error));
    TRY(note_set(search, &empty, error));
    if (search->flow)
        queue_flow_start(search->flow, search->next.tilings.rows);
    for (; search->placed < search->goal->count; search->placed++)
        TRY(extend_layer(search, error));
    *found = search->next.tilings;
    search->next.tilings = (packed_tilings){0};
    return PC_OK;
}

pc_status tiling_search(const search_goal *goal, const queue_flow *flow, job *work,
                        packed_tilings *found, pc_error *error)
{
    *found = (packed_tilings){0};
    set_search *search = job_alloc(work, 1, sizeof *search, error);
    if (!search)
        return PC_ERR_MEMORY;
    search->goal = goal;
    search->flow = flow;
    search->work = work;
    pc_status status = live_boards_find(goal, work, &search->live, error);
    if (status == PC_OK) {
        if (live_boards_exist(search->live))
            status = extend_fully(search, found, error);
        live_boards_free(search->live);
    }
    found->start = goal->start;
    found->size = goal->count;
    layer_free(&search->now);
    layer_free(&search->next);
    job_free(search);
    return status;
}
