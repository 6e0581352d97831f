/* The kernel for many boards, one to a vector lane.
 *
 * Boards differ in how many rounds their flood takes and how many locks they have. So each loop
 * does one round, or one lock, for a list of boards, and packs those with more to do into the next
 * list: lanes stay full, and no branch depends on a single board.
 */
#include "game/kernel/vector_word.h"

#include "game/kernel/placed.h"
#include "game/kernel/seams.h"

/* One field of a list, with room for a whole word after its last item. */
typedef lane column[OFFSPRING_PARENTS + LANES];

typedef struct {
    _Alignas(word) column boards, parents, locks;
    int count;
} lock_list;

typedef struct {
    _Alignas(word) column boards, parents, reached[FACINGS], resting[FACINGS];
    int count;
    lock_list done[FACINGS]; /* for the first of alike facings */
} flood_list;

KERNEL_INLINE word load_lanes(const lane *items)
{
    word loaded;
    memcpy(&loaded, items, sizeof loaded);
    return loaded;
}

KERNEL_INLINE void store_lanes(lane *items, word values, unsigned lanes)
{
    word packed = pack_lanes(values, lanes);
    memcpy(items, &packed, sizeof packed);
}

KERNEL_INLINE unsigned lanes_in_use(int items_left)
{
    return (1u << (items_left < LANES ? items_left : LANES)) - 1;
}

/* Of the list's boards from `first`, those that `may_grow` and have a resting place still to reach
 * move to its end. The others leave for the lock lists. */
KERNEL_INLINE void sort_out(const compiled_piece *piece, int facings, const positions *at,
                            int first, unsigned used, unsigned may_grow, flood_list *list)
{
    word board = load_lanes(list->boards + first), parent = load_lanes(list->parents + first);
    unsigned going = used & may_grow & lanes_set(unreached_locks(piece, facings, at));
    int end = list->count;
    store_lanes(list->boards + end, board, going);
    store_lanes(list->parents + end, parent, going);
    list->count = end + __builtin_popcount(going);
#pragma GCC unroll 4
    for (int f = 0; f < facings; f++) {
        store_lanes(list->reached[f] + end, at->reached[f], going);
        if (piece->facings[f].first_alike != f)
            continue;
        store_lanes(list->resting[f] + end, at->resting[f], going);
        lock_list *done = &list->done[f];
        word locks = locks_alike(piece, facings, f, at);
        unsigned locking = used & ~going & lanes_set(locks);
        int place = done->count;
        store_lanes(done->boards + place, board, locking);
        store_lanes(done->parents + place, parent, locking);
        store_lanes(done->locks + place, locks, locking);
        done->count = place + __builtin_popcount(locking);
    }
}

/* Every turn, then a slide; returns what they added. No turn waits for another's result. */
KERNEL_INLINE word spread(const compiled_piece *piece, int facings, positions *at)
{
    word before[FACINGS], added = {0};
    for (int f = 0; f < facings; f++)
        before[f] = at->reached[f];
    for (int f = 0; f < facings; f++)
        for (int t = 0; t < piece->facings[f].turn_count; t++)
            apply_turn(&piece->facings[f].turns[t], before[f], false, at);
    for (int f = 0; f < facings; f++) {
        at->reached[f] = slide(at->reached[f], at->free[f]);
        added |= at->reached[f] ^ before[f];
    }
    return added;
}

KERNEL_INLINE void flood(const mover *moves, const compiled_piece *piece, int facings, int lines,
                         int count, flood_list *list)
{
    list->count = 0;
    for (int i = 0; i < count; i += LANES) {
        word board = load_lanes(list->boards + i);
        positions at;
        drop_straight(piece, facings, lines, board, &at);
        drop_uneven_places(piece, facings, lines, board, &at);
        sort_out(piece, facings, &at, i, lanes_in_use(count - i), moves->hard_drop_only ? 0 : ~0u,
                 list);
    }
    for (bool first_round = true; list->count; first_round = false) {
        count = list->count;
        list->count = 0;
        for (int i = 0; i < count; i += LANES) {
            positions at;
            find_free(piece, facings, load_lanes(list->boards + i), &at);
            for (int f = 0; f < facings; f++) {
                at.reached[f] = load_lanes(list->reached[f] + i);
                at.resting[f] = load_lanes(list->resting[piece->facings[f].first_alike] + i);
            }
            if (first_round) {
                turn_from_above(piece, facings, false, &at);
                for (int f = 0; f < facings; f++)
                    at.reached[f] = slide(at.reached[f], at.free[f]);
            }
            unsigned grew = lanes_set(spread(piece, facings, &at));
            sort_out(piece, facings, &at, i, lanes_in_use(count - i), grew, list);
        }
    }
}

/* Empties the list, taking each board's locks from the lowest. Returns how many boards it made. */
static size_t place_locks(const compiled_facing *facing, lock_list *restrict list,
                          bitboard *restrict boards, uint8_t *restrict parents)
{
    size_t made = 0;
    /* Stray full rows in the spare lanes would be settled too. */
    memset(list->boards + list->count, 0, sizeof(word));
    memset(list->locks + list->count, 0, sizeof(word));
    for (int count = list->count, kept; count; count = kept) {
        kept = 0;
        for (int i = 0; i < count; i += LANES) {
            word board = load_lanes(list->boards + i), parent = load_lanes(list->parents + i);
            word locks = load_lanes(list->locks + i), others = locks & (locks - 1);
            unsigned going = lanes_in_use(count - i) & lanes_set(others);
            store_lanes(list->boards + kept, board, going);
            store_lanes(list->parents + kept, parent, going);
            store_lanes(list->locks + kept, others, going);
            kept += __builtin_popcount(going);
            store_boards(boards + made + i, settled(board | piece_at(facing, locks ^ others)));
            store_bytes(parents + made + i, parent);
        }
        made += (size_t)count;
    }
    return made;
}

static size_t expand_many(const mover *moves, const bitboard *from, int count, pc_piece piece,
                          bitboard *boards, uint8_t *parents)
{
    const compiled_piece *compiled = &moves->pieces[piece];
    flood_list list;
    for (int i = 0; i < count; i++) {
        list.boards[i] = (lane)from[i];
        list.parents[i] = (lane)i;
    }
    for (int f = 0; f < FACINGS; f++)
        list.done[f].count = 0;
    /* Constants unroll the loops over facings and rows. */
    if (compiled->facing_count == 1)
        flood(moves, compiled, 1, moves->lines, count, &list);
    else if (moves->lines == 4)
        flood(moves, compiled, FACINGS, 4, count, &list);
    else
        flood(moves, compiled, FACINGS, moves->lines, count, &list);
    size_t made = 0;
    for (int f = 0; f < FACINGS; f++)
        made += place_locks(&compiled->facings[f], &list.done[f], boards + made, parents + made);
    return made;
}

const batch_kernel SIMD_NAME(vector_kernel) = {expand_many};
