/* Counting and filling runs of bits in arrays of words. */
#ifndef QUERY_PREVIEW_BITS_H
#define QUERY_PREVIEW_BITS_H

#include <stddef.h>
#include <stdint.h>

/* How many bits of `word` are set below `place`. */
static inline int bit_rank(uint64_t word, int place)
{
    return __builtin_popcountll(word & ((UINT64_C(1) << place) - 1));
}

/* `count` is not 0. */
static inline uint32_t count_bits(const uint64_t *words, size_t first, size_t count)
{
    size_t last = first + count - 1;
    uint32_t found = 0;
    uint64_t word = words[first / 64] & UINT64_MAX << first % 64;
    for (size_t i = first / 64; i < last / 64; word = words[++i])
        found += __builtin_popcountll(word);
    return found + __builtin_popcountll(word << (63 - last % 64));
}

/* Sets the first `count` bits, and clears the rest of the last word. */
static inline void fill_bits(uint64_t *words, size_t count)
{
    for (; count > 64; count -= 64)
        *words++ = UINT64_MAX;
    *words = UINT64_MAX >> (-count % 64);
}

#endif
