/* A pass forward lists the boards, and a pass back keeps those that lead to the goal. */
#include "query/solve/paths/live_boards.h"

#include <stdlib.h>

#include "query/solve/paths/tiling.h"

enum { CLASSES = 64, TOGETHER = 64 /* boards whose cache misses overlap */ };

typedef struct {
    uint64_t from : 30, to : 30, piece : 4;
} board_link;

typedef struct {
    key_set boards;         /* once the dead ones are dropped, only the keys hold */
    count_classes *classes; /* of each board */
    board_link *links;      /* to the next layer */
    size_t *first_link;     /* of each board, once the dead ones are dropped */
    size_t class_capacity, link_capacity, link_count;
    count_classes onward[CLASSES][PC_PIECES]; /* what a piece makes of each class */
} live_layer;

/* Boards that one piece is tried on together. */
typedef struct {
    int count;
    bitboard boards[OFFSPRING_PARENTS];
    count_classes onward[OFFSPRING_PARENTS];
    uint32_t numbers[OFFSPRING_PARENTS];
} board_batch;

struct live_boards {
    const search_goal *goal;
    job *work;
    bool settles; /* a perfect clear does not care where the cleared rows were */
    playable_counts *counts;
    board_batch *batches; /* by piece */
    offspring *next;
    live_layer layers[];
};

const playable_counts *live_counts(const live_boards *live)
{
    return live->counts;
}

static bitboard board_of(const live_layer *layer, uint32_t number)
{
    bitboard board;
    memcpy(&board, key_set_key(&layer->boards, number, sizeof board), sizeof board);
    return board;
}

void live_prefetch(const live_boards *live, int placed, const uint32_t *numbers, size_t count)
{
    const live_layer *layer = &live->layers[placed];
    for (size_t i = 0; i < count; i++) {
        fetch_ahead(key_set_key(&layer->boards, numbers[i], sizeof(bitboard)));
        fetch_ahead(&layer->links[layer->first_link[numbers[i]]]);
    }
    for (size_t i = 0; i < count; i++)
        for (size_t n = layer->first_link[numbers[i]]; n < layer->first_link[numbers[i] + 1]; n++) {
            fetch_ahead(key_set_key(&layer[1].boards, layer->links[n].to, sizeof(bitboard)));
            fetch_ahead(&layer[1].classes[layer->links[n].to]);
        }
}

/* Which placements make the boards of these steps, where cleared rows hide that. */
static int find_cells(const live_boards *live, bitboard board, pc_piece piece,
                      const live_step *links, int link_count, live_step *steps)
{
    placement all[MAX_PLACEMENTS];
    int found = mover_placements(live->goal->moves, board, piece, false, all), count = 0;
    for (int i = 0; i < found; i++) {
        bitboard added = board_settle(board | all[i].cells) ^ board;
        for (int n = 0; n < link_count; n++)
            if (links[n].cells == added) {
                steps[count++] = (live_step){all[i].cells, links[n].classes, links[n].target};
                break;
            }
    }
    return count;
}

int live_steps(const live_boards *live, int placed, uint32_t number, bitboard board, pc_piece piece,
               live_step steps[MAX_PLACEMENTS])
{
    const live_layer *layer = &live->layers[placed];
    bitboard key = board_of(layer, number), changed = 0;
    int count = 0;
    for (size_t i = layer->first_link[number]; i < layer->first_link[number + 1]; i++) {
        board_link link = layer->links[i];
        if (link.piece != piece)
            continue;
        bitboard after = board_of(layer + 1, link.to);
        changed |= board_full_rows(after) ^ board_full_rows(key);
        steps[count++] = (live_step){after ^ key, layer[1].classes[link.to], link.to};
    }
    if (changed && live->settles) {
        live_step links[MAX_PLACEMENTS];
        memcpy(links, steps, (size_t)count * sizeof *links);
        count = find_cells(live, key, piece, links, count, steps);
    }
    for (int i = 0; i < count && board != key; i++)
        steps[i].cells = cells_unsettled(steps[i].cells, board);
    return count;
}

static void number_classes(live_boards *live)
{
    const key_set *playable = live->goal->playable;
    unsigned of_size[PC_MAX_PATTERN_LENGTH + 1] = {0};
    for (uint32_t i = 0; i < playable->count; i++) {
        piece_counts played = load_u64(key_set_key(playable, i, sizeof played));
        live->counts[i].bit = (count_classes)1 << of_size[counts_total(played)]++ % CLASSES;
    }
    for (uint32_t i = 0; i < playable->count; i++) {
        piece_counts played = load_u64(key_set_key(playable, i, sizeof played));
        int placed = counts_total(played);
        for (int piece = 0; piece < PC_PIECES && placed < live->goal->count; piece++) {
            piece_counts more = played + one_piece(piece);
            uint32_t next = live->counts[i].next[piece] =
                key_set_find(playable, &more, sizeof more);
            if (next != NO_KEY)
                live->layers[placed].onward[__builtin_ctzll(live->counts[i].bit)][piece] |=
                    live->counts[next].bit;
        }
    }
}

