#include "query/preview/deals.h"

#include "game/support/array.h"
#include "game/support/bytes.h"
#include "query/preview/cache.h"

static pc_status add_node(deal_graph *graph, deal_node node, job *work, uint32_t *number,
                          pc_error *error)
{
    if (graph->count == MAX_DEAL_NODES)
        return FAIL(error, PC_ERR_LIMIT, "the queues are too many and too unlike each other");
    TRY(ARRAY_REACH(graph->nodes, graph->capacity, graph->count + 1, work, error));
    if (!graph->count)
        graph->nodes[graph->count++] = (deal_node){0};
    for (int piece = 0; piece < DEALT_KINDS; piece++) {
        if (!node.next[piece])
            continue;
        const deal_node *next = &graph->nodes[node.next[piece]];
        node.first[piece] = node.count;
        node.count += next->count;
        node.pieces |= (uint8_t)(1 << piece);
        node.left = next->left + 1;
    }
    if (!node.pieces) {
        node.count = 1;
        node.end_number = graph->ends++;
    }
    graph->most_deals[node.left] = (uint32_t)max_size(graph->most_deals[node.left], node.count);
    *number = graph->count;
    graph->nodes[graph->count++] = node;
    return PC_OK;
}

typedef struct {
    deal_graph *graph;
    job *work;
    uint32_t made[PC_MAX_TO_GO + 1][PC_FULL_BAG + 1]; /* [pieces left][bag] */
} bag_dealer;

static pc_status deal_bag(bag_dealer *dealer, pc_bag bag, int left, pc_error *error)
{
    if (dealer->made[left][bag])
        return PC_OK;
    deal_node node = {.bag = bag};
    for (int piece = 0; left && piece < PC_PIECES; piece++) {
        if (!bag_has(bag, piece))
            continue;
        TRY(deal_bag(dealer, bag_deal(bag, piece), left - 1, error));
        node.next[piece] = dealer->made[left - 1][bag_deal(bag, piece)];
    }
    return add_node(dealer->graph, node, dealer->work, &dealer->made[left][bag], error);
}

pc_status deals_from_bag(deal_graph *graph, const pc_piece *known, int known_count, pc_bag bag,
                         int hidden, job *work, pc_error *error)
{
    if (bag_deal_count(bag, hidden) > UINT32_MAX)
        return FAIL(error, PC_ERR_LIMIT,
                    "the %d hidden pieces can be dealt in more than 2^32 ways; show more of the "
                    "queue or clear fewer lines",
                    hidden);
    bag_dealer dealer = {.graph = graph, .work = work};
    TRY(deal_bag(&dealer, bag, hidden, error));
    graph->root = dealer.made[hidden][bag];
    for (int i = known_count - 1; i >= 0; i--) {
        deal_node node = {0};
        node.next[known[i]] = graph->root;
        TRY(add_node(graph, node, work, &graph->root, error));
    }
    return PC_OK;
}

typedef struct {
    deal_graph *graph;
    job *work;
    const pc_piece *queues;
    size_t stride;
    int length;
    uint32_t *order, *spare; /* queue numbers, sorted as far as they have been read */
    cache alike;             /* node numbers by their successors */
} queue_dealer;

static pc_piece piece_of(const queue_dealer *dealer, uint32_t queue, int place)
{
    return (size_t)place < dealer->stride ? dealer->queues[queue * dealer->stride + place]
                                          : PC_NO_PIECE;
}

/* Sorts order[first..end) by the piece at `place`; piece p's queues end at ends[p]. */
static void sort_by_piece(queue_dealer *dealer, size_t first, size_t end, int place,
                          size_t ends[DEALT_KINDS])
{
    size_t counts[DEALT_KINDS] = {0};
    for (size_t i = first; i < end; i++)
        counts[piece_of(dealer, dealer->order[i], place)]++;
    ends[0] = first;
    for (int piece = 1; piece < DEALT_KINDS; piece++)
        ends[piece] = ends[piece - 1] + counts[piece - 1];
    for (size_t i = first; i < end; i++)
        dealer->spare[ends[piece_of(dealer, dealer->order[i], place)]++] = dealer->order[i];
    memcpy(dealer->order + first, dealer->spare + first, (end - first) * sizeof *dealer->order);
}

static pc_status share_node(queue_dealer *dealer, const deal_node *node, uint32_t *number,
                            pc_error *error)
{
    cache_key key = {.tag = 1};
    _Static_assert(sizeof key.words == sizeof node->next, "a node's successors fill a key");
    memcpy(key.words, node->next, sizeof key.words);
    cache_key_seal(&key);
    uint64_t found;
    if (cache_get(&dealer->alike, &key, 0, 1, &found)) {
        *number = (uint32_t)found;
        return PC_OK;
    }
    TRY(job_check(dealer->work, error));
    TRY(add_node(dealer->graph, *node, dealer->work, number, error));
    return cache_put(&dealer->alike, &key, &(uint64_t){*number}, error);
}

static pc_status deal_queues(queue_dealer *dealer, size_t first, size_t end, int place,
                             uint32_t *number, pc_error *error)
{
    deal_node node = {0};
    if (place < dealer->length) {
        size_t ends[DEALT_KINDS];
        sort_by_piece(dealer, first, end, place, ends);
        for (int piece = 0; piece < DEALT_KINDS; first = ends[piece++])
            if (ends[piece] > first)
                TRY(deal_queues(dealer, first, ends[piece], place + 1, &node.next[piece], error));
    } else if (end - first > 1) {
        return FAIL(error, PC_ERR_INPUT, "queues %u and %u have the same first %d pieces",
                    dealer->order[first] + 1, dealer->order[first + 1] + 1, dealer->length);
    }
    return share_node(dealer, &node, number, error);
}

pc_status deals_from_queues(deal_graph *graph, const pc_piece *queues, size_t count, size_t stride,
                            int length, job *work, pc_error *error)
{
    queue_dealer dealer = {
        .graph = graph, .work = work, .queues = queues, .stride = stride, .length = length};
    dealer.order = job_alloc(work, count, 2 * sizeof *dealer.order, error);
    if (!dealer.order)
        return PC_ERR_MEMORY;
    dealer.spare = dealer.order + count;
    for (size_t i = 0; i < count; i++)
        dealer.order[i] = (uint32_t)i;
    pc_status status = cache_open(&dealer.alike, work, CACHE_KEY_WORDS, 1, error);
    if (status == PC_OK)
        status = deal_queues(&dealer, 0, count, 0, &graph->root, error);
    cache_close(&dealer.alike);
    job_free(dealer.order);
    return status;
}

void deals_free(deal_graph *graph)
{
    job_free(graph->nodes);
}
