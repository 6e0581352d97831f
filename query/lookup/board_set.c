#include "query/lookup/board_set.h"

#include "game/support/bytes.h"

enum { GRAIN = 512, BATCH = 256, BUCKET = 8, HALF_BITS = 60 };

static bool claim(_Atomic uint64_t *word, uint64_t value, bool *first)
{
    uint64_t seen = atomic_load_explicit(word, memory_order_relaxed);
    *first = !seen && atomic_compare_exchange_strong_explicit(
                          word, &seen, value, memory_order_relaxed, memory_order_relaxed);
    return *first || seen == value;
}

/* A wide slot is claimed a half at a time, each with a low bit set so that it is never 0. Boards
 * that share the first half race for the second, and the loser moves on. */
static inline bool insert(const board_set *set, size_t slot, bitboard board)
{
    for (bool first;; slot = slot + 1 == set->slot_count ? 0 : slot + 1) {
        if (set->wide
                ? claim(&set->slots[2 * slot], (uint64_t)board << (64 - HALF_BITS) | 1, &first) &&
                      claim(&set->slots[2 * slot + 1], (uint64_t)(board >> HALF_BITS) << 1 | 1,
                            &first)
                : claim(&set->slots[slot], (uint64_t)board, &first))
            return first;
    }
}

/* 0 for an empty slot. */
static bitboard member(const board_set *set, size_t slot)
{
    const uint64_t *words = (const uint64_t *)set->slots;
    if (!set->wide)
        return words[slot];
    return (bitboard)(words[2 * slot + 1] >> 1) << HALF_BITS | words[2 * slot] >> (64 - HALF_BITS);
}

/* Probing starts at a bucket of slots that share a cache line. */
static inline size_t first_slot(const board_set *set, bitboard board)
{
    return slot_for(board_hash(board), set->slot_count / BUCKET) * BUCKET;
}

/* Most boards are members already, which a look at their bucket shows without a branch. A bucket
 * fills from its start, so the same look finds the slot for the others. Returns how many were new.
 */
static size_t add_batch(board_set *set, const bitboard *boards, size_t count)
{
    const board_set own = {.slots = set->slots, .slot_count = set->slot_count, .wide = set->wide};
    size_t slots[BATCH], unsure = 0, added = 0;
    uint8_t places[BATCH];
    for (size_t i = 0; i < count; i++) {
        slots[i] = first_slot(&own, boards[i]);
        __builtin_prefetch(&own.slots[slots[i] << own.wide]);
    }
    if (own.wide) {
        for (size_t i = 0; i < count; i++)
            added += insert(&own, slots[i], boards[i]);
        return added;
    }
    for (size_t i = 0; i < count; i++) {
        size_t matches = 0, taken = 0, unbroken = 1;
#pragma GCC unroll 8
        for (size_t j = 0; j < BUCKET; j++) {
            uint64_t seen = atomic_load_explicit(&own.slots[slots[i] + j], memory_order_relaxed);
            matches += seen == (uint64_t)boards[i];
            /* Another thread may be putting this very board in the first slot seen empty. */
            unbroken &= seen != 0;
            taken += unbroken;
        }
        slots[i] = slots[i] + taken == own.slot_count ? 0 : slots[i] + taken;
        __builtin_prefetch(&own.slots[slots[i]]);
        places[unsure] = (uint8_t)i;
        unsure += !matches;
    }
    for (size_t i = 0; i < unsure; i++)
        added += insert(&own, slots[places[i]], boards[places[i]]);
    return added;
}

bool board_set_add(board_set *set, const bitboard *boards, size_t count)
{
    if (atomic_fetch_add(&set->count, count) + count > set->slot_count / 4 * 3) {
        atomic_fetch_sub(&set->count, count);
        return false;
    }
    size_t added = 0;
    for (size_t done = 0; done < count; done += BATCH)
        added += add_batch(set, boards + done, min_size(BATCH, count - done));
    atomic_fetch_sub(&set->count, count - added);
    return true;
}

typedef struct {
    board_set set, outgrown;
    board_set_filler *fill;
    void *context;
    bool *grain_done;
    atomic_bool full;
} collection;

static pc_status fill_grain(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    (void)error;
    collection *all = context;
    if (all->grain_done[first / GRAIN] || all->full)
        return PC_OK;
    if (all->fill(all->context, worker, first, end, &all->set))
        all->grain_done[first / GRAIN] = true;
    else
        all->full = true;
    return PC_OK;
}

static pc_status move_members(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    (void)worker, (void)error;
    collection *all = context;
    for (size_t slot = first; slot < end; slot++) {
        bitboard board = member(&all->outgrown, slot);
        if (board)
            insert(&all->set, first_slot(&all->set, board), board);
    }
    return PC_OK;
}

