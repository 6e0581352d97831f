#include "builder/openers/hands.h"

#include "query/openers/setup_search.h"

static void note_orders(hand *dealt)
{
    for (unsigned swaps = 0; swaps < 1u << OPENING_PIECES; swaps++) {
        pc_piece held = dealt->pieces[0], order[OPENING_PIECES];
        for (int i = 0; i < OPENING_PIECES; i++) {
            pc_piece current = dealt->pieces[i + 1];
            order[i] = swaps >> i & 1 ? held : current;
            held = swaps >> i & 1 ? current : held;
        }
        dealt->orders[held] |= 1u << order_number(order, OPENING_PIECES);
    }
}

static pc_status deal_rest(hand_list *hands, hand dealt, int count, job *work, pc_error *error)
{
    if (count == HAND_PIECES) {
        TRY(ARRAY_REACH(hands->items, hands->capacity, hands->count, work, error));
        note_orders(&dealt);
        hands->items[hands->count++] = dealt;
        return PC_OK;
    }
    for (int piece = 0; piece < PC_PIECES; piece++) {
        hand next = dealt;
        next.pieces[count] = piece;
        next.counts += one_piece(piece);
        next.bag = bag_deal(dealt.bag, piece);
        if (bag_has(dealt.bag, piece))
            TRY(deal_rest(hands, next, count + 1, work, error));
    }
    return PC_OK;
}

pc_status hands_deal(hand_list *hands, pc_piece held, pc_bag bag, job *work, pc_error *error)
{
    bool holds = held != PC_NO_PIECE;
    return deal_rest(hands, (hand){{held}, bag, .counts = holds ? one_piece(held) : 0}, holds, work,
                     error);
}

pc_piece hand_keeps(const hand *dealt, piece_counts placed)
{
    pc_piece kept = 0;
    while (kept < PC_PIECES && placed + one_piece(kept) != dealt->counts)
        kept++;
    return kept;
}
