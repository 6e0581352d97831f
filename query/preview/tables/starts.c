/* A queue splits into the end of one bag and the `fresh` pieces dealt so far from the next. Its
 * number is a mixed-radix one: each piece is ranked among those not yet seen in its part. */
#include "query/preview/tables/starts.h"

#include <string.h>

/* How many queues have fewer than `fresh` pieces from the current bag. */
static const uint32_t deals_before[PC_PIECES + 1] = {0,      5040,   22680,  57960,
                                                     102060, 137340, 154980, START_DEALS};

uint32_t start_number(const game_start *start)
{
    int fresh = PC_PIECES - bag_size(start->bag);
    uint32_t rank = 0;
    unsigned unseen = PC_FULL_BAG;
    for (int i = 0; i < START_QUEUE; i++) {
        if (i == START_QUEUE - fresh)
            unseen = PC_FULL_BAG;
        unsigned bit = 1u << start->queue[i];
        if (!(unseen & bit))
            return NO_START;
        rank = rank * (uint32_t)bag_size(unseen) + (uint32_t)bag_size(unseen & (bit - 1));
        unseen ^= bit;
    }
    if (fresh > 0 && unseen != start->bag)
        return NO_START;
    return (deals_before[fresh] + rank) * PC_PIECES + start->held;
}

game_start start_numbered(uint32_t number)
{
    game_start start = {.held = number % PC_PIECES};
    uint32_t rank = number / PC_PIECES;
    int fresh = 0;
    while (rank >= deals_before[fresh + 1])
        fresh++;
    rank -= deals_before[fresh];
    uint32_t span = deals_before[fresh + 1] - deals_before[fresh];
    unsigned unseen = PC_FULL_BAG;
    for (int i = 0; i < START_QUEUE; i++) {
        if (i == START_QUEUE - fresh)
            unseen = PC_FULL_BAG;
        span /= (uint32_t)bag_size(unseen);
        unsigned choices = unseen;
        for (uint32_t skip = rank / span; skip > 0; skip--)
            choices &= choices - 1;
        rank %= span;
        start.queue[i] = (pc_piece)__builtin_ctz(choices);
        unseen ^= 1u << start.queue[i];
    }
    start.bag = fresh > 0 ? unseen : PC_FULL_BAG;
    return start;
}

pc_position start_position(const game_start *start, pc_board board)
{
    pc_position position = {
        .board = board, .held = start->held, .queue_length = START_QUEUE, .bag = start->bag};
    memcpy(position.queue, start->queue, START_QUEUE);
    return position;
}
