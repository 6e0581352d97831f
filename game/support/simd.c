#include "game/support/simd.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static simd_set best_supported(void)
{
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("bmi2"))
        return SIMD_PORTABLE;
    bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                  __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq");
    return avx512 ? SIMD_AVX512 : SIMD_AVX2;
#else
    return SIMD_PORTABLE;
#endif
}

const char *simd_name(simd_set set)
{
    static const char *const names[] = {"portable", "avx2", "avx512"};
    return names[set];
}

simd_set simd_choose(void)
{
    simd_set best = best_supported();
    const char *wanted = getenv("PCBASE_SIMD");
    for (simd_set set = SIMD_PORTABLE; wanted && set < best; set++)
        if (strcmp(wanted, simd_name(set)) == 0)
            return set;
    return best;
}
