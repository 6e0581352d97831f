/* One source, compiled for each instruction set and chosen at run time.
 *
 * A file in `simd_sources` names what it exports with SIMD_NAME. Its header declares the variants
 * with SIMD_DECLARE, and a caller picks one with SIMD_PICK.
 */
#ifndef GAME_SUPPORT_SIMD_H
#define GAME_SUPPORT_SIMD_H

#include <stdint.h>

typedef enum { SIMD_PORTABLE, SIMD_AVX2, SIMD_AVX512 } simd_set;

/* The best that the processor has, or a lesser one that $PCBASE_SIMD names. */
simd_set simd_choose(void);
const char *simd_name(simd_set set);

#define SIMD_JOIN_(name, set) name##_##set
#define SIMD_JOIN(name, set) SIMD_JOIN_(name, set)
#define SIMD_NAME(name) SIMD_JOIN(name, SIMD_SET)

#ifdef __x86_64__
#define SIMD_DECLARE(type, name) extern const type name##_portable, name##_avx2, name##_avx512
#define SIMD_PICK(name, set)                                                                       \
    ((set) == SIMD_AVX512 ? &name##_avx512 : (set) == SIMD_AVX2 ? &name##_avx2 : &name##_portable)
#else
#define SIMD_DECLARE(type, name) extern const type name##_portable
#define SIMD_PICK(name, set) ((void)(set), &name##_portable)
#endif

#if defined __AVX512F__
enum { SIMD_BYTES = 64 };
#elif defined __AVX2__
enum { SIMD_BYTES = 32 };
#else
enum { SIMD_BYTES = 16 };
#endif

typedef uint64_t simd_words __attribute__((vector_size(SIMD_BYTES)));

#endif
