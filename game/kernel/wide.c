#include "game/board.h"

typedef bitboard lane;

#include "game/kernel/scalar_word.h"

#include "game/kernel/expand.h"

const kernel SIMD_NAME(wide_kernel) = {kernel_locks, kernel_expand};
