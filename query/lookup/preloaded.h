/* A `reach` table unpacked into memory, so that an answer costs two cache lines. */
#ifndef QUERY_LOOKUP_PRELOADED_H
#define QUERY_LOOKUP_PRELOADED_H

#include "query/lookup/board_set.h"
#include "query/lookup/layered_table.h"
#include "query/lookup/reach_record.h"

enum { PRELOADED_LINES = 4, PRELOADED_NUMBER_BITS = 24 };

typedef struct {
    reach_record held;
    bag_set unheld;
} preloaded_record;

struct preloaded {
    uint64_t *slots; /* a board above its record's number plus one */
    size_t slot_count;
    preloaded_record *records;
    uint32_t first_record[PC_MAX_TO_GO + 2]; /* of each layer */
};

static inline const uint64_t *preloaded_slot(const preloaded *memory, uint64_t board)
{
    return &memory->slots[slot_for(board_hash(board), memory->slot_count)];
}

/* The record's number within its layer, or NO_RECORD. */
static inline uint32_t preloaded_find(const preloaded *memory, uint64_t board)
{
    const uint64_t *slot = preloaded_slot(memory, board);
    while (*slot && *slot >> PRELOADED_NUMBER_BITS != board)
        slot = slot + 1 == memory->slots + memory->slot_count ? memory->slots : slot + 1;
    return ((uint32_t)*slot & ((1u << PRELOADED_NUMBER_BITS) - 1)) - 1;
}

static inline const preloaded_record *preloaded_record_of(const preloaded *memory, int to_go,
                                                          uint32_t number)
{
    return &memory->records[memory->first_record[to_go] + number];
}

/* The byte that has the state's answer, at bit `bag` % 8. */
static inline const uint8_t *preloaded_byte(const preloaded_record *record, pc_bag bag,
                                            pc_piece held)
{
    return (const uint8_t *)record + held * sizeof(bag_set) + bag / 8;
}

#endif
