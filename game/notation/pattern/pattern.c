#include "game/notation/pattern/pattern.h"

#include <stdlib.h>

#include "game/notation/pattern/algebra.h"

const pc_piece listing_order[PC_PIECES] = {PC_T, PC_I, PC_L, PC_J, PC_S, PC_Z, PC_O};

void pc_pattern_free(pc_pattern *pattern)
{
    if (pattern)
        free(pattern->nodes);
    free(pattern);
}

int pc_pattern_length(const pc_pattern *pattern)
{
    return pattern->length;
}

uint64_t pc_pattern_count(const pc_pattern *pattern)
{
    return pattern->nodes[pattern->root].queues;
}

void pc_pattern_queue(const pc_pattern *pattern, uint64_t number, pc_piece *queue)
{
    const pattern_node *node = &pattern->nodes[pattern->root];
    for (int at = 0; at < pattern->length; at++) {
        int turn = 0;
        for (; turn < PC_PIECES - 1; turn++) {
            uint64_t skipped = pattern->nodes[node->next[listing_order[turn]]].queues;
            if (number < skipped)
                break;
            number -= skipped;
        }
        queue[at] = listing_order[turn];
        node = &pattern->nodes[node->next[queue[at]]];
    }
}

static uint32_t deal(algebra *sets, uint8_t undealt, int length)
{
    if (!length)
        return algebra_end(sets, undealt, 1);
    uint64_t key = (uint64_t)length << 8 | undealt;
    uint32_t result;
    if (algebra_recall(sets, key, &result))
        return result;
    pattern_node node = {.undealt = undealt};
    pc_bag bag = undealt ? undealt : PC_FULL_BAG;
    for (int piece = 0; piece < PC_PIECES; piece++)
        if (bag_has(bag, piece))
            node.next[piece] = deal(sets, bag & ~(1u << piece), length - 1);
    return algebra_remember(sets, key, algebra_branch(sets, node));
}

pc_status pc_pattern_from_bag(pc_piece held, pc_bag bag, int length, pc_pattern **pattern,
                              pc_error *error)
{
    *pattern = NULL;
    if (held > PC_NO_PIECE || bag > PC_FULL_BAG)
        return FAIL(error, PC_ERR_INPUT, "the held piece or the bag is out of range");
    if (length < 1 || length > PC_MAX_PATTERN_LENGTH)
        return FAIL(error, PC_ERR_LIMIT, "a pattern has 1 to %d pieces, not %d",
                    PC_MAX_PATTERN_LENGTH, length);
    algebra sets = algebra_start(error);
    algebra_begin(&sets);
    uint32_t root = deal(&sets, bag == PC_FULL_BAG ? 0 : bag, length - (held != PC_NO_PIECE));
    if (held != PC_NO_PIECE) {
        pattern_node first = {0};
        first.next[held] = root;
        root = algebra_branch(&sets, first);
    }
    return algebra_finish(&sets, root, pattern);
}

static uint32_t cut_below(algebra *sets, const pc_pattern *pattern, uint32_t from, int length)
{
    uint32_t result = NO_QUEUES;
    if (!from || algebra_recall(sets, from, &result))
        return result;
    pattern_node node = pattern->nodes[from];
    if (!length)
        return algebra_remember(sets, from, algebra_end(sets, node.undealt, node.weight));
    for (int piece = 0; piece < PC_PIECES; piece++)
        node.next[piece] = cut_below(sets, pattern, node.next[piece], length - 1);
    return algebra_remember(sets, from, algebra_branch(sets, node));
}

pc_status pattern_cut(const pc_pattern *pattern, int length, pc_pattern **cut, pc_error *error)
{
    algebra sets = algebra_start(error);
    algebra_begin(&sets);
    int kept = length < pattern->length ? length : pattern->length;
    return algebra_finish(&sets, cut_below(&sets, pattern, pattern->root, kept), cut);
}

pc_status pattern_for_clear(const pc_pattern *pattern, int to_go, bool use_hold, pc_pattern **cut,
                            pc_error *error)
{
    *cut = NULL;
    if (pattern->length < to_go)
        return FAIL(error, PC_ERR_INPUT,
                    "the pattern is too short: the board needs %d pieces and its queues have %d",
                    to_go, pattern->length);
    return pattern_cut(pattern, to_go + use_hold, cut, error);
}

uint32_t pattern_follow(const pc_pattern *pattern, const pc_piece *pieces, int count)
{
    uint32_t node = pattern->root;
    for (int at = 0; at < count; at++)
        node = pattern->nodes[node].next[pieces[at]];
    return node;
}

pc_bag pattern_next_pieces(const pc_pattern *pattern, uint32_t node)
{
    unsigned pieces = 0;
    for (int piece = 0; piece < PC_PIECES; piece++)
        pieces |= (unsigned)(pattern->nodes[node].next[piece] != NO_QUEUES) << piece;
    return (pc_bag)pieces;
}

static bool deals_bags(const pc_pattern *pattern, uint32_t node, bool *checked)
{
    if (checked[node])
        return true;
    checked[node] = true;
    pc_bag bag = pattern_next_pieces(pattern, node);
    for (int piece = 0; piece < PC_PIECES; piece++) {
        uint32_t next = pattern->nodes[node].next[piece];
        pc_bag after = pattern_next_pieces(pattern, next);
        if (after && (after != bag_deal(bag, piece) || !deals_bags(pattern, next, checked)))
            return false;
    }
    return true;
}

pc_status pattern_as_bag(const pc_pattern *pattern, uint32_t node, pc_bag *bag, pc_error *error)
{
    bool *checked = calloc((size_t)node + 1, sizeof *checked);
    if (!checked)
        return FAIL_MEMORY(error);
    *bag = deals_bags(pattern, node, checked) ? pattern_next_pieces(pattern, node) : 0;
    free(checked);
    return PC_OK;
}

pattern_walk pattern_walk_start(const pc_pattern *pattern)
{
    return (pattern_walk){.pattern = pattern, .path = {pattern->root}};
}

bool pattern_walk_next(pattern_walk *walk)
{
    const pc_pattern *pattern = walk->pattern;
    int at = walk->end ? pattern->length - 1 : 0;
    walk->unchanged = at;
    while (at >= 0 && at < pattern->length) {
        if (walk->turns[at] == PC_PIECES) {
            walk->unchanged = --at;
            continue;
        }
        pc_piece piece = listing_order[walk->turns[at]++];
        uint32_t next = pattern->nodes[walk->path[at]].next[piece];
        if (next) {
            walk->queue[at++] = piece;
            walk->path[at] = next;
            walk->turns[at] = 0;
        }
    }
    walk->end = &pattern->nodes[walk->path[pattern->length]];
    return at >= 0;
}
