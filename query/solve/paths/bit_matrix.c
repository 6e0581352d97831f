#include "query/solve/paths/bit_matrix.h"

#include "game/support/bytes.h"

enum { SAMPLES = 16, ROWS_A_TASK = 256 };

pc_status matrix_new(bit_matrix *matrix, size_t rows, size_t columns, job *work, pc_error *error)
{
    size_t words = bitset_words(columns);
    uint64_t *bits = job_alloc(work, rows, words * sizeof *bits, error);
    if (!bits)
        return PC_ERR_MEMORY;
    *matrix = (bit_matrix){bits, rows, columns, words};
    return PC_OK;
}

void matrix_free(bit_matrix *matrix)
{
    job_free(matrix->bits);
    *matrix = (bit_matrix){0};
}

/* Swaps ever smaller squares across the diagonal, in CHUNK_WORDS blocks of 64 by 64 at once. */
static void transpose_blocks(bit_chunk block[64])
{
    uint64_t mask = UINT32_MAX;
    for (int step = 32; step; step >>= 1, mask ^= mask << step)
        for (int row = 0; row < 64; row = (row + step + 1) & ~step) {
            bit_chunk swapped = (block[row] >> step ^ block[row + step]) & mask;
            block[row] ^= swapped << step;
            block[row + step] ^= swapped;
        }
}

static void transpose_part(const bit_matrix *matrix, size_t row, size_t word, bit_matrix *turned)
{
    bit_chunk block[64], any = {0};
    for (size_t i = 0; i < 64; i++) {
        block[i] = (bit_chunk){0};
        if (row + i < matrix->rows)
            block[i] = *(const bit_chunk *)(matrix_row(matrix, row + i) + word);
        any |= block[i];
    }
    if (chunk_is_empty(&any))
        return;
    transpose_blocks(block);
    size_t columns = min_size((size_t)64 * CHUNK_WORDS, matrix->columns - 64 * word);
    for (size_t i = 0; i < columns; i++)
        matrix_row(turned, 64 * word + i)[row / 64] = block[i % 64][i / 64];
}

pc_status matrix_transpose(const bit_matrix *matrix, bit_matrix *turned, job *work, pc_error *error)
{
    matrix_free(turned);
    TRY(matrix_new(turned, matrix->columns, matrix->rows, work, error));
    for (size_t word = 0; word < matrix->words; word += CHUNK_WORDS) {
        TRY(job_check(work, error));
        for (size_t row = 0; row < matrix->rows; row += 64)
            transpose_part(matrix, row, word, turned);
    }
    return PC_OK;
}

void matrix_keep_rows(bit_matrix *matrix, const bool *kept)
{
    size_t rows = 0;
    for (size_t row = 0; row < matrix->rows; row++)
        if (kept[row])
            memmove(matrix_row(matrix, rows++), matrix_row(matrix, row), 8 * matrix->words);
    matrix->rows = rows;
}

/* Lists the rows that may hold one row: those that have a few of its columns, spread over it. */
typedef struct {
    const bit_matrix *matrix, *turned;
    const uint64_t *columns[SAMPLES];
    int column_count;
    size_t next_word, next_bit;
    uint64_t found[CHUNK_WORDS];
} holder_scan;

static holder_scan scan_start(const bit_matrix *matrix, const bit_matrix *turned, size_t row)
{
    holder_scan scan = {.matrix = matrix, .turned = turned};
    const uint64_t *words = matrix_row(matrix, row);
    size_t gap = bitset_count(words, matrix->words) / SAMPLES + 1, skip = 0;
    for (size_t i = 0; i < matrix->words; i++) {
        size_t count = (size_t)__builtin_popcountll(words[i]);
        if (skip >= count) {
            skip -= count;
            continue;
        }
        for (uint64_t left = words[i]; left; left &= left - 1) {
            if (skip == 0) {
                size_t column = 64 * i + (size_t)__builtin_ctzll(left);
                scan.columns[scan.column_count++] = matrix_row(turned, column);
                skip = gap;
            }
            skip--;
        }
    }
    return scan;
}

