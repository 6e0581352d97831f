#include "query/preview/successors.h"

size_t successors_of(player *me, const bitboard *boards, int count, pc_piece piece, successor *out)
{
    if (piece == PC_NO_PIECE || !player_continues(me, count))
        return 0;
    if (!me->expanded)
        me->expanded = player_scratch(me, sizeof *me->expanded);
    expansion *expanded = me->expanded;
    if (!expanded)
        return 0;
    mover_expand(me->game->moves, boards, count, piece, expanded);
    size_t made = 0;
    for (int i = 0; i < count; i++)
        for (; made < expanded->first[i + 1]; made++)
            out[made] = (successor){.board = expanded->boards[made], .parent = i};
    return made;
}

static bool some_piece_finishes(player *me, bitboard board, int to_go)
{
    successor next[MAX_PLACEMENTS];
    for (int piece = 0; piece < PC_PIECES; piece++) {
        size_t count = successors_of(me, &board, 1, piece, next);
        for (size_t i = 0; i < count; i++)
            if (board_is_finishable(me, next[i].board, to_go - 1))
                return true;
    }
    return false;
}

bool board_is_finishable(player *me, bitboard board, int to_go)
{
    engine *game = me->game;
    if (to_go == 0)
        return true;
    cache_key key = cache_key_of(board, 1, 0);
    uint64_t finishable;
    if (!cache_get(&game->finishable, &key, 0, 1, &finishable)) {
        finishable = board_may_clear(board, game->lines) && some_piece_finishes(me, board, to_go);
        player_remember(me, &game->finishable, &key, &finishable);
    }
    return finishable;
}
