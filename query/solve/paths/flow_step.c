/* Moving a row of a queue_flow on by one piece. Compiled for each instruction set. */
#include "query/solve/paths/queue_flow.h"

#ifdef __BMI2__
#include <immintrin.h>
#endif

/* The bits under the mask, closed up. */
static inline uint64_t gather_bits(uint64_t bits, uint64_t mask)
{
#ifdef __BMI2__
    return _pext_u64(bits, mask);
#else
    uint64_t gathered = 0;
    for (bits &= mask; bits; bits &= bits - 1)
        gathered |= UINT64_C(1) << __builtin_popcountll(mask & ((bits & -bits) - 1));
    return gathered;
#endif
}

/* What a shift left by `shift`, which may be 0, pushes out of the word. */
static inline uint64_t carried(uint64_t bits, unsigned shift)
{
    return bits >> 1 >> (63 - shift);
}

static inline void unite_shifted(uint64_t *restrict into, const uint64_t *restrict bits,
                                 size_t words, unsigned shift)
{
    into[0] |= bits[0] << shift;
    for (size_t i = 1; i < words; i++)
        into[i] |= bits[i] << shift | carried(bits[i - 1], shift);
    if (carried(bits[words - 1], shift))
        into[words] |= carried(bits[words - 1], shift);
}

static inline void deal(const queue_flow *flow, const row_part *part, const uint64_t *before,
                        pc_piece piece, uint64_t *longer)
{
    const start_group *group = &flow->groups[part->group];
    const group_deal *dealt = &group->deals[piece];
    const uint64_t *bits = before + part->at;
    size_t place = dealt->place;
    if (dealt->count == group->size) {
        unite_shifted(longer + place / 64, bits, part->words, place % 64);
    } else if (dealt->count) {
        const uint64_t *mask = flow->masks + dealt->mask;
        for (size_t i = 0; i < part->words; i++) {
            uint64_t gathered = gather_bits(bits[i], mask[i]);
            if (gathered)
                unite_shifted(longer + place / 64, &gathered, 1, place % 64);
            place += (size_t)__builtin_popcountll(mask[i]);
        }
    }
}

static void step(const queue_flow *flow, const row_shape *from, const uint64_t *before,
                 pc_piece piece, const row_shape *to, uint64_t *after)
{
    const row_part *holding_it = &from->parts[piece];
    if (from->sees_all) {
        bitset_unite(after, before + holding_it->at, holding_it->words);
        return;
    }
    for (unsigned left = to->held; left; left &= left - 1) {
        int held = __builtin_ctz(left);
        uint64_t *longer = after + to->parts[held].at;
        /* Either the piece is dealt and played, or it leaves the hold for the one dealt. */
        if (from->parts[held].words)
            deal(flow, &from->parts[held], before, piece, longer);
        if (holding_it->words && held != piece)
            deal(flow, holding_it, before, (pc_piece)held, longer);
    }
}

const flow_step_variant SIMD_NAME(flow_step) = step;
