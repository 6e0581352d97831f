/* Questions about an assembler's graph: queues, moves and orders. */
#include "query/solve/paths/assembly_graph.h"

/* Works back from the finished setup, keeping for each node the queues that can go on from it. */
static void serve_chunk(assembler *maker, size_t word, uint64_t *served)
{
    for (uint32_t number = maker->states.count; number-- > 0;) {
        const assembly_node *node = &maker->nodes[number];
        if (!node->allowing)
            continue;
        bit_chunk onward = {0};
        if (node->finished)
            onward = ~onward;
        for (uint32_t i = node->first_edge; i < node->end_edge; i++)
            onward |= maker->chunks[maker->edges[i].target];
        maker->chunks[number] = onward & *(const bit_chunk *)(node->allowing + word);
    }
    *(bit_chunk *)(served + word) |= maker->chunks[0];
}

pc_status assembler_serve(assembler *maker, const queue_set *queues, uint64_t *served,
                          pc_error *error)
{
    if (!assembler_can_build(maker))
        return PC_OK;
    uint32_t count = maker->states.count;
    const uint64_t *possible = queue_set_allowing(queues, maker->nodes[count - 1].played);
    if (!possible)
        return PC_OK;
    TRY(ARRAY_REACH(maker->chunks, maker->chunk_capacity, count, maker->work, error));
    for (uint32_t number = 0; number < count; number++) {
        assembly_node *node = &maker->nodes[number];
        node->allowing = node_is_live(node) ? queue_set_allowing(queues, node->played) : NULL;
        maker->chunks[number] = (bit_chunk){0};
    }
    for (size_t word = 0; word < queues->words; word += CHUNK_WORDS) {
        bit_chunk open = *(const bit_chunk *)(possible + word) & ~*(bit_chunk *)(served + word);
        if (!chunk_is_empty(&open))
            serve_chunk(maker, word, served);
    }
    return PC_OK;
}

static bool queue_allows(const pc_piece *queue, int length, bool use_hold, piece_counts played)
{
    int seen = counts_total(played) + (use_hold ? 1 : 0);
    piece_counts dealt = count_pieces(queue, seen < length ? seen : length);
    return counts_beyond(played, dealt) == 0;
}

/* Sets each node's tally to 1 if the queue can finish the build from it. */
static void mark_playable(assembler *maker, const pc_piece *queue, int length, bool use_hold)
{
    for (uint32_t number = maker->states.count; number-- > 0;) {
        assembly_node *node = &maker->nodes[number];
        node->tally = node->finished;
        for (uint32_t i = node->first_edge; i < node->end_edge; i++)
            node->tally |= maker->nodes[maker->edges[i].target].tally;
        if (node->tally && queue && !queue_allows(queue, length, use_hold, node->played))
            node->tally = 0;
    }
}

/* A playable edge of a playable node, with the current piece if there is one. */
static const assembly_edge *pick_edge(const assembler *maker, const assembly_node *node,
                                      pc_piece current)
{
    const assembly_edge *picked = &maker->edges[node->first_edge];
    for (uint32_t i = node->first_edge; i < node->end_edge; i++) {
        const assembly_edge *edge = &maker->edges[i];
        if (maker->nodes[edge->target].tally && (!maker->nodes[picked->target].tally ||
                                                 maker->setup.tiles[edge->tile].piece == current))
            picked = edge;
    }
    return picked;
}

static pc_move tile_move(assembler *maker, bitboard board, const tile *placed, int pieces_left)
{
    bitboard settled = board_settle(board);
    const placement *found =
        assembler_lock(maker, settled, placed->piece, cells_settled(placed->cells, board));
    pc_move move = placement_move(settled, placed->piece, found);
    if (!conditions_allow_soft_drop(&maker->conditions, placed->piece, pieces_left))
        move.spin = PC_SPIN_NONE;
    return move;
}

bool assembler_moves(assembler *maker, const pc_piece *queue, int length, bool use_hold,
                     pc_move moves[PC_MAX_TO_GO])
{
    if (!assembler_can_build(maker))
        return false;
    mark_playable(maker, queue, length, use_hold);
    const assembly_node *node = &maker->nodes[0];
    if (!node->tally)
        return false;
    int holding = 0;
    for (int i = 0; i < maker->setup.count; i++) {
        pc_piece current = queue && i + holding < length ? queue[i + holding] : PC_NO_PIECE;
        const assembly_edge *edge = pick_edge(maker, node, current);
        const tile *placed = &maker->setup.tiles[edge->tile];
        moves[i] = tile_move(maker, node->board, placed, maker->setup.count - i);
        moves[i].hold = queue && placed->piece != current;
        holding |= moves[i].hold;
        node = &maker->nodes[edge->target];
    }
    return true;
}

typedef struct {
    assembler *maker;
    order_visitor *visit;
    void *context;
    uint32_t *reached; /* for each step so far, the nodes that the order can have led to */
    uint64_t stamp;
    pc_piece order[PC_MAX_TO_GO];
} order_walk;

/* Appends, at `end`, the nodes that `piece` leads to from reached[first..end). */
static size_t follow_piece(order_walk *walk, size_t first, size_t end, pc_piece piece)
{
    assembler *maker = walk->maker;
    size_t added = end;
    walk->stamp++;
    for (size_t at = first; at < end; at++) {
        const assembly_node *node = &maker->nodes[walk->reached[at]];
        for (uint32_t i = node->first_edge; i < node->end_edge; i++) {
            assembly_edge edge = maker->edges[i];
            if (maker->setup.tiles[edge.tile].piece != piece ||
                maker->nodes[edge.target].tally == walk->stamp)
                continue;
            maker->nodes[edge.target].tally = walk->stamp;
            walk->reached[added++] = edge.target;
        }
    }
    return added;
}

static pc_status walk_orders(order_walk *walk, int depth, size_t first, size_t end, pc_error *error)
{
    if (depth == walk->maker->setup.count)
        return walk->visit(walk->context, walk->order, depth, error);
    for (int i = 0; i < PC_PIECES; i++) {
        walk->order[depth] = listing_order[i];
        size_t added = follow_piece(walk, first, end, listing_order[i]);
        if (added > end)
            TRY(walk_orders(walk, depth + 1, end, added, error));
    }
    return PC_OK;
}

pc_status assembler_orders(assembler *maker, order_visitor *visit, void *context, pc_error *error)
{
    if (!assembler_can_build(maker))
        return PC_OK;
    order_walk walk = {.maker = maker, .visit = visit, .context = context};
    walk.reached = job_alloc(maker->work, maker->states.count, sizeof *walk.reached, error);
    if (!walk.reached)
        return PC_ERR_MEMORY;
    for (uint32_t number = 0; number < maker->states.count; number++)
        maker->nodes[number].tally = 0;
    pc_status status = walk_orders(&walk, 0, 0, 1, error);
    job_free(walk.reached);
    return status;
}

uint64_t assembler_order_count(assembler *maker)
{
    if (!assembler_can_build(maker))
        return 0;
    for (uint32_t number = maker->states.count; number-- > 0;) {
        assembly_node *node = &maker->nodes[number];
        node->tally = node->finished;
        for (uint32_t i = node->first_edge; i < node->end_edge; i++)
            if (__builtin_add_overflow(node->tally, maker->nodes[maker->edges[i].target].tally,
                                       &node->tally))
                node->tally = UINT64_MAX;
    }
    return maker->nodes[0].tally;
}
