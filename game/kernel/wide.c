#include "game/board.h"

typedef bitboard lane;

#include "game/kernel/scalar_word.h"

#include "game/kernel/single.h"

const single_kernel SIMD_NAME(wide_kernel) = {find_locks, expand_one};
