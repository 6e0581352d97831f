/* The small boards of a `chance` or `reach` table, unpacked for a search to probe in nanoseconds.
 *
 * A board's *alias* is its record number plus one, and a board with none has no perfect clear.
 * Unpacking a full table takes longer than most questions, so searches do it a little at a time, in
 * step with their own work, and use each layer once it is whole. All sessions of a base share it.
 */
#ifndef QUERY_PREVIEW_UNPACKED_H
#define QUERY_PREVIEW_UNPACKED_H

#include "query/preview/bits.h"
#include "query/session.h"

enum { ALIAS_BITS = 24, NO_ALIAS = 0, BUCKET_ENTRIES = 8, UNPACKED_ORDERS_TO_GO = 4 };

enum { ALIAS_FURTHER_ON = 1 << ALIAS_BITS };

typedef struct unpacked_table unpacked_table;

/* The winning orders of an alias with four to go: a word (orders.h) for each first two pieces. */
typedef struct {
    uint64_t present; /* a pair_bit for each word that is not 0 */
    uint64_t *words;  /* those words */
} unpacked_orders;

/* An entry is a board above ALIAS_BITS bits of alias. A full bucket spills into the next. */
typedef struct {
    uint64_t *entries;
    size_t buckets;
    bool same_orders;        /* boards of one alias have the same winning orders */
    unpacked_orders *orders; /* by alias, if they have and UNPACKED_ORDERS_TO_GO are to go */
} alias_map;

/* For searches from `root`; NULL if no table of up to four lines holds it. */
pc_status unpacked_holding(pc_session *session, bitboard root, int lines, unpacked_table **unpacked,
                           pc_error *error);

/* Unpacks in proportion to `steps` boards of search, which bring the caller's own to
 * `search_steps`. Any thread, each with its own `*reader`, which starts as NULL and is the caller's
 * to free. */
pc_status unpacked_note_work(unpacked_table *unpacked, uint32_t steps, size_t search_steps,
                             table_reader **reader, pc_error *error);

/* NULL if `unpacked` is, or if that layer is not unpacked. */
const alias_map *unpacked_map(const unpacked_table *unpacked, int to_go);

static inline size_t alias_map_bucket(const alias_map *map, uint64_t board)
{
    uint64_t hash = (board ^ board >> 21) * UINT64_C(0x9e3779b97f4a7c15);
    return (size_t)((bitboard)hash * map->buckets >> 64);
}

static inline void alias_map_prefetch(const alias_map *map, size_t bucket)
{
    __builtin_prefetch(map->entries + bucket * BUCKET_ENTRIES);
}

static inline size_t alias_map_next(const alias_map *map, size_t bucket)
{
    return bucket + 1 < map->buckets ? bucket + 1 : 0;
}

/* ALIAS_FURTHER_ON if the bucket is full of other boards. */
static inline uint32_t alias_map_probe(const alias_map *map, size_t bucket, uint64_t board)
{
    const uint64_t *entries = map->entries + bucket * BUCKET_ENTRIES;
    /* Only the board's own entry can fall below 2^ALIAS_BITS. */
    uint64_t least = UINT64_MAX;
#pragma GCC unroll 8
    for (int i = 0; i < BUCKET_ENTRIES; i++) {
        uint64_t rest = entries[i] ^ board << ALIAS_BITS;
        least = rest < least ? rest : least;
    }
    uint32_t absent = entries[BUCKET_ENTRIES - 1] ? ALIAS_FURTHER_ON : NO_ALIAS;
    uint32_t is_absent = -(uint32_t)(least >> ALIAS_BITS != 0);
    return (absent & is_absent) | ((uint32_t)least & ~is_absent);
}

static inline uint32_t alias_map_find_from(const alias_map *map, size_t bucket, uint64_t board)
{
    uint32_t found;
    while ((found = alias_map_probe(map, bucket, board)) == ALIAS_FURTHER_ON)
        bucket = alias_map_next(map, bucket);
    return found;
}

static inline uint32_t alias_map_find(const alias_map *map, uint64_t board)
{
    return alias_map_find_from(map, alias_map_bucket(map, board), board);
}

static inline uint64_t pair_bit(pc_piece first, pc_piece second)
{
    return UINT64_C(1) << (8 * first + second);
}

#endif
