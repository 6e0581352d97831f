/* Sets of queues as shared nodes, and the operations that the pattern notation needs.
 *
 * A set is the number of its root. Equal sets are one node, so nothing is ever listed. The first
 * failure is kept in `status`, and every later operation gives NO_QUEUES.
 */
#ifndef GAME_NOTATION_PATTERN_ALGEBRA_H
#define GAME_NOTATION_PATTERN_ALGEBRA_H

#include "game/notation/pattern/pattern.h"
#include "game/support/bytes.h"

typedef struct {
    uint64_t key;
    uint32_t operation, result;
} algebra_memo;

typedef struct {
    byte_buffer nodes;
    uint32_t *slots; /* the nodes by their contents */
    size_t slot_count;
    algebra_memo *memos; /* results within the current operation */
    size_t memo_slots, memo_count;
    uint32_t operation;
    uint64_t steps;
    pc_status status;
    pc_error *error;
} algebra;

algebra algebra_start(pc_error *error);
void algebra_free(algebra *sets);

/* Copies the set out, unless something failed, and frees `sets`. */
pc_status algebra_finish(algebra *sets, uint32_t root, pc_pattern **pattern);

static inline pattern_node algebra_node(const algebra *sets, uint32_t set)
{
    return set ? ((const pattern_node *)sets->nodes.data)[set] : (pattern_node){0};
}

int algebra_length(const algebra *sets, uint32_t set);

/* For writing an operation: begin, then recall and remember each step by a key. */
void algebra_begin(algebra *sets);
bool algebra_recall(algebra *sets, uint64_t key, uint32_t *result);
uint32_t algebra_remember(algebra *sets, uint64_t key, uint32_t result);

/* Counts work towards the limit; false once anything has failed. */
bool algebra_spend(algebra *sets, uint64_t steps);

/* The set with these `next` and `undealt`; NO_QUEUES if it leads nowhere. */
uint32_t algebra_branch(algebra *sets, pattern_node node);

/* The end of a queue. */
uint32_t algebra_end(algebra *sets, uint8_t undealt, uint64_t weight);

/* Every ordered draw of `count` out of a multiset. */
uint32_t algebra_draw(algebra *sets, const uint8_t copies[PC_PIECES], int count);

/* Each queue of `first` followed by each of `second`, with the weights of `second`. */
uint32_t algebra_chain(algebra *sets, uint32_t first, uint32_t second);

/* SET_SUM is a union in which a queue of both sets weighs as much as the two. */
typedef enum { SET_SUM, SET_UNION, SET_INTERSECTION, SET_DIFFERENCE } set_operator;

/* The queues of both sets must be of one length. */
uint32_t algebra_combine(algebra *sets, set_operator how, uint32_t left, uint32_t right);

/* The union of single queues, `length` pieces each, which it sorts in place. */
uint32_t algebra_list(algebra *sets, set_operator how, pc_piece *queues, size_t count, int length);

#endif
