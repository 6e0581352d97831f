#include "query/solve/roughness.h"

typedef uint64_t word;
enum { WORD_ROWS = NARROW_LINES };

#include "query/solve/roughness_word.h"

void roughness_of_narrow_boards(const bitboard *boards, size_t count, int lines,
                                uint32_t *roughness)
{
    rate_boards(boards, count, lines, roughness);
}
