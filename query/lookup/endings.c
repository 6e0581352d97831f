#include "query/lookup/endings.h"

#include "game/support/bytes.h"
#include "query/lookup/board_set.h"
#include "query/lookup/dead_ends.h"

#define STAGE "finding endings"

enum { GRAIN = 512, BATCH = 4096, GROWTH = 128, MOST_PER_ARRANGEMENT = 19 * 40 };

/* The filters have 2^n bits, enough to pass few boards that are not in them. */
static const int FILTER_SIZES[ENDINGS_TO_GO + 1] = {0, 14, 20, 25, 30};

static uint64_t entry_for(bitboard board)
{
    uint64_t cells = (uint64_t)board, image = narrow_mirror(cells);
    return cells < image ? cells : image;
}

/* Overwrites the boards. */
static void add_entries(const board_filter *filter, bitboard *boards, size_t count)
{
    for (size_t i = 0; i < count; i++)
        boards[i] = entry_for(boards[i]);
    board_filter_add(filter, boards, count);
}

void endings_keep(const board_filter *filter, offspring *next)
{
    size_t kept = 0;
    for (size_t done = 0; done < next->count; done += FILTER_BATCH) {
        size_t count = min_size(FILTER_BATCH, next->count - done);
        bitboard entries[FILTER_BATCH];
        uint8_t places[FILTER_BATCH];
        for (size_t i = 0; i < count; i++)
            entries[i] = entry_for(next->boards[done + i]);
        size_t picked = board_filter_pick(filter, entries, count, places);
        for (size_t i = 0; i < picked; i++, kept++) {
            next->boards[kept] = next->boards[done + places[i]];
            next->parents[kept] = next->parents[done + places[i]];
        }
    }
    next->count = kept;
}

/* Every board that becomes `locked` when a piece comes to rest on it. The piece lies above `floor`
 * rows and fills exactly the rows of the mask `filled_rows`. */
static size_t lift_pieces(uint64_t locked, int floor, unsigned filled_rows, bitboard *out)
{
    uint64_t ground = (uint64_t)board_full(floor);
    size_t count = 0;
    for (int piece = 0; piece < PC_PIECES; piece++)
        for (int facing = 0; facing < FACINGS; facing++) {
            const piece_shape *shape = &piece_shapes[piece][facing];
            if (shape->first_alike != facing)
                continue;
            uint64_t corners = (uint64_t)LEFT_COLUMN * (FULL_ROW >> (shape->width - 1)) & ~ground;
            uint64_t supported = FULL_ROW;
            for (uint64_t cells = shape->cells; cells; cells &= cells - 1) {
                int bit = __builtin_ctzll(cells);
                corners &= locked >> bit;
                if (!(shape->cells << PC_WIDTH >> bit & 1))
                    supported |= locked << PC_WIDTH >> bit;
            }
            if (filled_rows)
                corners &=
                    (uint64_t)(board_full(__builtin_ctz(filled_rows) + 1) &
                               ~board_full(32 -
                                           __builtin_clz(filled_rows | 1u << (shape->height - 1)) -
                                           shape->height));
            for (corners &= supported; corners; corners &= corners - 1)
                out[count++] = locked ^ shape->cells << __builtin_ctzll(corners);
        }
    return count;
}

/* Puts some of a settled board's cleared rows back, at the rows of the mask `restored`. */
static uint64_t restore_rows(uint64_t board, int cleared, unsigned restored)
{
    int floor = cleared - __builtin_popcount(restored);
    uint64_t locked = (uint64_t)board_full(floor);
    for (int y = floor, source = cleared; y < ENDINGS_LINES; y++)
        locked |= (uint64_t)(restored >> y & 1 ? FULL_ROW : board_row(board, source++))
                  << (PC_WIDTH * y);
    return locked;
}

typedef struct {
    const bitboard *later;
    const board_filter *filter; /* takes the boards instead of the set, if given */
} ending_layer;

static bool record(const ending_layer *layer, bitboard *boards, size_t count, board_set *set)
{
    if (layer->filter)
        add_entries(layer->filter, boards, count);
    return layer->filter || board_set_add(set, boards, count);
}

