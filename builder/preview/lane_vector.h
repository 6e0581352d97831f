/* Arithmetic on 32 byte lanes, for files that are compiled for each instruction set. */
#ifndef BUILDER_PREVIEW_LANE_VECTOR_H
#define BUILDER_PREVIEW_LANE_VECTOR_H

#include <string.h>

#include "builder/preview/lanes.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

/* Passed by address only: by value its calling convention depends on the instruction set. */
typedef uint8_t lane_vector __attribute__((vector_size(VECTOR_LANES), may_alias));

static inline void lanes_raise(lane_vector *best, const lane_vector *other)
{
#ifdef __AVX2__
    *best = (lane_vector)_mm256_max_epu8((__m256i)*best, (__m256i)*other);
#else
    uint8_t *to = (uint8_t *)best;
    uint8_t from[VECTOR_LANES];
    memcpy(from, other, sizeof from);
    for (int i = 0; i < VECTOR_LANES; i++)
        to[i] = to[i] > from[i] ? to[i] : from[i];
#endif
}

static inline void lanes_add_term(lane_vector *sum, const uint8_t *source, const lane_term *term)
{
    const uint8_t *window = source + term->window;
#ifdef __AVX2__
    __m256i both_halves = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)window));
    __m256i picks = _mm256_loadu_si256((const __m256i *)term->picks);
    *sum += (lane_vector)_mm256_shuffle_epi8(both_halves, picks);
#else
    for (int i = 0; i < VECTOR_LANES; i++)
        if (term->picks[i] != NO_LANE)
            (*sum)[i] += window[term->picks[i]];
#endif
}

static inline void lanes_count_bits(lane_vector *bits)
{
#ifdef __AVX2__
    const __m256i counts =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    *bits = (lane_vector)_mm256_shuffle_epi8(counts, (__m256i)(*bits & 15)) +
            (lane_vector)_mm256_shuffle_epi8(counts, (__m256i)(*bits >> 4));
#else
    lane_vector pairs = *bits - (*bits >> 1 & 0x55);
    lane_vector nibbles = (pairs & 0x33) + (pairs >> 2 & 0x33);
    *bits = (nibbles + (nibbles >> 4)) & 15;
#endif
}

static inline void lanes_map(const lane_map *map, const uint8_t *source, lane_vector *result)
{
    for (int vector = 0; vector < map->vectors; vector++) {
        lane_vector sum = {0};
        for (int i = map->first[vector]; i < map->first[vector + 1]; i++)
            lanes_add_term(&sum, source, &map->terms[i]);
        result[vector] = sum;
    }
}

#endif
