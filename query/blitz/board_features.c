#include "query/blitz/board_features.h"

#include <stdlib.h>

#include "game/play/playfield.h"

/* The pieces that lie flush on columns whose heights step by `first` and then `second`. */
static unsigned flush_pieces(int first, int second)
{
    enum {
        J = 1 << PC_J,
        L = 1 << PC_L,
        O = 1 << PC_O,
        S = 1 << PC_S,
        T = 1 << PC_T,
        Z = 1 << PC_Z
    };
    static const uint8_t on_two[5] = {L, S | T, J | L | O, Z | T, J};
    static const uint8_t on_three[3][3] = {{0, Z, T}, {J, J | L | T, S}, {0, L, 0}};
    unsigned pieces = first >= -2 && first <= 2 ? on_two[first + 2] : 0;
    bool gentle = first >= -1 && first <= 1 && second >= -1 && second <= 1;
    return gentle ? pieces | on_three[first + 1][second + 1] : pieces;
}

static void measure_surface(const pc_field *field, const int heights[PC_WIDTH], features *board)
{
    enum { WALL = 2 * PC_FIELD_ROWS };
    int lowest = 0;
    unsigned flush = 1u << PC_I; /* upright, it fits anywhere */
    for (int x = 0; x < PC_WIDTH; x++) {
        int left = x > 0 ? heights[x - 1] : WALL, right = x + 1 < PC_WIDTH ? heights[x + 1] : WALL;
        int depth = (left < right ? left : right) - heights[x];
        board->wells = (int16_t)(board->wells + (depth > 0 ? depth : 0));
        flush |= flush_pieces(heights[x] - left, right - heights[x]);
        lowest = heights[x] <= heights[lowest] ? x : lowest;
    }
    board->flexibility = (int16_t)__builtin_popcount(flush);
    for (int x = 0, previous = -1; x < PC_WIDTH; x++) {
        if (x == lowest)
            continue;
        if (previous >= 0)
            board->bumpiness = (int16_t)(board->bumpiness + abs(heights[x] - previous));
        previous = heights[x];
    }
    for (int y = heights[lowest]; y < board->height && board->ready_rows < 4; y++) {
        if ((field->rows[y] | 1u << lowest) != FULL_ROW)
            break;
        board->ready_rows++;
    }
}

features features_of(const pc_field *field)
{
    features board = {.height = (int16_t)playfield_height(field)};
    int heights[PC_WIDTH] = {0};
    unsigned covered = 0;
    for (int y = board.height - 1; y >= 0; y--) {
        for (unsigned tops = field->rows[y] & ~covered; tops; tops &= tops - 1)
            heights[__builtin_ctz(tops)] = y + 1;
        covered |= field->rows[y];
        board.holes = (int16_t)(board.holes + __builtin_popcount(covered & ~field->rows[y]));
        board.total_height = (int16_t)(board.total_height + __builtin_popcount(covered));
    }
    measure_surface(field, heights, &board);
    return board;
}

double features_worth(const features *board, const pc_blitz_weights *weights)
{
    return weights->holes * board->holes + weights->bumpiness * board->bumpiness +
           weights->height * board->height + weights->well * board->ready_rows +
           weights->pc_potential * board->pc_potential + weights->flexibility * board->flexibility;
}
