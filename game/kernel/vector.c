#include <stdbool.h>

#include "game/support/simd.h"

typedef uint64_t lane;
typedef simd_words word;
enum { LANES = SIMD_BYTES / sizeof(lane) };

#define lane_of(cells, i) ((cells)[i])
#define set_lane(cells, i, value) ((*(cells))[i] = (value))

#ifdef __AVX2__
#include <immintrin.h>
#endif

/* The one operation that vector extensions cannot express. */
static inline bool any_set(word cells)
{
#if defined __AVX512F__
    return _mm512_test_epi64_mask((__m512i)cells, (__m512i)cells) != 0;
#elif defined __AVX2__
    return !_mm256_testz_si256((__m256i)cells, (__m256i)cells);
#else
    return (cells[0] | cells[1]) != 0;
#endif
}

static inline word all_if_set(word cells)
{
    return ~(word)(cells == 0);
}

#include "game/kernel/expand.h"

const kernel SIMD_NAME(vector_kernel) = {kernel_locks, kernel_expand};
