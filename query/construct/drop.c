#include "query/construct/drop.h"

uint64_t row_mirrored(uint64_t row, int width)
{
    uint64_t mirrored = 0;
    for (; row; row &= row - 1)
        mirrored |= UINT64_C(1) << (width - 1 - __builtin_ctzll(row));
    return mirrored;
}

void drops_mirror(byte_buffer *list, size_t first, int width)
{
    for (size_t i = first; i < drop_count(list); i++) {
        drop *move = &drops_of(list)[i];
        pc_piece twin = mirrored_piece(move->shape / FACINGS);
        const piece_shape *shape = &piece_shapes[twin][(FACINGS - move->shape % FACINGS) % FACINGS];
        move->shape = (uint8_t)(FACINGS * twin + shape->first_alike);
        move->x = (uint8_t)(width - move->x - shape->width);
    }
}
