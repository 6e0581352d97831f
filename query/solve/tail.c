#include "query/solve/tail.h"

#include "query/lookup/orders.h"

static unplayed_set unplayed_within(tail queue, const uint64_t *orders, size_t words)
{
    if (words == 1)
        return tail_last_two(queue, *orders);
    words /= PC_PIECES;
    pc_piece held = tail_held(queue), current = tail_current(queue);
    unplayed_set unplayed = 0;
    if (current != PC_NO_PIECE)
        unplayed = unplayed_within(tail_after(queue, current), orders + current * words, words);
    if (held != PC_NO_PIECE && held != current)
        unplayed |= unplayed_within(tail_after(queue, held), orders + held * words, words);
    return unplayed;
}

unplayed_set tail_unplayed(tail queue, const uint64_t *orders, int to_go)
{
    if (to_go >= 2)
        return unplayed_within(queue, orders, orders_words(to_go));
    unsigned held = tail_held(queue), current = tail_current(queue);
    if (to_go == 0)
        return (unplayed_set)(1u << held);
    return (unplayed_set)((*orders >> held & 1) << current | (*orders >> current & 1) << held);
}
