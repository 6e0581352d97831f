#include "query/openers/deals.h"

#include <stdlib.h>
#include <string.h>

/* A pattern of `count` nodes that are all empty. */
static pc_status new_pattern(int length, uint32_t count, pc_pattern **made, pc_error *error)
{
    pc_pattern *pattern = malloc(sizeof *pattern);
    pattern_node *nodes = calloc(count, sizeof *nodes);
    if (!pattern || !nodes) {
        free(pattern);
        free(nodes);
        return FAIL_MEMORY(error);
    }
    *pattern = (pc_pattern){.length = length, .node_count = count, .nodes = nodes};
    *made = pattern;
    return PC_OK;
}

/* Saturates, so that a count past the limit is seen. */
static void count_queues(pattern_node *nodes, uint32_t number)
{
    uint64_t queues = 0;
    for (int piece = 0; piece < PC_PIECES; piece++)
        queues += nodes[nodes[number].next[piece]].queues;
    if (queues > PC_MAX_PATTERN_QUEUES)
        queues = PC_MAX_PATTERN_QUEUES + 1;
    nodes[number].queues = nodes[number].weight = queues ? queues : 1;
}

/* The node with `left` pieces to deal from `undealt`, which is 0 between bags. */
static uint32_t bag_node(int left, unsigned undealt)
{
    return 1 + (uint32_t)left * PC_FULL_BAG + undealt % PC_FULL_BAG;
}

static void deal_from_bag(pattern_node *node, int left)
{
    unsigned bag = node->undealt ? node->undealt : PC_FULL_BAG;
    for (int piece = 0; left && piece < PC_PIECES; piece++)
        node->next[piece] = bag >> piece & 1 ? bag_node(left - 1, bag ^ 1u << piece) : NO_QUEUES;
}

pc_status deal_of_length(const pc_pattern *pattern, int length, pc_pattern **deal, pc_error *error)
{
    int more = length - pattern->length;
    if (more <= 0)
        return pattern_cut(pattern, length, deal, error);
    uint32_t shift = (uint32_t)more * PC_FULL_BAG;
    pc_pattern *longer = NULL;
    TRY(new_pattern(length, pattern->node_count + shift, &longer, error));
    for (uint32_t number = 1; number <= shift; number++) {
        longer->nodes[number].undealt = (uint8_t)((number - 1) % PC_FULL_BAG);
        deal_from_bag(&longer->nodes[number], (int)((number - 1) / PC_FULL_BAG));
        count_queues(longer->nodes, number);
    }
    for (uint32_t number = 1; number < pattern->node_count; number++) {
        pattern_node *node = &longer->nodes[number + shift];
        *node = pattern->nodes[number];
        bool ends = true;
        for (int piece = 0; piece < PC_PIECES; piece++)
            if (node->next[piece] != NO_QUEUES) {
                node->next[piece] += shift;
                ends = false;
            }
        if (ends)
            deal_from_bag(node, more);
        count_queues(longer->nodes, number + shift);
    }
    longer->root = pattern->root + shift;
    if (pc_pattern_count(longer) > PC_MAX_PATTERN_QUEUES) {
        pc_pattern_free(longer);
        return FAIL(error, PC_ERR_LIMIT, "there are too many deals of %d pieces to count", length);
    }
    *deal = longer;
    return PC_OK;
}

pc_status deal_after(const pc_piece *known, int count, const pc_pattern *deal, uint32_t node,
                     int length, pc_pattern **rest, pc_error *error)
{
    pc_pattern *whole = NULL;
    TRY(new_pattern(length, node + 1 + (uint32_t)count, &whole, error));
    memcpy(whole->nodes, deal->nodes, (node + 1) * sizeof *whole->nodes);
    for (; count > 0; node++) {
        whole->nodes[node + 1].next[known[--count]] = node;
        count_queues(whole->nodes, node + 1);
    }
    whole->root = node;
    *rest = whole;
    return PC_OK;
}

pc_status deal_of_known(const pc_piece *known, int count, pc_bag bag, int length, pc_pattern **deal,
                        pc_error *error)
{
    pc_pattern *hidden = NULL;
    TRY(pc_pattern_from_bag(PC_NO_PIECE, bag, length - count, &hidden, error));
    pc_status status = deal_after(known, count, hidden, hidden->root, length, deal, error);
    pc_pattern_free(hidden);
    return status;
}
