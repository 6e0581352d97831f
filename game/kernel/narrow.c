#include "game/board.h"

typedef uint64_t lane;

#include "game/kernel/scalar_word.h"

#include "game/kernel/single.h"

const single_kernel SIMD_NAME(narrow_kernel) = {find_locks, expand_one};
