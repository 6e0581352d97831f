/* A pass forward lists the boards, and a pass back keeps those that lead to the goal. */
#include "query/solve/paths/live_boards.h"

#include "query/solve/paths/tiling.h"

enum { CLASSES = 64 };

typedef struct {
    uint32_t from, to;
} board_link;

typedef struct {
    key_set boards;
    count_classes *classes; /* of each board */
    board_link *links;      /* to the next layer, grouped by piece */
    size_t class_capacity, link_capacity, first_link[PC_PIECES + 1];
    count_classes onward[PC_PIECES][CLASSES]; /* what a piece makes of each class */
} live_layer;

struct live_boards {
    const search_goal *goal;
    job *work;
    bool settles; /* a perfect clear does not care where the cleared rows were */
    uint8_t *class_numbers;
    expansion next;
    live_layer layers[];
};

count_classes live_class(const live_boards *live, piece_counts played)
{
    uint32_t number = key_set_find(live->goal->playable, &played, sizeof played);
    return number == NO_KEY ? 0 : (count_classes)1 << live->class_numbers[number];
}

void live_classes_of_boards(const live_boards *live, int placed, const bitboard *boards, int count,
                            count_classes *classes)
{
    const live_layer *layer = &live->layers[placed];
    bitboard keys[MAX_PLACEMENTS];
    for (int i = 0; i < count; i++) {
        keys[i] = live->settles ? board_settle(boards[i]) : boards[i];
        key_set_prefetch(&layer->boards, &keys[i], sizeof *keys);
    }
    for (int i = 0; i < count; i++) {
        uint32_t number = key_set_find(&layer->boards, &keys[i], sizeof *keys);
        classes[i] = number == NO_KEY ? 0 : layer->classes[number];
    }
}

static void number_classes(live_boards *live)
{
    const key_set *playable = live->goal->playable;
    unsigned of_size[PC_MAX_PATTERN_LENGTH + 1] = {0};
    for (uint32_t i = 0; i < playable->count; i++) {
        piece_counts played = load_u64(key_set_key(playable, i, sizeof played));
        live->class_numbers[i] = (uint8_t)(of_size[counts_total(played)]++ % CLASSES);
    }
    for (uint32_t i = 0; i < playable->count; i++) {
        piece_counts played = load_u64(key_set_key(playable, i, sizeof played));
        int placed = counts_total(played);
        for (int piece = 0; piece < PC_PIECES && placed < live->goal->count; piece++)
            live->layers[placed].onward[piece][live->class_numbers[i]] |=
                live_class(live, played + one_piece(piece));
    }
}

static inline pc_status add_board(live_layer *layer, bitboard board, count_classes classes,
                                  uint32_t *number, job *work, pc_error *error)
{
    uint32_t known = layer->boards.count;
    TRY(ARRAY_REACH(layer->classes, layer->class_capacity, known, work, error));
    layer->classes[known] = 0;
    TRY(key_set_add(&layer->boards, &board, sizeof board, number, work, error));
    layer->classes[*number] |= classes;
    return PC_OK;
}

/* Boards that one piece is tried on together. */
typedef struct {
    int placed, count;
    pc_piece piece;
    bitboard boards[EXPAND_BOARDS];
    count_classes onward[EXPAND_BOARDS];
    uint32_t numbers[EXPAND_BOARDS];
} board_batch;

static void expand_in_place(const search_goal *goal, const board_batch *batch, expansion *out)
{
    uint16_t count = 0;
    for (int i = 0; i < batch->count; i++) {
        bitboard board = batch->boards[i];
        placement all[MAX_PLACEMENTS];
        int found = mover_placements(goal->moves, board_settle(board), batch->piece, false, all);
        out->first[i] = count;
        for (int n = 0; n < found; n++) {
            bitboard cells = cells_unsettled(all[n].cells, board);
            if (goal_admits(goal, board, cells, batch->placed))
                out->boards[count++] = board | cells;
        }
    }
    out->first[batch->count] = count;
}

static pc_status expand_batch(live_boards *live, const board_batch *batch, pc_error *error)
{
    live_layer *layer = &live->layers[batch->placed];
    expansion *next = &live->next;
    if (live->settles)
        mover_expand(live->goal->moves, batch->boards, batch->count, batch->piece, next);
    else
        expand_in_place(live->goal, batch, next);
    size_t *end = &layer->first_link[batch->piece + 1];
    TRY(ARRAY_REACH(layer->links, layer->link_capacity, *end + next->first[batch->count],
                    live->work, error));
    for (int n = 0; n < next->first[batch->count]; n++)
        key_set_prefetch(&layer[1].boards, &next->boards[n], sizeof(bitboard));
    for (int i = 0; i < batch->count; i++)
        for (int n = next->first[i]; n < next->first[i + 1]; n++) {
            board_link *link = &layer->links[(*end)++];
            link->from = batch->numbers[i];
            TRY(add_board(layer + 1, next->boards[n], batch->onward[i], &link->to, live->work,
                          error));
        }
    return job_check(live->work, error);
}

static pc_status expand_layer(live_boards *live, int placed, pc_piece piece, pc_error *error)
{
    live_layer *layer = &live->layers[placed];
    board_batch batch = {.placed = placed, .piece = piece};
    layer->first_link[piece + 1] = layer->first_link[piece];
    for (uint32_t number = 0; number < layer->boards.count; number++) {
        count_classes onward = 0;
        for (count_classes left = layer->classes[number]; left; left &= left - 1)
            onward |= layer->onward[piece][__builtin_ctzll(left)];
        if (!onward)
            continue;
        memcpy(&batch.boards[batch.count], key_set_key(&layer->boards, number, sizeof(bitboard)),
               sizeof(bitboard));
        batch.onward[batch.count] = onward;
        batch.numbers[batch.count++] = number;
        if (batch.count == EXPAND_BOARDS) {
            TRY(expand_batch(live, &batch, error));
            batch.count = 0;
        }
    }
    return batch.count ? expand_batch(live, &batch, error) : PC_OK;
}