static bool step_back(void *context, int worker, size_t first, size_t end, board_set *set)
{
    (void)worker;
    const ending_layer *layer = context;
    bitboard earlier[BATCH + MOST_PER_ARRANGEMENT];
    size_t count = 0;
    for (size_t i = first; i < end; i++) {
        int cleared = board_cleared_rows(layer->later[i]);
        for (unsigned restored = 0; restored < 1u << ENDINGS_LINES; restored++) {
            int floor = cleared - __builtin_popcount(restored);
            if (floor < 0 || restored & ((1u << floor) - 1))
                continue;
            uint64_t locked = restore_rows((uint64_t)layer->later[i], cleared, restored);
            count += lift_pieces(locked, floor, restored, earlier + count);
            if (count >= BATCH) {
                if (!record(layer, earlier, count, set))
                    return false;
                count = 0;
            }
        }
    }
    return record(layer, earlier, count, set);
}

static pc_status fill_last_filter(void *context, int worker, size_t first, size_t end,
                                  pc_error *error)
{
    (void)error;
    step_back(context, worker, first, end, NULL);
    return PC_OK;
}

/* Each layer but the last is made exact, which keeps the next one's superset small. */
static pc_status find_exact_layer(board_graph *graph, int to_go, job *work, pc_error *error)
{
    graph_layer *layer = &graph->layers[to_go];
    ending_layer from = {layer[-1].boards, NULL};
    size_t count = 0;
    TRY(board_set_collect(work, STAGE, ENDINGS_LINES, layer[-1].count,
                          (size_t)layer[-1].count * GROWTH, step_back, &from, &layer->boards,
                          &count, error));
    layer->count = (uint32_t)count;
    return graph_keep_live(graph, to_go, work, error);
}

/* Leaves each entry of the layer once. */
static pc_status fold_layer(graph_layer *layer, const board_filter *filter, job *work,
                            pc_error *error)
{
    add_entries(filter, layer->boards, layer->count);
    TRY(boards_sort(layer->boards, layer->count, ENDINGS_LINES, work, error));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < layer->count; i++)
        if (!kept || layer->boards[i] != layer->boards[kept - 1])
            layer->boards[kept++] = layer->boards[i];
    layer->count = kept;
    return PC_OK;
}

static pc_status fill_filters(endings *found, board_graph *graph, job *work, pc_error *error)
{
    for (int to_go = 1; to_go < ENDINGS_TO_GO; to_go++)
        TRY(find_exact_layer(graph, to_go, work, error));
    for (int to_go = 1; to_go <= ENDINGS_TO_GO; to_go++) {
        board_filter *filter = &found->by_to_go[to_go];
        TRY(board_filter_make(filter, (size_t)1 << FILTER_SIZES[to_go], work, error));
        if (to_go < ENDINGS_TO_GO)
            TRY(fold_layer(&graph->layers[to_go], filter, work, error));
    }
    const graph_layer *last = &graph->layers[ENDINGS_TO_GO - 1];
    ending_layer from = {last->boards, &found->by_to_go[ENDINGS_TO_GO]};
    return job_for(work, STAGE, last->count, GRAIN, fill_last_filter, &from, error);
}

pc_status endings_find(endings *found, const mover *moves, job *work, pc_error *error)
{
    *found = (endings){0};
    board_graph graph = {.moves = moves, .to_go = ENDINGS_TO_GO};
    graph.layers[0] =
        (graph_layer){.count = 1, .boards = job_alloc(work, 1, sizeof(bitboard), error)};
    if (!graph.layers[0].boards)
        return PC_ERR_MEMORY;
    graph.layers[0].boards[0] = board_full(ENDINGS_LINES);
    pc_status status = fill_filters(found, &graph, work, error);
    graph_free(&graph);
    return status;
}

void endings_free(endings *found)
{
    for (int to_go = 0; to_go <= ENDINGS_TO_GO; to_go++)
        job_free((void *)found->by_to_go[to_go].words);
    *found = (endings){0};
}
