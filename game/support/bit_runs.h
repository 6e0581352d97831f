/* Moving runs of bits between arrays of words. */
#ifndef GAME_SUPPORT_BIT_RUNS_H
#define GAME_SUPPORT_BIT_RUNS_H

#include <stddef.h>
#include <stdint.h>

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
static inline uint64_t shifted_out(uint64_t bits, unsigned shift)
{
    return bits >> 1 >> (63 - shift);
}

/* Adds at least one word of bits, from bit `place` on. Past their last whole word, it touches only
 * what it sets. */
static inline void or_at_bit(uint64_t *restrict into, size_t place, const uint64_t *restrict bits,
                             size_t words)
{
    unsigned shift = place % 64;
    into += place / 64;
    into[0] |= bits[0] << shift;
    for (size_t i = 1; i < words; i++)
        into[i] |= bits[i] << shift | shifted_out(bits[i - 1], shift);
    if (shifted_out(bits[words - 1], shift))
        into[words] |= shifted_out(bits[words - 1], shift);
}

#endif
