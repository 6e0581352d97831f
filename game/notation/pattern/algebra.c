#include "game/notation/pattern/algebra.h"

#include <stdlib.h>

#include "game/support/random.h"

enum { MAX_NODES = 4000000, MAX_STEPS = 20000000, FIRST_SLOTS = 256 };

algebra algebra_start(pc_error *error)
{
    algebra sets = {.error = error};
    buffer_append(&sets.nodes, &(pattern_node){0}, sizeof(pattern_node));
    if (sets.nodes.failed)
        sets.status = FAIL_MEMORY(error);
    return sets;
}

void algebra_free(algebra *sets)
{
    buffer_free(&sets->nodes);
    free(sets->slots);
    free(sets->memos);
}

static size_t node_count(const algebra *sets)
{
    return sets->nodes.size / sizeof(pattern_node);
}

bool algebra_spend(algebra *sets, uint64_t steps)
{
    sets->steps += steps;
    if (sets->status == PC_OK &&
        (sets->steps > MAX_STEPS || node_count(sets) > MAX_NODES || sets->memo_count > MAX_NODES))
        sets->status = FAIL(sets->error, PC_ERR_LIMIT,
                            "the pattern is too intricate: the limit is %d states and %d steps",
                            MAX_NODES, MAX_STEPS);
    return sets->status == PC_OK;
}

static uint32_t out_of_memory(algebra *sets)
{
    sets->status = FAIL_MEMORY(sets->error);
    return NO_QUEUES;
}

static uint32_t *node_slot(const algebra *sets, const pattern_node *node)
{
    uint64_t hash = node->weight << 8 | node->undealt;
    for (int piece = 0; piece < PC_PIECES; piece++)
        hash = hash * UINT64_C(0x100000001b3) + node->next[piece];
    const pattern_node *nodes = (const pattern_node *)sets->nodes.data;
    for (size_t at = random_next(&hash);; at++) {
        uint32_t *slot = &sets->slots[at & (sets->slot_count - 1)];
        const pattern_node *other = &nodes[*slot];
        if (!*slot || (other->weight == node->weight && other->undealt == node->undealt &&
                       memcmp(other->next, node->next, sizeof node->next) == 0))
            return slot;
    }
}

static uint32_t intern(algebra *sets, const pattern_node *node)
{
    if (!algebra_spend(sets, 1))
        return NO_QUEUES;
    size_t count = node_count(sets);
    if (2 * count > sets->slot_count) {
        free(sets->slots);
        sets->slot_count = max_size(FIRST_SLOTS, 4 * sets->slot_count);
        sets->slots = calloc(sets->slot_count, sizeof *sets->slots);
        if (!sets->slots)
            return out_of_memory(sets);
        for (uint32_t set = 1; set < count; set++)
            *node_slot(sets, (const pattern_node *)sets->nodes.data + set) = set;
    }
    uint32_t *slot = node_slot(sets, node);
    if (!*slot) {
        buffer_append(&sets->nodes, node, sizeof *node);
        if (sets->nodes.failed)
            return out_of_memory(sets);
        *slot = (uint32_t)count;
    }
    return *slot;
}

/* A count past the limit sticks just above it, and is refused if it reaches the result. */
static uint64_t add_counts(uint64_t a, uint64_t b)
{
    return a + b > PC_MAX_PATTERN_QUEUES ? PC_MAX_PATTERN_QUEUES + 1 : a + b;
}

uint32_t algebra_branch(algebra *sets, pattern_node node)
{
    node.queues = node.weight = 0;
    for (int piece = 0; piece < PC_PIECES; piece++) {
        pattern_node next = algebra_node(sets, node.next[piece]);
        node.queues = add_counts(node.queues, next.queues);
        node.weight = add_counts(node.weight, next.weight);
    }
    return node.queues ? intern(sets, &node) : NO_QUEUES;
}

uint32_t algebra_end(algebra *sets, uint8_t undealt, uint64_t weight)
{
    return intern(sets, &(pattern_node){.undealt = undealt, .queues = 1, .weight = weight});
}

