/* The small boards of a `chance` or `reach` table, unpacked for a search to probe in nanoseconds.
 *
 * A board's class is its record number, and a board with none has no perfect clear. Unpacking a
 * full table takes longer than most questions, so searches do it a little at a time, in step with
 * their own work, and start to use each layer when it is whole. All sessions of a base share it.
 */
#ifndef QUERY_PREVIEW_CLASSES_H
#define QUERY_PREVIEW_CLASSES_H

#include "query/preview/bits.h"
#include "query/session.h"

enum { CLASS_NUMBER_BITS = 24, NO_CLASS = 0, CLASS_BUCKET = 8, CLASS_ORDERS_TO_GO = 4 };

enum { CLASS_FURTHER_ON = 1 << CLASS_NUMBER_BITS };

typedef struct board_classes board_classes;

/* The winning orders of a class with four to go: a word (orders.h) for each first two pieces. */
typedef struct {
    uint64_t present; /* a pair_bit for each word that is not 0 */
    uint64_t *words;  /* those words */
} class_orders;

/* An entry is a board above CLASS_NUMBER_BITS bits of class. A full bucket spills into the next. */
typedef struct {
    uint64_t *entries;
    size_t buckets;
    bool same_orders;     /* boards of one class have the same winning orders */
    class_orders *orders; /* by class, if they have and CLASS_ORDERS_TO_GO are to go */
} class_map;

/* For searches from `root`; NULL if no table of up to four lines holds it. */
pc_status classes_holding(pc_session *session, bitboard root, int lines, board_classes **classes,
                          pc_error *error);

/* Unpacks in proportion to `steps` boards of search, which bring the caller's own to
 * `search_steps`. Any thread, each with its own `*reader`, which starts as NULL and is the caller's
 * to free. */
pc_status classes_note_work(board_classes *classes, uint32_t steps, size_t search_steps,
                            table_reader **reader, pc_error *error);

/* NULL if `classes` is, or if that layer is not unpacked. */
const class_map *classes_map(const board_classes *classes, int to_go);

static inline size_t class_map_bucket(const class_map *map, uint64_t board)
{
    uint64_t hash = (board ^ board >> 21) * UINT64_C(0x9e3779b97f4a7c15);
    return (size_t)((bitboard)hash * map->buckets >> 64);
}

static inline void class_map_prefetch(const class_map *map, size_t bucket)
{
    __builtin_prefetch(map->entries + bucket * CLASS_BUCKET);
}

static inline size_t class_map_next(const class_map *map, size_t bucket)
{
    return bucket + 1 < map->buckets ? bucket + 1 : 0;
}

/* CLASS_FURTHER_ON if the bucket is full of other boards. */
static inline uint32_t class_map_probe(const class_map *map, size_t bucket, uint64_t board)
{
    const uint64_t *entries = map->entries + bucket * CLASS_BUCKET;
    /* Only the board's own entry can fall below 2^CLASS_NUMBER_BITS. */
    uint64_t least = UINT64_MAX;
#pragma GCC unroll 8
    for (int i = 0; i < CLASS_BUCKET; i++) {
        uint64_t rest = entries[i] ^ board << CLASS_NUMBER_BITS;
        least = rest < least ? rest : least;
    }
    uint32_t absent = entries[CLASS_BUCKET - 1] ? CLASS_FURTHER_ON : NO_CLASS;
    uint32_t is_absent = -(uint32_t)(least >> CLASS_NUMBER_BITS != 0);
    return (absent & is_absent) | ((uint32_t)least & ~is_absent);
}

static inline uint32_t class_map_find_from(const class_map *map, size_t bucket, uint64_t board)
{
    uint32_t found;
    while ((found = class_map_probe(map, bucket, board)) == CLASS_FURTHER_ON)
        bucket = class_map_next(map, bucket);
    return found;
}

static inline uint32_t class_map_find(const class_map *map, uint64_t board)
{
    return class_map_find_from(map, class_map_bucket(map, board), board);
}

static inline uint64_t pair_bit(pc_piece first, pc_piece second)
{
    return UINT64_C(1) << (8 * first + second);
}

#endif
