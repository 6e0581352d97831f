/* Bitsets, and tables of them. */
#ifndef QUERY_SOLVE_PATHS_BIT_MATRIX_H
#define QUERY_SOLVE_PATHS_BIT_MATRIX_H

#include "game/support/job.h"

enum { CHUNK_WORDS = 8 };

/* Part of a bitset, worked on at once. It may lie at any word. */
typedef uint64_t bit_chunk __attribute__((vector_size(8 * CHUNK_WORDS), aligned(8), may_alias));

static inline bool chunk_is_empty(const bit_chunk *chunk)
{
    uint64_t any = 0;
    for (int i = 0; i < CHUNK_WORDS; i++)
        any |= (*chunk)[i];
    return !any;
}

/* Whole chunks. */
static inline size_t bitset_words(size_t bits)
{
    size_t chunk_bits = (size_t)64 * CHUNK_WORDS;
    return (bits + chunk_bits - 1) / chunk_bits * CHUNK_WORDS;
}

static inline bool bitset_has(const uint64_t *words, size_t bit)
{
    return words[bit / 64] >> bit % 64 & 1;
}

static inline void bitset_add(uint64_t *words, size_t bit)
{
    words[bit / 64] |= UINT64_C(1) << bit % 64;
}

static inline void bitset_remove(uint64_t *words, size_t bit)
{
    words[bit / 64] &= ~(UINT64_C(1) << bit % 64);
}

static inline void bitset_unite(uint64_t *into, const uint64_t *other, size_t word_count)
{
    for (size_t i = 0; i < word_count; i++)
        into[i] |= other[i];
}

static inline size_t bitset_count(const uint64_t *words, size_t word_count)
{
    size_t count = 0;
    for (size_t i = 0; i < word_count; i++)
        count += (size_t)__builtin_popcountll(words[i]);
    return count;
}

static inline bool bitset_holds(const uint64_t *outer, const uint64_t *inner, size_t word_count)
{
    for (size_t i = 0; i < word_count; i++)
        if (inner[i] & ~outer[i])
            return false;
    return true;
}

#define NO_BIT SIZE_MAX

/* The lowest set bit at or above `bit`, or NO_BIT. */
static inline size_t bitset_next(const uint64_t *words, size_t word_count, size_t bit)
{
    uint64_t wanted = UINT64_MAX << bit % 64;
    for (size_t i = bit / 64; i < word_count; i++, wanted = UINT64_MAX)
        if (words[i] & wanted)
            return 64 * i + (size_t)__builtin_ctzll(words[i] & wanted);
    return NO_BIT;
}

#define FOR_EACH_BIT(bit, words, word_count)                                                       \
    for (size_t bit = bitset_next(words, word_count, 0); (bit) != NO_BIT;                          \
         (bit) = bitset_next(words, word_count, (bit) + 1))

/* Starts as {0}. */
typedef struct {
    uint64_t *bits;
    size_t rows, columns;
    size_t words; /* of a row: bitset_words(columns) */
} bit_matrix;

static inline uint64_t *matrix_row(const bit_matrix *matrix, size_t row)
{
    return matrix->bits + row * matrix->words;
}

/* All zero. */
pc_status matrix_new(bit_matrix *matrix, size_t rows, size_t columns, job *work, pc_error *error);
void matrix_free(bit_matrix *matrix);

/* Makes `turned` anew, and frees what it held. */
pc_status matrix_transpose(const bit_matrix *matrix, bit_matrix *turned, job *work,
                           pc_error *error);

/* Closes up the rows that are marked. */
void matrix_keep_rows(bit_matrix *matrix, const bool *kept);

/* Marks the rows that are not empty and lie inside no other; of equal rows, the first. `turned` is
 * the transpose. */
pc_status matrix_mark_largest(const bit_matrix *matrix, const bit_matrix *turned, bool *kept,
                              job *work, pc_error *error);

/* Must be false unless row `outer` holds row `inner`. Any thread. */
typedef bool row_contest(const void *context, size_t outer, size_t inner);

/* Marks the rows that are not empty, and that no other `beats`. */
pc_status matrix_mark_unbeaten(const bit_matrix *matrix, const bit_matrix *turned,
                               row_contest *beats, const void *context, bool *kept, job *work,
                               pc_error *error);

/* Marks the rows that are not empty and hold no other such row; of equal rows, one. */
pc_status matrix_mark_smallest(const bit_matrix *matrix, const bit_matrix *turned, bool *kept,
                               job *work, pc_error *error);

#endif