static uint32_t any_next(const pattern_node *node)
{
    for (int piece = 0; piece < PC_PIECES; piece++)
        if (node->next[piece])
            return node->next[piece];
    return NO_QUEUES;
}

int algebra_length(const algebra *sets, uint32_t set)
{
    int length = 0;
    for (pattern_node node = algebra_node(sets, set); any_next(&node); length++)
        node = algebra_node(sets, any_next(&node));
    return length;
}

void algebra_begin(algebra *sets)
{
    sets->operation++;
    sets->memo_count = 0;
}

static algebra_memo *memo_slot(const algebra *sets, uint64_t key)
{
    uint64_t hash = key;
    for (size_t at = random_next(&hash);; at++) {
        algebra_memo *memo = &sets->memos[at & (sets->memo_slots - 1)];
        if (memo->operation != sets->operation || memo->key == key)
            return memo;
    }
}

bool algebra_recall(algebra *sets, uint64_t key, uint32_t *result)
{
    *result = NO_QUEUES;
    if (sets->status != PC_OK)
        return true;
    if (!sets->memo_count)
        return false;
    const algebra_memo *memo = memo_slot(sets, key);
    *result = memo->result;
    return memo->operation == sets->operation;
}

uint32_t algebra_remember(algebra *sets, uint64_t key, uint32_t result)
{
    if (!algebra_spend(sets, 1))
        return NO_QUEUES;
    if (2 * sets->memo_count >= sets->memo_slots) {
        algebra_memo *old = sets->memos;
        size_t old_slots = sets->memo_slots;
        sets->memo_slots = max_size(FIRST_SLOTS, 2 * old_slots);
        sets->memos = calloc(sets->memo_slots, sizeof *old);
        for (size_t i = 0; sets->memos && i < old_slots; i++)
            if (old[i].operation == sets->operation)
                *memo_slot(sets, old[i].key) = old[i];
        free(old);
        if (!sets->memos)
            return out_of_memory(sets);
    }
    *memo_slot(sets, key) = (algebra_memo){key, sets->operation, result};
    sets->memo_count++;
    return result;
}

/* `left` has a byte for each piece: its copies not yet drawn. */
static uint32_t draw(algebra *sets, uint64_t left, int count)
{
    uint32_t result;
    if (algebra_recall(sets, left, &result))
        return result;
    pattern_node node = {0};
    for (int piece = 0; piece < PC_PIECES; piece++) {
        if (!(left >> 8 * piece & 255))
            continue;
        node.undealt |= 1u << piece;
        if (count)
            node.next[piece] = draw(sets, left - (UINT64_C(1) << 8 * piece), count - 1);
    }
    result = count ? algebra_branch(sets, node) : algebra_end(sets, node.undealt, 1);
    return algebra_remember(sets, left, result);
}

uint32_t algebra_draw(algebra *sets, const uint8_t copies[PC_PIECES], int count)
{
    uint64_t left = 0;
    memcpy(&left, copies, PC_PIECES);
    algebra_begin(sets);
    return draw(sets, left, count);
}

static uint32_t chain(algebra *sets, uint32_t first, uint32_t second)
{
    uint32_t result = NO_QUEUES;
    if (!first || algebra_recall(sets, first, &result))
        return result;
    pattern_node node = algebra_node(sets, first);
    if (any_next(&node))
        for (int piece = 0; piece < PC_PIECES; piece++)
            node.next[piece] = chain(sets, node.next[piece], second);
    else
        memcpy(node.next, algebra_node(sets, second).next, sizeof node.next);
    return algebra_remember(sets, first, algebra_branch(sets, node));
}

uint32_t algebra_chain(algebra *sets, uint32_t first, uint32_t second)
{
    algebra_begin(sets);
    return chain(sets, first, second);
}