/* `classes` must have room for it. */
static inline pc_status add_board(live_layer *layer, bitboard board, count_classes classes,
                                  uint32_t *number, job *work, pc_error *error)
{
    layer->classes[layer->boards.count] = 0;
    TRY(key_set_add(&layer->boards, &board, sizeof board, number, work, error));
    layer->classes[*number] |= classes;
    return PC_OK;
}

/* Whether a piece on `cells`, which is number `placed` from 0, can still be part of the goal. */
static bool goal_admits(const search_goal *goal, bitboard board, bitboard cells, int placed)
{
    return !(cells & ~goal->allowed) && (!goal->no_extras || cells & goal->fill) &&
           board_count(goal->fill & ~board & ~cells) <= 4 * (goal->count - placed - 1);
}

static void expand_in_place(const search_goal *goal, const board_batch *batch, int placed,
                            pc_piece piece, offspring *out)
{
    out->count = 0;
    for (int i = 0; i < batch->count; i++) {
        bitboard board = batch->boards[i];
        placement all[MAX_PLACEMENTS];
        int found = mover_placements(goal->moves, board_settle(board), piece, false, all);
        for (int n = 0; n < found; n++) {
            bitboard cells = cells_unsettled(all[n].cells, board);
            out->parents[out->count] = (uint8_t)i;
            out->boards[out->count] = board | cells;
            out->count += goal_admits(goal, board, cells, placed);
        }
    }
}

static void prefetch_boards(const live_layer *layer, const bitboard *boards, size_t count)
{
    uint64_t hashes[TOGETHER];
    for (size_t i = 0; i < count; i++) {
        hashes[i] = key_hash(&boards[i], sizeof *boards);
        key_set_prefetch_hash(&layer->boards, hashes[i]);
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t guess = key_set_guess(&layer->boards, hashes[i], sizeof *boards);
        if (guess != NO_KEY)
            fetch_ahead(&layer->classes[guess]);
    }
}

static pc_status expand_batch(live_boards *live, int placed, pc_piece piece, pc_error *error)
{
    live_layer *layer = &live->layers[placed], *later = layer + 1;
    board_batch *batch = &live->batches[piece];
    offspring *next = live->next;
    if (live->settles)
        mover_offspring(live->goal->moves, batch->boards, batch->count, piece, next);
    else
        expand_in_place(live->goal, batch, placed, piece, next);
    batch->count = 0;
    size_t count = next->count;
    TRY(ARRAY_REACH(layer->links, layer->link_capacity, layer->link_count + count, live->work,
                    error));
    TRY(ARRAY_REACH(later->classes, later->class_capacity, later->boards.count + count, live->work,
                    error));
    board_link *links = layer->links + layer->link_count;
    layer->link_count += count;
    for (size_t n = 0; n < count; n++) {
        if (n % TOGETHER == 0)
            prefetch_boards(later, next->boards + n, min_size(count - n, TOGETHER));
        uint32_t to;
        TRY(add_board(later, next->boards[n], batch->onward[next->parents[n]], &to, live->work,
                      error));
        links[n] = (board_link){batch->numbers[next->parents[n]], to, piece};
    }
    return PC_OK;
}

static void join_batches(live_boards *live, const live_layer *layer, uint32_t number)
{
    count_classes onward[PC_PIECES] = {0};
    for (count_classes left = layer->classes[number]; left; left &= left - 1)
        for (int piece = 0; piece < PC_PIECES; piece++)
            onward[piece] |= layer->onward[__builtin_ctzll(left)][piece];
    for (int piece = 0; piece < PC_PIECES; piece++) {
        board_batch *batch = &live->batches[piece];
        batch->boards[batch->count] = board_of(layer, number);
        batch->onward[batch->count] = onward[piece];
        batch->numbers[batch->count] = number;
        batch->count += onward[piece] != 0;
    }
}

static pc_status expand_layer(live_boards *live, int placed, pc_error *error)
{
    const live_layer *layer = &live->layers[placed];
    for (uint32_t number = 0; number < layer->boards.count;) {
        size_t end = min_size(number + OFFSPRING_PARENTS, layer->boards.count);
        for (; number < end; number++)
            join_batches(live, layer, number);
        for (int piece = 0; piece < PC_PIECES; piece++)
            if (live->batches[piece].count)
                TRY(expand_batch(live, placed, piece, error));
        TRY(job_check(live->work, error));
    }
    return PC_OK;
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
    for (uint32_t number = 0; number < layer->boards.count; number++)
        if (!regions_can_fill(goal, board_of(layer, number), goal->count - placed))
            layer->classes[number] = 0;
}

/* Keeps the classes and links that lead to a live board. `places` has the new numbers of the next
 * layer's boards. */