static bitboard above_and_below(bitboard cells)
{
    return cells << PC_WIDTH | cells >> PC_WIDTH;
}

/* The open cells that pieces can join to `region`. A piece may jump the rows that can clear. */
static bitboard grow_region(bitboard region, bitboard open, bitboard clearable)
{
    bitboard joined = region; /* with the cells jumped over */
    for (bitboard before = 0; before != joined;) {
        before = joined;
        joined |= above_and_below(joined) & (open | clearable);
        joined |= open & ((region & ~LEFT_COLUMN) >> 1 | (region << 1 & ~LEFT_COLUMN));
        region = joined & open;
    }
    return region;
}

/* False if some region is too small for the pieces that its fill needs, or they are too many. */
static bool regions_can_fill(const search_goal *goal, bitboard board, int pieces_left)
{
    bitboard open = goal->allowed & ~board;
    bitboard clearable = board_full_rows(board | open) * FULL_ROW;
    for (bitboard fill = goal->fill & ~board; fill && pieces_left >= 0;) {
        bitboard region = grow_region(fill & -fill, open, clearable);
        int needed = (board_count(region & fill) + 3) / 4;
        if (4 * needed > board_count(region))
            return false;
        pieces_left -= needed;
        fill &= ~region;
    }
    return pieces_left >= 0;
}

static void drop_unfillable(const search_goal *goal, live_layer *layer, int placed)
{
    for (uint32_t number = 0; number < layer->boards.count; number++) {
        bitboard board;
        memcpy(&board, key_set_key(&layer->boards, number, sizeof board), sizeof board);
        if (!regions_can_fill(goal, board, goal->count - placed))
            layer->classes[number] = 0;
    }
}

static pc_status prune_layer(live_layer *layer, job *work, pc_error *error)
{
    count_classes *useful = job_alloc(work, layer->boards.count, sizeof *useful, error);
    if (!useful)
        return PC_ERR_MEMORY;
    for (int piece = 0; piece < PC_PIECES; piece++)
        for (size_t i = layer->first_link[piece]; i < layer->first_link[piece + 1]; i++) {
            board_link link = layer->links[i];
            count_classes wanted = layer[1].classes[link.to];
            count_classes left = wanted ? layer->classes[link.from] & ~useful[link.from] : 0;
            for (; left; left &= left - 1)
                if (layer->onward[piece][__builtin_ctzll(left)] & wanted)
                    useful[link.from] |= left & -left;
        }
    job_free(layer->classes);
    job_free(layer->links);
    layer->classes = useful;
    layer->links = NULL;
    return job_check(work, error);
}

/* Most boards lead nowhere. Without them the set fits in the cache, and it is probed for every
 * placement of the search that follows. */
static pc_status drop_dead_boards(live_layer *layer, job *work, pc_error *error)
{
    key_set kept = {0};
    pc_status status = PC_OK;
    for (uint32_t number = 0; number < layer->boards.count && status == PC_OK; number++) {
        if (!layer->classes[number])
            continue;
        uint32_t place = 0;
        status = key_set_add(&kept, key_set_key(&layer->boards, number, sizeof(bitboard)),
                             sizeof(bitboard), &place, work, error);
        layer->classes[place] = layer->classes[number];
    }
    key_set_free(&layer->boards);
    layer->boards = kept;
    return status;
}

static pc_status search_layers(live_boards *live, pc_error *error)
{
    const search_goal *goal = live->goal;
    live->class_numbers = job_alloc(live->work, goal->playable->count, 1, error);
    if (!live->class_numbers)
        return PC_ERR_MEMORY;
    number_classes(live);
    uint32_t root;
    TRY(add_board(live->layers, live->settles ? board_settle(goal->start) : goal->start,
                  live_class(live, 0), &root, live->work, error));
    for (int placed = 0; placed < goal->count; placed++) {
        if (!live->settles)
            drop_unfillable(goal, &live->layers[placed], placed);
        for (int piece = 0; piece < PC_PIECES; piece++) {
            job_report(live->work, "boards", (uint64_t)placed * PC_PIECES + piece,
                       (uint64_t)goal->count * PC_PIECES);
            TRY(expand_layer(live, placed, piece, error));
        }
    }
    for (int placed = goal->count; placed-- > 0;) {
        TRY(prune_layer(&live->layers[placed], live->work, error));
        TRY(drop_dead_boards(&live->layers[placed + 1], live->work, error));
    }
    return PC_OK;
}

pc_status live_boards_find(const search_goal *goal, job *work, live_boards **live, pc_error *error)
{
    size_t bytes = sizeof **live + (size_t)(goal->count + 1) * sizeof(live_layer);
    live_boards *made = job_alloc(work, 1, bytes, error);
    if (!made)
        return PC_ERR_MEMORY;
    made->goal = goal;
    made->work = work;
    made->settles = (goal->start | goal->fill) == board_full(mover_lines(goal->moves)) &&
                    board_count(goal->fill) == 4 * goal->count;
    pc_status status = search_layers(made, error);
    if (status == PC_OK)
        *live = made;
    else
        live_boards_free(made);
    return status;
}

void live_boards_free(live_boards *live)
{
    for (int placed = 0; placed <= live->goal->count; placed++) {
        key_set_free(&live->layers[placed].boards);
        job_free(live->layers[placed].classes);
        job_free(live->layers[placed].links);
    }
    job_free(live->class_numbers);
    job_free(live);
}
