#include "tools/cli/openers/sequel_text.h"

#include "game/notation/field/field_text.h"
#include "query/solve/paths/queue_set.h"

/* What is left once just these pieces are dealt, in some order; 0 if they cannot be. */
static pc_bag bag_after(leftover_deal deal, piece_counts pieces)
{
    if (deal.held != PC_NO_PIECE && !count_of_piece(pieces, deal.held))
        return 0;
    pieces -= deal.held == PC_NO_PIECE ? 0 : one_piece(deal.held);
    pc_bag bag = deal.bag;
    while (pieces) {
        pc_piece piece = 0;
        while (piece < PC_PIECES && !(bag_has(bag, piece) && count_of_piece(pieces, piece)))
            piece++;
        if (piece == PC_PIECES)
            return 0;
        pieces -= one_piece(piece);
        bag = bag_deal(bag, piece);
    }
    return bag;
}

static void put_deals(byte_buffer *text, pc_bag bag, int length)
{
    for (const char *comma = ""; length > 0; comma = ",", bag = PC_FULL_BAG) {
        char letters[PC_PIECES + 1];
        int taken = length < bag_size(bag) ? length : bag_size(bag);
        bag_text(bag, letters);
        if (bag == PC_FULL_BAG)
            buffer_printf(text, "%s*p%d", comma, taken);
        else
            buffer_printf(text, "%s[%s]p%d", comma, letters, taken);
        length -= taken;
    }
}

void put_sequels(byte_buffer *text, leftover_deal deal, const pc_move *moves, int count)
{
    piece_counts placed = 0;
    for (int i = 0; i < count; i++)
        placed += one_piece(moves[i].piece);
    pc_bag after[PC_PIECES], holds = 0;
    for (int held = 0; held < PC_PIECES; held++) {
        after[held] = bag_after(deal, placed + one_piece(held));
        holds |= (pc_bag)((after[held] != 0) << held);
    }
    bool one_bag = true;
    for (int held = 0; held < PC_PIECES; held++)
        one_bag &= !after[held] || after[held] == bag_deal(holds, held);
    if (one_bag) {
        put_deals(text, holds, deal.length - count);
        return;
    }
    for (int held = 0; held < PC_PIECES; held++) {
        if (!after[held])
            continue;
        buffer_printf(text, "%s%c,", holds & ((1u << held) - 1) ? ";" : "", piece_letter(held));
        put_deals(text, after[held], deal.length - count - 1);
    }
}