static pc_status prune_layer(live_layer *layer, const uint32_t *places, job *work, pc_error *error)
{
    count_classes *useful = job_alloc(work, layer->boards.count, sizeof *useful, error);
    if (!useful)
        return PC_ERR_MEMORY;
    size_t kept = 0;
    for (size_t i = 0; i < layer->link_count; i++) {
        board_link link = layer->links[i];
        if (places[link.to] == NO_KEY)
            continue;
        link.to = places[link.to];
        count_classes wanted = layer[1].classes[link.to], leading = 0;
        for (count_classes left = layer->classes[link.from]; left; left &= left - 1)
            leading |= layer->onward[__builtin_ctzll(left)][link.piece] & wanted ? left & -left : 0;
        useful[link.from] |= leading;
        layer->links[kept] = link;
        kept += leading != 0;
    }
    job_free(layer->classes);
    layer->classes = useful;
    layer->link_count = kept;
    return job_check(work, error);
}

/* Keeps each board's links in their order. */
static pc_status sort_links(live_layer *layer, const uint32_t *places, job *work, pc_error *error)
{
    size_t *first = job_alloc(work, layer->boards.count + 1, sizeof *first, error);
    layer->first_link = first;
    board_link *sorted = first ? job_alloc(work, layer->link_count, sizeof *sorted, error) : NULL;
    if (!sorted)
        return PC_ERR_MEMORY;
    for (size_t i = 0; i < layer->link_count; i++)
        first[places[layer->links[i].from]]++;
    for (uint32_t number = 0; number < layer->boards.count; number++)
        first[number + 1] += first[number];
    for (size_t i = layer->link_count; i-- > 0;)
        sorted[--first[places[layer->links[i].from]]] = layer->links[i];
    job_free(layer->links);
    layer->links = sorted;
    return PC_OK;
}

/* Most boards lead nowhere. Sets `places` to the new number of each, or NO_KEY. */
static pc_status drop_dead_boards(live_layer *layer, uint32_t **places, job *work, pc_error *error)
{
    job_free(*places);
    *places = job_alloc(work, layer->boards.count, sizeof **places, error);
    if (!*places)
        return PC_ERR_MEMORY;
    uint32_t kept = 0;
    for (uint32_t number = 0; number < layer->boards.count; number++) {
        bitboard board = board_of(layer, number);
        count_classes classes = layer->classes[number];
        memcpy(layer->boards.keys + kept * sizeof board, &board, sizeof board);
        layer->classes[kept] = classes;
        (*places)[number] = classes ? kept : NO_KEY;
        kept += classes != 0;
    }
    layer->boards.count = kept;
    array_trim(&layer->boards.keys, kept, sizeof(bitboard), work);
    array_trim(&layer->classes, kept, sizeof *layer->classes, work);
    return sort_links(layer, *places, work, error);
}

static pc_status list_forward(live_boards *live, pc_error *error)
{
    const search_goal *goal = live->goal;
    live->counts = job_alloc(live->work, goal->playable->count, sizeof *live->counts, error);
    live->batches = job_alloc(live->work, PC_PIECES, sizeof *live->batches, error);
    if (!live->counts || !live->batches)
        return PC_ERR_MEMORY;
    live->next = malloc(sizeof *live->next); /* little of it is used, so it is not zeroed */
    if (!live->next)
        return FAIL_MEMORY(error);
    number_classes(live);
    piece_counts none = 0;
    uint32_t root = key_set_find(goal->playable, &none, sizeof none);
    TRY(ARRAY_REACH(live->layers->classes, live->layers->class_capacity, 0, live->work, error));
    TRY(add_board(live->layers, live->settles ? board_settle(goal->start) : goal->start,
                  root == NO_KEY ? 0 : live->counts[root].bit, &root, live->work, error));
    for (int placed = 0; placed < goal->count; placed++) {
        job_report(live->work, "boards", (uint64_t)placed, (uint64_t)goal->count);
        if (!live->settles)
            drop_unfillable(goal, &live->layers[placed], placed);
        TRY(expand_layer(live, placed, error));
        key_set_drop_slots(&live->layers[placed + 1].boards);
    }
    return PC_OK;
}

static pc_status search_layers(live_boards *live, pc_error *error)
{
    pc_status status = list_forward(live, error);
    uint32_t *places = NULL;
    for (int placed = live->goal->count; placed >= 0 && status == PC_OK; placed--) {
        if (places)
            status = prune_layer(&live->layers[placed], places, live->work, error);
        if (status == PC_OK)
            status = drop_dead_boards(&live->layers[placed], &places, live->work, error);
    }
    job_free(places);
    return status;
}

bool live_boards_exist(const live_boards *live)
{
    return live->layers->boards.count > 0;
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
        job_free(live->layers[placed].first_link);
    }
    job_free(live->counts);
    job_free(live->batches);
    free(live->next);
    job_free(live);
}