/* The row must not be empty. */
static size_t scan_next(holder_scan *scan)
{
    for (;;) {
        size_t bit = bitset_next(scan->found, CHUNK_WORDS, scan->next_bit);
        if (bit != NO_BIT) {
            scan->next_bit = bit + 1;
            return 64 * (scan->next_word - CHUNK_WORDS) + bit;
        }
        if (scan->next_word == scan->turned->words)
            return NO_BIT;
        bit_chunk found = ~(bit_chunk){0};
        for (int i = 0; i < scan->column_count; i++)
            found &= *(const bit_chunk *)(scan->columns[i] + scan->next_word);
        memcpy(scan->found, &found, sizeof found);
        scan->next_word += CHUNK_WORDS;
        scan->next_bit = 0;
    }
}

static bool row_holds(const bit_matrix *matrix, size_t outer, size_t inner)
{
    const uint64_t *large = matrix_row(matrix, outer), *small = matrix_row(matrix, inner);
    for (size_t i = 0; i < matrix->words; i += CHUNK_WORDS) {
        bit_chunk extra = *(const bit_chunk *)(small + i) & ~*(const bit_chunk *)(large + i);
        if (!chunk_is_empty(&extra))
            return false;
    }
    return true;
}

typedef struct {
    const bit_matrix *matrix, *turned;
    row_contest *beats;
    const void *context;
    bool *kept;
} marking;

static bool row_is_unbeaten(const marking *marks, size_t row)
{
    holder_scan scan = scan_start(marks->matrix, marks->turned, row);
    if (scan.column_count == 0)
        return false;
    for (size_t other = scan_next(&scan); other != NO_BIT; other = scan_next(&scan))
        if (other != row && marks->beats(marks->context, other, row))
            return false;
    return true;
}

static pc_status mark_unbeaten(void *context, int worker, size_t first, size_t end, pc_error *error)
{
    (void)worker, (void)error;
    const marking *marks = context;
    for (size_t row = first; row < end; row++)
        marks->kept[row] = row_is_unbeaten(marks, row);
    return PC_OK;
}

pc_status matrix_mark_unbeaten(const bit_matrix *matrix, const bit_matrix *turned,
                               row_contest *beats, const void *context, bool *kept, job *work,
                               pc_error *error)
{
    marking marks = {.matrix = matrix, .turned = turned, .beats = beats, .context = context};
    marks.kept = kept;
    return job_for(work, NULL, matrix->rows, ROWS_A_TASK, mark_unbeaten, &marks, error);
}

static bool row_beats(const void *matrix, size_t outer, size_t inner)
{
    return row_holds(matrix, outer, inner) && (outer < inner || !row_holds(matrix, inner, outer));
}

pc_status matrix_mark_largest(const bit_matrix *matrix, const bit_matrix *turned, bool *kept,
                              job *work, pc_error *error)
{
    return matrix_mark_unbeaten(matrix, turned, row_beats, matrix, kept, work, error);
}

pc_status matrix_mark_smallest(const bit_matrix *matrix, const bit_matrix *turned, bool *kept,
                               job *work, pc_error *error)
{
    for (size_t row = 0; row < matrix->rows; row++)
        kept[row] = bitset_next(matrix_row(matrix, row), matrix->words, 0) != NO_BIT;
    for (size_t row = 0; row < matrix->rows; row++) {
        if (!kept[row])
            continue;
        TRY(job_check(work, error));
        holder_scan scan = scan_start(matrix, turned, row);
        for (size_t other = scan_next(&scan); other != NO_BIT; other = scan_next(&scan))
            if (other != row && kept[other] && row_holds(matrix, other, row))
                kept[other] = false;
    }
    return PC_OK;
}
