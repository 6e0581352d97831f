#include "game/board.h"

typedef uint64_t lane;

#include "game/kernel/scalar_word.h"

#include "game/kernel/expand.h"

const kernel SIMD_NAME(narrow_kernel) = {kernel_locks, kernel_expand};