static pc_status resize(collection *all, size_t slot_count, job *work, pc_error *error)
{
    void *slots = job_alloc(work, slot_count << all->set.wide, sizeof(uint64_t), error);
    if (!slots)
        return PC_ERR_MEMORY;
    all->outgrown.slots = all->set.slots;
    all->outgrown.slot_count = all->set.slot_count;
    all->set.slots = slots;
    all->set.slot_count = slot_count;
    pc_status status =
        job_for(work, NULL, all->outgrown.slot_count, 1 << 18, move_members, all, error);
    job_free((void *)all->outgrown.slots);
    return status;
}

static pc_status fill_all(collection *all, job *work, const char *stage, size_t items,
                          size_t expected, pc_error *error)
{
    size_t slot_count =
        (min_size(expected / 2 * 3, job_memory_left(work) / 64) / BUCKET + 32) * BUCKET;
    do {
        TRY(resize(all, slot_count, work, error));
        all->full = false;
        TRY(job_for(work, stage, items, GRAIN, fill_grain, all, error));
        slot_count *= slot_count < (1 << 22) ? 4 : 2;
    } while (all->full);
    return PC_OK;
}

enum { PARTS = 32, TOP_ROWS = FULL_ROW + 1, SORTED_FROM = 1 << 14 };

/* The kernel is half as fast again on boards that are alike, so a large set comes out sorted: dealt
 * out by top row, each pile then sorted within the cache. */
typedef struct {
    const board_set *set;
    int top_row;
    job *work;
    bitboard *boards;             /* NULL while the piles are being counted */
    uint32_t (*places)[TOP_ROWS]; /* for each part of the set and each pile */
} emptying;

static pc_status deal_part(void *context, int worker, size_t part, size_t end, pc_error *error)
{
    (void)worker, (void)end, (void)error;
    const emptying *out = context;
    uint32_t *places = out->places[part];
    size_t last = out->set->slot_count * (part + 1) / PARTS;
    for (size_t slot = out->set->slot_count * part / PARTS; slot < last;) {
        bitboard members[BATCH] = {0};
        size_t count = 0;
        for (; slot < last && count < BATCH; slot++) {
            members[count] = member(out->set, slot);
            count += members[count] != 0;
        }
        for (size_t i = 0; i < count; i++) {
            uint32_t place = places[board_row(members[i], out->top_row)]++;
            if (out->boards)
                out->boards[place] = members[i];
        }
    }
    return PC_OK;
}

static pc_status sort_pile(void *context, int worker, size_t pile, size_t end, pc_error *error)
{
    (void)worker, (void)end;
    const emptying *out = context;
    const uint32_t *ends = out->places[PARTS - 1];
    size_t start = pile ? ends[pile - 1] : 0;
    return boards_sort(out->boards + start, ends[pile] - start, out->top_row, out->work, error);
}

static pc_status empty_in_order(emptying *out, bitboard *boards, pc_error *error)
{
    TRY(job_for(out->work, NULL, PARTS, 1, deal_part, out, error));
    for (uint32_t i = 0, start = 0; i < TOP_ROWS * PARTS; i++) {
        uint32_t *place = &out->places[i % PARTS][i / PARTS], count = *place;
        *place = start;
        start += count;
    }
    out->boards = boards;
    TRY(job_for(out->work, NULL, PARTS, 1, deal_part, out, error));
    return job_for(out->work, NULL, TOP_ROWS, 1, sort_pile, out, error);
}

static pc_status append_members(const board_set *set, int lines, job *work, bitboard **boards,
                                size_t *count, pc_error *error)
{
    if (set->count >= UINT32_MAX)
        return FAIL(error, PC_ERR_LIMIT, "a layer has more than 2^32 boards");
    bitboard *grown = job_resize(work, *boards, *count + set->count + 1, sizeof *grown, error);
    if (!grown)
        return PC_ERR_MEMORY;
    *boards = grown;
    if (set->count < SORTED_FROM) {
        for (size_t slot = 0; slot < set->slot_count; slot++) {
            grown[*count] = member(set, slot);
            *count += grown[*count] != 0;
        }
        return PC_OK;
    }
    emptying out = {set, lines - 1, work, NULL, job_alloc(work, PARTS, sizeof *out.places, error)};
    pc_status status = out.places ? empty_in_order(&out, grown + *count, error) : PC_ERR_MEMORY;
    job_free(out.places);
    if (status == PC_OK)
        *count += set->count;
    return status;
}

pc_status board_set_collect(job *work, const char *stage, int lines, size_t items, size_t expected,
                            board_set_filler *fill, void *context, bitboard **boards, size_t *count,
                            pc_error *error)
{
    collection all = {.set.wide = lines > NARROW_LINES,
                      .outgrown.wide = lines > NARROW_LINES,
                      .fill = fill,
                      .context = context,
                      .grain_done = job_alloc(work, items / GRAIN + 1, sizeof(bool), error)};
    pc_status status =
        all.grain_done ? fill_all(&all, work, stage, items, expected, error) : PC_ERR_MEMORY;
    if (status == PC_OK)
        status = append_members(&all.set, lines, work, boards, count, error);
    job_free((void *)all.set.slots);
    job_free(all.grain_done);
    return status;
}
