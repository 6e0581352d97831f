/* The kernel's word operations for a board in each vector lane: scalar_word.h's, and more. */
#ifndef GAME_KERNEL_VECTOR_WORD_H
#define GAME_KERNEL_VECTOR_WORD_H

#include <string.h>

#include "game/board.h"
#include "game/support/simd.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

typedef uint64_t lane;
typedef simd_words word;
enum { LANES = SIMD_BYTES / sizeof(lane) };

static inline word all_if_set(word cells)
{
    return ~(word)(cells == 0);
}

static inline unsigned lanes_set(word cells)
{
#if defined __AVX512F__
    return _mm512_test_epi64_mask((__m512i)cells, (__m512i)cells);
#elif defined __AVX2__
    return (unsigned)_mm256_movemask_pd((__m256d)(cells == 0)) ^ 15;
#else
    return (cells[0] != 0) | (cells[1] != 0) << 1;
#endif
}

/* The chosen lanes come first, in order. The others are unspecified. */
static inline word pack_lanes(word cells, unsigned lanes)
{
#if defined __AVX512F__
    return (word)_mm512_mask_compress_epi64((__m512i)cells, (__mmask8)lanes, (__m512i)cells);
#elif defined __AVX2__
    /* The halves of the chosen lanes, four bits each from the lowest. */
    static const int halves[16] = {0,      0x10,     0x32,     0x3210,    0x54,   0x5410,
                                   0x5432, 0x543210, 0x76,     0x7610,    0x7632, 0x763210,
                                   0x7654, 0x765410, 0x765432, 0x76543210};
    __m256i order = _mm256_srlv_epi32(_mm256_set1_epi32(halves[lanes]),
                                      _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
    return (word)_mm256_permutevar8x32_epi32((__m256i)cells, order);
#else
    return (word){lanes & 1 ? cells[0] : cells[1], cells[1]};
#endif
}

static inline word moved_up(word cells, int bits)
{
#if defined __AVX512F__
    return (word)_mm512_rolv_epi64((__m512i)cells, _mm512_set1_epi32(bits));
#else
    return bits >= 0 ? cells << bits : cells >> -bits;
#endif
}

static inline word moved_down(word cells, int bits)
{
#if defined __AVX512F__
    return (word)_mm512_rorv_epi64((__m512i)cells, _mm512_set1_epi32(bits));
#else
    return moved_up(cells, -bits);
#endif
}

/* These two write an item for every lane. */
static inline void store_boards(bitboard *boards, word cells)
{
#if defined __AVX512F__
    _mm512_storeu_si512(boards, _mm512_maskz_expand_epi64(0x55, (__m512i)cells));
    _mm512_storeu_si512(
        boards + 4, _mm512_maskz_permutexvar_epi64(0x55, _mm512_setr_epi64(4, 0, 5, 0, 6, 0, 7, 0),
                                                   (__m512i)cells));
#else
    for (int i = 0; i < LANES; i++)
        boards[i] = cells[i];
#endif
}

static inline void store_bytes(uint8_t *bytes, word numbers)
{
#if defined __AVX512F__
    _mm_storeu_si64(bytes, _mm512_cvtepi64_epi8((__m512i)numbers));
#else
    for (int i = 0; i < LANES; i++)
        bytes[i] = (uint8_t)numbers[i];
#endif
}

#endif