static uint32_t combine(algebra *sets, set_operator how, uint32_t left, uint32_t right)
{
    if (left == right && how != SET_SUM)
        return how == SET_DIFFERENCE ? NO_QUEUES : left;
    if (!right)
        return how == SET_INTERSECTION ? NO_QUEUES : left;
    if (!left)
        return how == SET_SUM || how == SET_UNION ? right : NO_QUEUES;
    uint64_t key = (uint64_t)left << 32 | right;
    uint32_t result;
    if (algebra_recall(sets, key, &result))
        return result;
    pattern_node node = algebra_node(sets, left), other = algebra_node(sets, right);
    node.undealt &= other.undealt; /* only what is undealt whichever set dealt the queue */
    if (any_next(&node)) {
        for (int piece = 0; piece < PC_PIECES; piece++)
            node.next[piece] = combine(sets, how, node.next[piece], other.next[piece]);
        result = algebra_branch(sets, node);
    } else if (how == SET_DIFFERENCE) {
        result = NO_QUEUES;
    } else {
        uint64_t added = how == SET_SUM ? other.weight : 0;
        result = algebra_end(sets, node.undealt, add_counts(node.weight, added));
    }
    return algebra_remember(sets, key, result);
}

uint32_t algebra_combine(algebra *sets, set_operator how, uint32_t left, uint32_t right)
{
    algebra_begin(sets);
    return combine(sets, how, left, right);
}

static int by_pieces(const void *a, const void *b, void *length)
{
    return memcmp(a, b, *(const size_t *)length);
}

/* The sorted queues share their first `at` pieces. */
static uint32_t list_below(algebra *sets, set_operator how, const pc_piece *queues, size_t count,
                           size_t length, size_t at)
{
    if (at == length)
        return algebra_end(sets, 0, how == SET_SUM ? count : 1);
    pattern_node node = {0};
    for (size_t first = 0, end = 0; first < count && sets->status == PC_OK; first = end) {
        pc_piece piece = queues[first * length + at];
        while (end < count && queues[end * length + at] == piece)
            end++;
        node.next[piece] =
            list_below(sets, how, queues + first * length, end - first, length, at + 1);
    }
    return algebra_branch(sets, node);
}

uint32_t algebra_list(algebra *sets, set_operator how, pc_piece *queues, size_t count, int length)
{
    size_t size = (size_t)length;
    qsort_r(queues, count, size, by_pieces, &size);
    return list_below(sets, how, queues, count, size, 0);
}

static uint32_t copy_out(const algebra *sets, uint32_t set, uint32_t *numbers, byte_buffer *nodes)
{
    if (set && !numbers[set]) {
        pattern_node node = algebra_node(sets, set);
        for (int piece = 0; piece < PC_PIECES; piece++)
            node.next[piece] = copy_out(sets, node.next[piece], numbers, nodes);
        numbers[set] = (uint32_t)(nodes->size / sizeof node);
        buffer_append(nodes, &node, sizeof node);
    }
    return numbers[set];
}

static pc_status make_pattern(const algebra *sets, uint32_t root, pc_pattern **pattern)
{
    TRY(sets->status);
    if (!root)
        return FAIL(sets->error, PC_ERR_INPUT, "the pattern has no queues");
    if (algebra_node(sets, root).weight > PC_MAX_PATTERN_QUEUES)
        return FAIL(sets->error, PC_ERR_LIMIT,
                    "the pattern has more than the limit of 2^53 - 1 queues");
    uint32_t *numbers = calloc(node_count(sets), sizeof *numbers);
    pc_pattern *made = malloc(sizeof *made);
    byte_buffer nodes = {.failed = !numbers || !made};
    buffer_append(&nodes, &(pattern_node){0}, sizeof(pattern_node));
    uint32_t number = numbers ? copy_out(sets, root, numbers, &nodes) : NO_QUEUES;
    free(numbers);
    if (!made || nodes.failed) {
        buffer_free(&nodes);
        free(made);
        return FAIL_MEMORY(sets->error);
    }
    *made =
        (pc_pattern){algebra_length(sets, root), number, number + 1, (pattern_node *)nodes.data};
    *pattern = made;
    return PC_OK;
}

pc_status algebra_finish(algebra *sets, uint32_t root, pc_pattern **pattern)
{
    *pattern = NULL;
    pc_status status = make_pattern(sets, root, pattern);
    algebra_free(sets);
    return status;
}
