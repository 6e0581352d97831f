#include "query/solve/roughness.h"

typedef bitboard word;
enum { WORD_ROWS = PC_MAX_LINES };

#include "query/solve/roughness_word.h"

void roughness_of_boards(const bitboard *boards, size_t count, int lines, uint32_t *roughness)
{
    if (lines <= NARROW_LINES)
        roughness_of_narrow_boards(boards, count, lines, roughness);
    else
        rate_boards(boards, count, lines, roughness);
}
