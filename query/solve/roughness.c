#include "query/solve/roughness.h"

#include "query/preview/ties.h"

void roughness_of_boards(const bitboard *boards, size_t count, int lines, uint32_t *roughness)
{
    for (size_t i = 0; i < count; i++) {
        int value = board_roughness(boards[i], lines);
        roughness[i] = value < MAX_ROUGHNESS ? (uint32_t)value : MAX_ROUGHNESS;
    }
}
