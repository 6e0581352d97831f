#include "query/lookup/board_filter.h"

#include "game/support/bytes.h"
#include "query/lookup/board_set.h"

pc_status board_filter_make(board_filter *filter, size_t bits, job *work, pc_error *error)
{
    filter->word_count = bits / 64 + 1;
    filter->words = job_alloc(work, filter->word_count, sizeof(uint64_t), error);
    return filter->words ? PC_OK : PC_ERR_MEMORY;
}

typedef struct {
    _Atomic uint64_t *words[FILTER_BATCH];
    uint64_t bits[FILTER_BATCH];
} probes;

/* All the fetches start before any is waited for. */
static inline void start_probes(const board_filter *filter, const bitboard *boards, size_t count,
                                probes *batch)
{
    board_filter own = *filter;
    for (size_t i = 0; i < count; i++) {
        uint64_t hash = board_hash(boards[i]);
        batch->words[i] = &own.words[slot_for(hash, own.word_count)];
        batch->bits[i] = UINT64_C(1) << (hash & 63) | UINT64_C(1) << (hash >> 6 & 63) |
                         UINT64_C(1) << (hash >> 12 & 63);
        __builtin_prefetch(batch->words[i]);
    }
}

static inline bool is_set(const probes *batch, size_t i)
{
    return !(batch->bits[i] & ~atomic_load_explicit(batch->words[i], memory_order_relaxed));
}

void board_filter_add(const board_filter *filter, const bitboard *boards, size_t count)
{
    for (size_t done = 0; done < count; done += FILTER_BATCH) {
        size_t taken = min_size(FILTER_BATCH, count - done), missing = 0;
        probes batch;
        uint8_t places[FILTER_BATCH] = {0};
        start_probes(filter, boards + done, taken, &batch);
        for (size_t i = 0; i < taken; i++) {
            places[missing] = (uint8_t)i;
            missing += !is_set(&batch, i);
        }
        for (size_t i = 0; i < missing; i++)
            atomic_fetch_or_explicit(batch.words[places[i]], batch.bits[places[i]],
                                     memory_order_relaxed);
    }
}

size_t board_filter_pick(const board_filter *filter, const bitboard *boards, size_t count,
                         uint8_t places[FILTER_BATCH])
{
    probes batch;
    start_probes(filter, boards, count, &batch);
    size_t picked = 0;
    for (size_t i = 0; i < count; i++) {
        places[picked] = (uint8_t)i;
        picked += is_set(&batch, i);
    }
    return picked;
}
