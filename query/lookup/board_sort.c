#include "query/lookup/board_set.h"

#include <string.h>

pc_status boards_sort(bitboard *boards, size_t count, int lines, job *work, pc_error *error)
{
    size_t in_order = 1;
    while (in_order < count && boards[in_order - 1] < boards[in_order])
        in_order++;
    if (in_order >= count)
        return PC_OK;
    bitboard *spare = job_alloc(work, count, sizeof *spare, error);
    if (!spare)
        return PC_ERR_MEMORY;
    /* A radix sort with a row for a digit. */
    bitboard *from = boards, *to = spare;
    for (int y = 0; y < lines; y++) {
        uint32_t starts[FULL_ROW + 2] = {0};
        for (size_t i = 0; i < count; i++)
            starts[board_row(from[i], y) + 1]++;
        for (int row = 1; row <= FULL_ROW; row++)
            starts[row] += starts[row - 1];
        for (size_t i = 0; i < count; i++)
            to[starts[board_row(from[i], y)]++] = from[i];
        bitboard *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != boards)
        memcpy(boards, from, count * sizeof *boards);
    job_free(spare);
    return PC_OK;
}
