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

/* The sets of one size, chained by the board that they make. */
typedef struct {
    key_set sets, boards;
    uint32_t *first_set, *next_set;
    size_t first_capacity, next_capacity;
} set_layer;

typedef struct {
    bitboard board; /* after it */
    count_classes classes;
    packed_tile packed;
} live_step;

typedef struct {
    const search_goal *goal;
    live_boards *live;
    job *work;
    int placed;
    set_layer now, next;
    /* The steps from the board in hand, found for each piece when first needed. */
    live_step steps[PC_PIECES][MAX_PLACEMENTS];
    int step_counts[PC_PIECES];
} set_search;

static void layer_free(set_layer *layer)
{
    key_set_free(&layer->sets);
    key_set_free(&layer->boards);
    job_free(layer->first_set);
    job_free(layer->next_set);
    *layer = (set_layer){0};
}

static pc_status layer_add(set_layer *layer, const packed_tile *tiles, int size, bitboard board,
                           job *work, pc_error *error)
{
    uint32_t known_sets = layer->sets.count, known_boards = layer->boards.count, set, number;
    TRY(key_set_add(&layer->sets, tiles, (size_t)size * sizeof *tiles, &set, work, error));
    if (set < known_sets)
        return PC_OK;
    TRY(key_set_add(&layer->boards, &board, sizeof board, &number, work, error));
    TRY(ARRAY_REACH(layer->first_set, layer->first_capacity, number, work, error));
    TRY(ARRAY_REACH(layer->next_set, layer->next_capacity, set, work, error));
    layer->next_set[set] = number < known_boards ? layer->first_set[number] : NO_KEY;
    layer->first_set[number] = set;
    return PC_OK;
}

static int find_steps(set_search *search, bitboard board, pc_piece piece)
{
    placement all[MAX_PLACEMENTS];
    int found = mover_placements(search->goal->moves, board_settle(board), piece, false, all);
    bitboard after[MAX_PLACEMENTS];
    int admitted = 0, count = 0;
    for (int i = 0; i < found; i++) {
        bitboard cells = cells_unsettled(all[i].cells, board);
        if (goal_admits(search->goal, board, cells, search->placed))
            after[admitted++] = board | cells;
    }
    if (!admitted)
        return 0;
    count_classes classes[MAX_PLACEMENTS];
    live_classes_of_boards(search->live, search->placed + 1, after, admitted, classes);
    for (int i = 0; i < admitted; i++)
        if (classes[i])
            search->steps[piece][count++] =
                (live_step){after[i], classes[i], pack_tile(piece, after[i] ^ board)};
    return count;
}

static pc_status take_step(set_search *search, const packed_tile *tiles, const live_step *step,
                           pc_error *error)
{
    packed_tile larger[PC_MAX_TO_GO];
    int at = 0;
    for (; at < search->placed && tiles[at] < step->packed; at++)
        larger[at] = tiles[at];
    larger[at] = step->packed;
    for (; at < search->placed; at++)
        larger[at + 1] = tiles[at];
    return layer_add(&search->next, larger, search->placed + 1, step->board, search->work, error);
}

static pc_status extend_set(set_search *search, bitboard board, uint32_t set, pc_error *error)
{
    const packed_tile *tiles = tiles_of(&search->now.sets, set, search->placed);
    piece_counts played = 0;
    for (int i = 0; i < search->placed; i++)
        played += one_piece((pc_piece)(tiles[i] >> PIECE_SHIFT));
    for (int piece = 0; piece < PC_PIECES; piece++) {
        if (search->step_counts[piece] == 0)
            continue;
        count_classes after = live_class(search->live, played + one_piece(piece));
        if (after && search->step_counts[piece] < 0)
            search->step_counts[piece] = find_steps(search, board, piece);
        for (int i = 0; i < search->step_counts[piece]; i++)
            if (search->steps[piece][i].classes & after)
                TRY(take_step(search, tiles, &search->steps[piece][i], error));
    }
    return PC_OK;
}

static pc_status extend_layer(set_search *search, pc_error *error)
{
    const set_layer *now = &search->now;
    job_report(search->work, "solutions", (uint64_t)search->placed, (uint64_t)search->goal->count);
    for (uint32_t number = 0; number < now->boards.count; number++) {
        bitboard board;
        memcpy(&board, key_set_key(&now->boards, number, sizeof board), sizeof board);
        for (int piece = 0; piece < PC_PIECES; piece++)
            search->step_counts[piece] = -1;
        for (uint32_t set = now->first_set[number]; set != NO_KEY; set = now->next_set[set])
            TRY(extend_set(search, board, set, error));
        TRY(job_check(search->work, error));
    }
    layer_free(&search->now);
    search->now = search->next;
    search->next = (set_layer){0};
    return PC_OK;
}

static pc_status extend_fully(set_search *search, packed_tilings *found, pc_error *error)
{
    const packed_tile none[2] = {0};
    TRY(layer_add(&search->now, none, 0, search->goal->start, search->work, error));
    for (; search->placed < search->goal->count; search->placed++)
        TRY(extend_layer(search, error));
    found->sets = search->now.sets;
    search->now.sets = (key_set){0};
    return PC_OK;
}

pc_status tiling_search(const search_goal *goal, job *work, packed_tilings *found, pc_error *error)
{
    *found = (packed_tilings){.start = goal->start, .size = goal->count};
    set_search *search = job_alloc(work, 1, sizeof *search, error);
    if (!search)
        return PC_ERR_MEMORY;
    search->goal = goal;
    search->work = work;
    pc_status status = live_boards_find(goal, work, &search->live, error);
    if (status == PC_OK) {
        status = extend_fully(search, found, error);
        live_boards_free(search->live);
    }
    layer_free(&search->now);
    layer_free(&search->next);
    job_free(search);
    return status;
}
